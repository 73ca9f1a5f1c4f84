"""Splitting a name into words."""

import re
import unicodedata
from functools import cache

# An acronym keeps a plural s (URLs), unless that starts "Is" or "As" inside the name (JSONIsValid).
_WORD = re.compile(
    r"[A-Z][a-z]++|[a-z]++|[A-Z]{2,}+s(?:(?<![IA]s)(?![a-z])|(?!\S))|[A-Z]+(?![a-z])|\x80++",
)


def split_words(name: str) -> list[str]:
    """The words as written: `HTTPServer2_test` gives HTTP, Server, test. Digits and signs only separate."""
    if name.isascii():
        return _WORD.findall(name)
    return [name[start:end] for start, end in word_spans(name)]


def word_spans(name: str) -> list[tuple[int, int]]:
    """Where each word of `split_words` starts and ends."""
    if name.isascii():
        return [match.span() for match in _WORD.finditer(name)]
    # Combining marks are left out of the match, so that each stays with the letter before it.
    offsets = [at for at, character in enumerate(name) if unicodedata.category(character)[0] != "M"]
    shape = "".join(_ascii_stand_in(name[at]) for at in offsets)
    offsets.append(len(name))
    return [(offsets[match.start()], offsets[match.end()]) for match in _WORD.finditer(shape)]


@cache
def _ascii_stand_in(character: str) -> str:
    if character.isascii():
        return character
    if character.isupper() or character.istitle():
        return "X"
    if character.islower():
        return "x"
    return "\x80" if character.isalpha() else " "
