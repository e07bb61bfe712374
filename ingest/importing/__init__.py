"""Reads users' own instruments and replies into records."""
