"""Evidence from the text around a class: other identifiers, comments and strings."""

import re
from collections import Counter
from itertools import chain, pairwise

from clusterls.rules.index import Index, remembered
from clusterls.rules.vocabulary import folder_of
from clusterls_engine.names.words import split_words

_NEARBY_FILES = 8
_IDENTIFIER = re.compile(r"\w+")


@remembered
def words_in(index: Index, path: str) -> Counter[str]:
    """For each lower-case word, how many distinct identifiers in the file, or its path, hold it."""
    identifiers = set(_IDENTIFIER.findall(f"{path} {index.text(path)}"))
    return Counter(map(str.lower, split_words(" ".join(identifiers))))


def independent_uses(index: Index, word: str, names: list[str], paths: list[str]) -> int:
    """How many identifiers in the files hold `word` without being copies of `names`.

    A typo spreads with the name that holds it, to variables and file names. A real word also turns up
    alone, or beside other words.
    """
    own = [[part.lower() for part in split_words(name)] for name in names]
    copied = {pair for words in own for pair in pairwise(words) if word in pair}
    identifiers = set(chain.from_iterable(_holders(index, word, path) for path in paths))
    uses = {tuple(map(str.lower, split_words(identifier))) for identifier in identifiers.difference(names)}
    return sum(word in words and copied.isdisjoint(pairwise(words)) for words in uses)


def nearby_files(index: Index, path: str) -> list[str]:
    """The file, and those of its neighbours whose names sort closest to it."""
    files = _files_by_folder(index)[folder_of(path)]
    if len(index.files) <= 4 * _NEARBY_FILES:
        return list(index.files)
    start = max(min(files.index(path) - _NEARBY_FILES // 2, len(files) - _NEARBY_FILES), 0)
    return files[start : start + _NEARBY_FILES]


@remembered
def _files_by_folder(index: Index) -> dict[str, list[str]]:
    folders: dict[str, list[str]] = {}
    for path in sorted(index.files):
        folders.setdefault(folder_of(path), []).append(path)
    return folders


def _holders(index: Index, word: str, path: str) -> list[str]:
    text = f"{path}\n{index.text(path)}"
    if word not in text.lower():
        return []
    lines = [line for line in text.split("\n") if word in line.lower()]
    # A hyphen joins the words of a file or selector name, as an underscore does elsewhere.
    return [found for found in re.findall(r"[\w-]+", " ".join(lines)) if word in found.lower()]
