"""Changing a name's words while keeping its style."""

from clusterls_engine.names.words import word_spans


def styled_like(word: str, model: str) -> str:
    """`word` in the letter case of `model`."""
    if model.isupper() and len(model) > 1:
        return word.upper()
    return word[:1].upper() + word[1:] if model[:1].isupper() else word.lower()


def replace_words(name: str, start: int, stop: int, replacement: str) -> str:
    """`name` with the text from word `start` up to word `stop` replaced."""
    spans = word_spans(name)
    return name[: spans[start][0]] + replacement + name[spans[stop - 1][1] :]
