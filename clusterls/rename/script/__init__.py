"""Renaming in TypeScript and JavaScript."""
