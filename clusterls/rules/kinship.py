"""Which classes are comparable with each other."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from clusterls.model import Declaration
from clusterls.rules.index import Index, remembered
from clusterls.rules.vocabulary import Vocabulary, folder_of, simple_name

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
    return not found.nested and not found.abstract and found.kind != "interface" and found.name[0].isupper()


def bases_of(found: Declaration) -> set[str]:
    return set(map(simple_name, found.bases)) - _UNIVERSAL_BASES


def sharing_base(declaration: Declaration, names: Iterable[str], vocabulary: Vocabulary) -> set[str]:
    """Those of `names` that are its siblings or its bases."""
    bases = bases_of(declaration)
    siblings = {found.name for base in bases for found in vocabulary.with_base[base]}
    return (siblings | bases).intersection(names)


def sharing_folder(declaration: Declaration, names: Iterable[str], vocabulary: Vocabulary) -> set[str]:
    return {found.name for found in vocabulary.in_folder[folder_of(declaration.path)]}.intersection(names)


def sharing_shape(declaration: Declaration, names: Iterable[str], vocabulary: Vocabulary) -> set[str]:
    """Those of `names` that share a base with it or, if it has none, that are as plain and in its folder."""
    if bases_of(declaration):
        return sharing_base(declaration, names, vocabulary)
    shape = declaration.kind, sort_of(declaration)
    neighbours = vocabulary.in_folder[folder_of(declaration.path)]
    alike = {
        found.name for found in neighbours if (found.kind, sort_of(found)) == shape and not bases_of(found)
    }
    return alike.intersection(names)


def smallest_family(declaration: Declaration, vocabulary: Vocabulary) -> int:
    """How many others `sharing_shape` could at best find through its closest tie."""
    sizes = [len(vocabulary.with_base[base]) for base in bases_of(declaration)]
    if not sizes:
        return (
            len(
                sharing_shape(
                    declaration,
                    [n.name for n in vocabulary.in_folder[folder_of(declaration.path)]],
                    vocabulary,
                )
            )
            - 1
        )
    return min(sizes) - 1


def share_of_sort(declaration: Declaration, names: set[str], index: Index) -> float:
    """Of the classes of its sort, the share that have one of `names`."""
    vocabulary = index.vocabulary(declaration)
    peers = _by_sort(index, vocabulary, is_test_path(declaration.path))[sort_of(declaration)]
    return len(names & peers) / max(len(peers), 1)


@remembered
def _by_sort(index: Index, vocabulary: Vocabulary, tests: bool) -> defaultdict[Sort, set[str]]:
    names = defaultdict(set)
    for path, declarations in index.files.items():
        if declarations and is_test_path(path) == tests and index.vocabulary(declarations[0]) is vocabulary:
            for found in declarations:
                names[sort_of(found)].add(found.name)
    return names
