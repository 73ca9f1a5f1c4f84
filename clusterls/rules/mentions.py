"""Evidence from the text around a class: other identifiers, comments and strings."""

import re
from bisect import bisect_left
from itertools import pairwise

from clusterls.rules.index import Index, remembered
from clusterls.rules.vocabulary import lower_words

_NEARBY_FILES = 8
_SMALL_PROJECT = 32
"""With so few files, all are near."""
_MOST_MENTIONS = 200
_LONGEST_IDENTIFIER = 100
# A hyphen joins the words of a file or selector name, as an underscore does elsewhere.
_IDENTIFIER_PART = re.compile(r"[\w-]*")


@remembered
def identifiers_with(index: Index, word: str, path: str) -> dict[str, tuple[str, ...]]:
    """The identifiers in a file, or in its path, that hold the lower-case `word`; each with its words."""
    text = f"{path}\n{index.text(path)}"
    folded = text.lower() if text.isascii() else text.encode("ascii", "replace").decode().lower()
    found = set()
    end = 0
    for _ in range(_MOST_MENTIONS):
        if (start := folded.find(word, end)) < 0:
            break
        head = _run(text[max(start - _LONGEST_IDENTIFIER, 0) : start][::-1])[::-1]
        tail = _run(text[start : start + _LONGEST_IDENTIFIER])
        found.add(head + tail)
        end = start + len(tail)
    split = {identifier: lower_words(identifier) for identifier in found}
    return {identifier: words for identifier, words in split.items() if word in words}


def independent_uses(index: Index, word: str, names: list[str], paths: list[str]) -> int:
    """How many identifiers in the files hold `word` without being copies of `names`.

    A typo spreads with the name that holds it, to variables and file names. A real word also turns up
    alone, or beside other words.
    """
    copied = {pair for name in names for pair in pairwise(lower_words(name)) if word in pair}
    uses = {
        words
        for path in paths
        for identifier, words in identifiers_with(index, word, path).items()
        if identifier not in names
    }
    return sum(copied.isdisjoint(pairwise(words)) for words in uses)


def nearby_files(index: Index, path: str) -> list[str]:
    """The file, and those of its neighbours whose names sort closest to it."""
    files = _sorted_files(index)
    if len(files) > _SMALL_PROJECT:
        prefix = path[: path.rfind("/") + 1]
        below = files[bisect_left(files, prefix) : bisect_left(files, f"{prefix}\U0010ffff")]
        files = [file for file in below if file.find("/", len(prefix)) < 0]
        start = max(min(files.index(path) - _NEARBY_FILES // 2, len(files) - _NEARBY_FILES), 0)
        return files[start : start + _NEARBY_FILES]
    return files


@remembered
def _sorted_files(index: Index) -> list[str]:
    return sorted(index.files)


def _run(text: str) -> str:
    match = _IDENTIFIER_PART.match(text)
    return match[0] if match else ""
