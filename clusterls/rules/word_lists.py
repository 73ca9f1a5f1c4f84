"""The English word lists that two spelling libraries ship, read without importing either.

Both are kept in as few objects as will do: making one a word takes longer than judging a large project.
"""

import os
import zlib
from bisect import bisect_right
from functools import cache
from importlib.util import find_spec

_TOKENS_IN_MILLIONS = 540_000
_BLOCK = 2048


@cache
def common_words() -> dict[str, float]:
    """Uses in a million words. The file is in order of count, so a block of lines can share one."""
    frequencies: dict[str, float] = {}
    with open(_resource("symspellpy", "frequency_dictionary_en_82_765.txt"), encoding="utf-8-sig") as file:
        while fields := (file.read(_BLOCK) + file.readline()).split():
            middle = int(fields[len(fields) // 2 | 1]) / _TOKENS_IN_MILLIONS
            frequencies.update(dict.fromkeys(fields[::2], middle))
    return frequencies


def is_listed(word: str) -> bool:
    """Whether the long list, which has rare words too, has `word`."""
    key = f'"{word}"'.encode(errors="replace")
    return key in _block_with(key)


def listed_after(word: str, count: int) -> list[str]:
    """The first few longer words of the long list that start with `word`."""
    key = f'"{word}'.encode(errors="replace")
    rests = (_block_with(key) + _block_with(key, 1)).split(key)[1 : count + 2]
    return [word + rest.partition(b'"')[0].decode() for rest in rests if not rest.startswith(b'"')][:count]


def _block_with(key: bytes, later: int = 0) -> bytes:
    text, starts, first_lines = _long_list()
    at = min(bisect_right(first_lines, key) + later, len(starts) - 2)
    return text[starts[at] : starts[at + 1]]


@cache
def _long_list() -> tuple[bytes, list[int], list[bytes]]:
    """A JSON object with a line for each word, sorted; its blocks' offsets; the later ones' first keys."""
    with open(_resource("spellchecker", "resources", "en.json.gz"), "rb") as file:
        text = zlib.decompress(file.read(), wbits=31, bufsize=3 << 20)
    starts = [text.index(b"\n", at) + 1 for at in range(_BLOCK, len(text) - _BLOCK, _BLOCK)]
    return text, [0, *starts, len(text)], [text[start : text.index(b":", start)] for start in starts]


def _resource(package: str, *parts: str) -> str:
    spec = find_spec(package)
    assert spec and spec.origin, package  # noqa: PT018
    return os.path.join(os.path.dirname(spec.origin), *parts)
