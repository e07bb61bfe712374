"""Makes the prompt for an item, a language and a condition."""
