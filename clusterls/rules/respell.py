"""Changing a name's words while keeping its style."""

from clusterls_engine.names.words import split_words, word_spans


def styled_like(word: str, model: str) -> str:
    """`word` in the letter case of `model`."""
    if model.isupper() and len(model) > 1:
        return word.upper()
    return word[:1].upper() + word[1:] if model[:1].isupper() else word.lower()


def replace_words(name: str, start: int, stop: int, replacement: str) -> str:
    """`name` with the text from word `start` up to word `stop` replaced."""
    spans = word_spans(name)
    return name[: spans[start][0]] + replacement + name[spans[stop - 1][1] :]


def with_label(name: str, label: str, replaced: int, *, at_end: bool) -> str:
    """`name` ending or beginning with `label`, which takes the place of `replaced` words there."""
    count = len(split_words(name))
    if replaced:
        return replace_words(name, count - replaced if at_end else 0, count if at_end else replaced, label)
    bare = name.strip("_")
    snake = (bare.islower() and label.islower()) or 0 < count - 1 <= bare.count("_")
    return name.replace(bare, ("_" if snake else "").join((bare, label) if at_end else (label, bare)), 1)
