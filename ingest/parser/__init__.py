"""Reads the status and value of a raw reply."""
