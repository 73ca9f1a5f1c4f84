"""Renaming in the languages whose types are found by package, namespace, nesting and inheritance."""
