"""Class names: their distance, spanning forest, words and labels."""
