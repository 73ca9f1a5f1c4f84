"""Changing a name's words while keeping its style."""

from collections.abc import Sequence
from string import digits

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


def with_label(name: str, label: str, replaced: int, models: Sequence[str], *, at_end: bool) -> str:
    """`name` ending or beginning with `label`, joined as in `models`, in place of `replaced` words there."""
    count = len(split_words(name))
    if replaced:
        return replace_words(name, count - replaced if at_end else 0, count if at_end else replaced, label)
    joined = f"_{label}" if at_end else f"{label}_"
    joint = (
        "_" if 2 * sum(joined in model for model in models) > len(models) or (name + label).islower() else ""
    )
    if not at_end:
        bare = name.lstrip("_")
        return name.removesuffix(bare) + label + joint + bare
    # Is it `Foo2Test` or `FooTest2` in this family?
    digits_last = sum(
        model[-1].isdigit() - model.removesuffix(label)[-1:].isdigit() * model.endswith(label)
        for model in models
    )
    stem = name.rstrip(digits) if digits_last > 0 else name
    return stem.rstrip(joint) + joint + label + name.removeprefix(stem)
