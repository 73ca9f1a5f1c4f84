"""Word frequencies from `wordfreq`, rearranged so that they load in a few milliseconds.

wordfreq is by Robyn Speer (doi:10.5281/zenodo.7199437). Its data is under CC BY-SA 4.0 and draws on
Wikipedia, OpenSubtitles, Google Books Ngrams and the freely available SUBTLEX lists of Brysbaert et al.

Importing it takes longer than a whole check, so each table is built once an install and kept in a file.
"""

import contextlib
import os
import unicodedata
import zlib
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import msgspec

from clusterls.atomic import replacing
from clusterls.paths import cache_folder

Table = dict[str, str]
"""By `shelf`, entries such as ` word7`, commonest first. A space starts each, and a mark ends it."""

_LANGUAGES = {
    "english": ("large", "en"),
    "foreign": ("small", "ca cs da de es fi fr hu id it nb nl pl pt ro sv tr"),
}
_FIRST_MARK = ord("!")
"""A mark is the character this far plus ten times the word's Zipf frequency. It stays below `a`."""
_HIGHEST_MARK = ord("`")


def shelf(initial: str, length: int) -> str:
    return f"{initial}{length}"


def look_up(name: str, word: str) -> float:
    """The Zipf frequency of a lower-case word in a table, or 0."""
    entries = table(name).get(shelf(word[:1], len(word)), "")
    at = entries.find(f" {word}")
    return 0.0 if at < 0 else (ord(entries[at + len(word) + 1]) - _FIRST_MARK) / 10


def commonest(name: str, initial: str, length: int, zipf: float) -> list[str]:
    """The words of one shelf that are at least as frequent as `zipf`."""
    entries, step = table(name).get(shelf(initial, length), ""), length + 2
    least = chr(_FIRST_MARK + round(10 * zipf))
    count = bisect_left(entries[step - 1 :: step], True, key=least.__gt__)
    return [entries[at : at + length] for at in range(1, count * step, step)]


@cache
def table(name: str) -> Table:
    for file in _files(name):
        with contextlib.suppress(OSError):
            data = memoryview(file.read_bytes())
            if data[:4] == _checksum(data[4:]):
                return msgspec.msgpack.decode(data[4:], type=Table)
    built = _build(*_LANGUAGES[name])
    payload = msgspec.msgpack.encode(built)
    for file in _files(name):
        with contextlib.suppress(OSError):
            file.parent.mkdir(parents=True, exist_ok=True)
            with replacing(file) as scratch:
                scratch.write_bytes(_checksum(payload) + payload)
            break
    return built


def _files(name: str) -> Iterator[Path]:
    """Beside the compiled modules or, if the install is read-only, in the user's cache folder."""
    yield Path(__file__).with_name("__pycache__") / f"{name}.words"
    yield cache_folder() / f"{name}.words"


def _checksum(payload: bytes | memoryview) -> bytes:
    """Covers what made the table too, so that an upgrade of either package rebuilds it."""
    library = find_spec("wordfreq")
    makers = [os.stat(file).st_mtime_ns for file in (__file__, library and library.origin) if file]
    return zlib.crc32(payload, zlib.crc32(str(makers).encode())).to_bytes(4)


def _build(size: str, languages: str) -> Table:
    import wordfreq

    shelves: defaultdict[tuple[str, int], list[str]] = defaultdict(list)
    lists = [wordfreq.get_frequency_list(language, size) for language in languages.split()]
    # Each list has a band of words for every hundredth of a Zipf point, from 9 down.
    for band in range(0, max(map(len, lists)), 10):
        text = " ".join(word for bands in lists for words in bands[band : band + 10] for word in words)
        if size == "small":  # Identifiers drop the accents.
            text = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
        mark = chr(min(_FIRST_MARK + 90 - band // 10, _HIGHEST_MARK))
        for word in text.split():
            if word.isascii() and word.isalpha():
                shelves[word[0], len(word)].append(f" {word}{mark}")
    return {shelf(*key): "".join(entries) for key, entries in shelves.items()}
