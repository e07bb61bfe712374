"""One module for each group of commands. Slow imports wait until a command runs."""
