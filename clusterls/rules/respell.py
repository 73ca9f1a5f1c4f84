"""Changing a name's words while keeping its style."""

from collections.abc import Sequence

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


def with_suffix(name: str, replaced: int, label: Sequence[str]) -> str:
    """`name` ending in `label`, which takes the place of its last `replaced` words."""
    joint = _joint(name)
    count = len(split_words(name))
    if replaced:
        return replace_words(name, count - replaced, count, joint.join(label))
    return joint.join([name, *label])


def with_prefix(name: str, replaced: int, label: Sequence[str]) -> str:
    joint = _joint(name)
    if replaced:
        return replace_words(name, 0, replaced, joint.join(label))
    bare = name.lstrip("_")
    return name.removesuffix(bare) + joint.join([*label, bare])


def _joint(name: str) -> str:
    bare = name.strip("_")
    return "_" if bare.islower() or ("_" in bare and bare.count("_") >= len(split_words(bare)) - 1) else ""
