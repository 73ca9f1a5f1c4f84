"""What classes can have in common. The classes that share one trait are a family."""

import re
from collections.abc import Callable, Collection
from functools import lru_cache
from typing import NamedTuple

from clusterls.model import Declaration
from clusterls.paths import folder_of
from clusterls_engine.names.words import split_words

Words = tuple[str, ...]
"""In lower case."""

_TEST_PATH = re.compile(
    r"(?:^|[/._-])(?:tests?|testing|specs?|fixtures?|e2e|conftest)[/._-]|[a-z.](?:Tests?|Specs?)/|^Tests?/"
)
_remembered = lru_cache(maxsize=1 << 16)


class Sort(NamedTuple):
    """Interfaces, nested helpers, test code and private classes each have conventions of their own."""

    kind: str
    nested: bool
    abstract: bool
    test: bool
    private: bool
    holds_tests: bool


@_remembered
def words_of(name: str) -> Words:
    return tuple(map(str.lower, split_words(name)))


def simple_name(base: str) -> str:
    return base.replace(":", ".").replace("\\", ".").rpartition(".")[2]


@_remembered
def is_test_path(path: str) -> bool:
    return bool(_TEST_PATH.search(path))


@_remembered
def file_words(path: str) -> Words:
    """Of the file's name without its extension: `order.service.ts` gives order, service."""
    return words_of(path.rpartition("/")[2].rpartition(".")[0])


def is_named_like_file(found: Declaration) -> bool:
    return "".join(file_words(found.path)) == "".join(words_of(found.name))


_sort = _remembered(Sort)


def sort_of(found: Declaration) -> Sort:
    return _sort(
        found.kind,
        found.nested,
        found.abstract,
        is_test_path(found.path),
        found.name[0] == "_",
        found.holds_tests,
    )


def bases_of(found: Declaration) -> frozenset[str]:
    return _simple_names(found.bases)


@_remembered
def _simple_names(bases: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(simple_name, bases))


@_remembered
def _base_endings(bases: tuple[str, ...]) -> frozenset[str]:
    return frozenset([word for base in bases for word in words_of(base)[-1:]])


@_remembered
def _header(bases: tuple[str, ...], annotations: tuple[str, ...]) -> str:
    return " ".join(sorted([*_simple_names(bases), *annotations]))


TRAITS: dict[str, Callable[[Declaration], Collection[str]]] = {
    "name": lambda found: (found.name,),
    "words": lambda found: (" ".join(words_of(found.name)),),
    "word": lambda found: set(words_of(found.name)),
    "first word": lambda found: words_of(found.name)[:1],
    "last word": lambda found: words_of(found.name)[-1:],
    "kind": lambda found: (found.kind,),
    "base": bases_of,
    "base ending": lambda found: _base_endings(found.bases),
    "annotation": lambda found: found.annotations,
    "header": lambda found: (_header(found.bases, found.annotations),),
    "header in folder": lambda found: (f"{folder_of(found.path)} {_header(found.bases, found.annotations)}",),
    "folder": lambda found: (folder_of(found.path),),
    "folder name": lambda found: found.path.lower().rsplit("/", 2)[-2:-1],
    "parent folder name": lambda found: found.path.lower().rsplit("/", 3)[-3:-2],
    "file": lambda found: (found.path,),
    "file ending": lambda found: file_words(found.path)[-1:],
    "file name": lambda found: (found.path.rpartition("/")[2],),
}
"""Each kind of trait, and the values that a class has for it. A header is all its bases and annotations."""
