"""Predicting the label that a class should carry, for the rules and for a class that is not written yet."""
