"""Which classes are comparable with each other."""

import re
from collections import Counter
from functools import lru_cache
from itertools import chain

from clusterls.model import Declaration
from clusterls.paths import folder_of
from clusterls.rules.index import Index, remembered
from clusterls.rules.vocabulary import EDGE, Vocabulary, simple_name

_TEST_PATH = re.compile(
    r"(?:^|[/._-])(?:tests?|testing|specs?|fixtures?|e2e|conftest)[/._-]|[a-z.](?:Tests?|Specs?)[/.]|^Tests?/"
)
# Having one of these in common says nothing about what a class is for.
_UNIVERSAL_BASES = {
    "object",
    "Object",
    "Generic",
    "ABC",
    "Serializable",
    "Cloneable",
    "Comparable",
    "IDisposable",
}

Sort = tuple[bool, ...]


@lru_cache(maxsize=1 << 16)
def is_test_path(path: str) -> bool:
    return bool(_TEST_PATH.search(path))


def sort_of(found: Declaration) -> Sort:
    """Nested helpers, test code, interfaces and private classes each have conventions of their own."""
    return (
        found.nested,
        is_test_path(found.path),
        found.kind == "interface",
        found.abstract,
        found.name[0].isupper(),
    )


def is_plain(found: Declaration) -> bool:
    """Of no special sort: top-level, concrete, public and not in tests."""
    return not (found.nested or found.abstract or found.name[0] == "_" or is_test_path(found.path))


def bases_of(found: Declaration) -> set[str]:
    return set(map(simple_name, found.bases)) - _UNIVERSAL_BASES


def siblings(index: Index, found: Declaration) -> list[set[str]]:
    """The names in each of its closest families: by base or, if it has none, as plain and in its folder."""
    vocabulary = index.vocabulary(found)
    if bases := bases_of(found):
        return [_subclasses(index, vocabulary, base) for base in bases]
    shapes = _plain_by_shape(index, vocabulary, folder_of(found.path))
    return [shapes.get((found.kind, sort_of(found)), {found.name})]


def kin_among(index: Index, found: Declaration, names: set[str]) -> set[str]:
    """Those of `names` that are its siblings or its bases."""
    return (bases_of(found) & names).union(*[family & names for family in siblings(index, found)])


def neighbours(index: Index, found: Declaration) -> set[str]:
    """The names in its folder, its own too."""
    return _in_folder(index, index.vocabulary(found), folder_of(found.path))


def is_usual_ending(index: Index, vocabulary: Vocabulary, sort: Sort, word: str) -> bool:
    """Whether most classes of a sort end in `word`, as test classes end in `Test`."""
    return 2 * _sorts_ending_in(index, vocabulary, word)[sort] > _sort_sizes(index, vocabulary)[sort]


@remembered
def _sorts_ending_in(index: Index, vocabulary: Vocabulary, word: str) -> Counter[Sort]:
    names = vocabulary.with_pair(word, EDGE)
    return Counter(map(sort_of, chain.from_iterable(map(vocabulary.named.__getitem__, names))))


@remembered
def _sort_sizes(index: Index, vocabulary: Vocabulary) -> Counter[Sort]:
    return Counter(map(sort_of, chain.from_iterable(vocabulary.in_folder.values())))


@remembered
def _subclasses(index: Index, vocabulary: Vocabulary, base: str) -> set[str]:
    return {found.name for found in vocabulary.with_base.get(base, ())}


@remembered
def _in_folder(index: Index, vocabulary: Vocabulary, folder: str) -> set[str]:
    return {found.name for found in vocabulary.in_folder.get(folder, ())}


@remembered
def _plain_by_shape(index: Index, vocabulary: Vocabulary, folder: str) -> dict[tuple[str, Sort], set[str]]:
    shapes: dict[tuple[str, Sort], set[str]] = {}
    for found in vocabulary.in_folder.get(folder, ()):
        if not found.bases or not bases_of(found):
            shapes.setdefault((found.kind, sort_of(found)), set()).add(found.name)
    return shapes
