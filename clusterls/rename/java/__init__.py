"""Renaming in Java."""
