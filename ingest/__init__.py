"""Turns sources and model endpoints into raw records."""
