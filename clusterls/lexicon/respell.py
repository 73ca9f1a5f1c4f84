"""Changing a name's words while keeping its style."""

from collections.abc import Mapping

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


def as_preferred(name: str, preferred: Mapping[str, str]) -> tuple[str, list[str]]:
    """`name` as `preferred-spellings` would have it, and the spellings that it loses."""
    replaced = []
    for written, wanted in preferred.items():
        spans = word_spans(name) if written in name else []
        for start, _ in reversed(spans):
            end = start + len(written)
            is_whole = not written[-1].isalpha() or any(end == stop for _, stop in spans)
            is_done = len(wanted) >= len(written) and name.startswith(wanted, start)
            if name.startswith(written, start) and is_whole and not is_done:
                name = name[:start] + wanted + name[end:]
                replaced.append(written)
    return name, replaced
