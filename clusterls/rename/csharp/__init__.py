"""Renaming in C#."""
