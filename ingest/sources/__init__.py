"""One module for each source: how it is fetched and how its files are read."""
