"""Renaming in Python."""
