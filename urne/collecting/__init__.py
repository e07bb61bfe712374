"""What `urne collect` does around the collector: locks, checks, progress and reports."""
