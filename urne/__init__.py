"""The command line, the workspace and the order in which a warehouse is built."""
