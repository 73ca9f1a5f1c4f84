"""Files to declarations. Only this package imports tree-sitter."""
