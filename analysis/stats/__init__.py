"""Statistics as functions from arrays to typed results. Nothing here knows of politics."""
