"""Reads small arrays from the marts and writes the schema `results`."""
