"""Families of related classes, and the label that a family's names begin or end with."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

from clusterls.model import Declaration
from clusterls.rules.evidence import REPORT_ODDS, odds_of
from clusterls.rules.index import Index, remembered
from clusterls.rules.vocabulary import Vocabulary, folder_of, simple_name
from clusterls_engine.names.words import split_words

_TEST_PATH = re.compile(
    r"(?:^|[/._-])(?:tests?|testing|specs?|fixtures?|e2e|conftest)(?:[/._-])|[a-z.](?:Tests?|Specs?)[/.]"
)

Family = tuple[str, str]
"""How its members are related (`base`, `folder` or `kind`), and through which."""


class Convention(Struct, frozen=True):
    """Nearly all of a family's names share a label."""

    family: Family
    at_end: bool
    label: tuple[str, ...]
    """As the family spells it."""
    followers: list[str]
    strays: list[Declaration]
    size: int

    @property
    def odds(self) -> float:
        """For a stray, which is not counted against the convention itself."""
        return odds_of(len(self.followers), self.size - len(self.followers) - 1)

    def describe(self, others: int = 1) -> str:
        relation, key = self.family
        members = {
            "base": f"subclasses of `{key}`",
            "folder": "classes in this folder",
            "kind": f"{key}es" if key.endswith("s") else f"{key}s",
        }[relation]
        verb = "end in" if self.at_end else "begin with"
        return f"{len(self.followers):,} of {self.size - others:,} other {members} {verb} `{''.join(self.label)}`"


@lru_cache(maxsize=1 << 16)
def is_test_path(path: str) -> bool:
    return bool(_TEST_PATH.search(path))


def sort_of(declaration: Declaration) -> tuple[bool, bool, bool, bool]:
    """Nested helpers, test fixtures, interfaces and private classes each have conventions of their own."""
    return (
        declaration.nested,
        is_test_path(declaration.path),
        declaration.kind == "interface",
        declaration.name[0].isupper(),
    )


def families_of(declaration: Declaration) -> list[Family]:
    bases = [("base", simple_name(base)) for base in declaration.bases]
    return [*bases, ("folder", folder_of(declaration.path)), ("kind", _kind(declaration))]


def broken_conventions(declarations: Sequence[Declaration], index: Index) -> Iterator[tuple[Declaration, Convention]]:
    for vocabulary, names in index.by_name(declarations).items():
        if len(names) == len(vocabulary.named):
            families = {("base", key) for key in vocabulary.with_base} | {("folder", key) for key in vocabulary.in_folder}
            families |= {("kind", "interface"), ("kind", "abstract class")}
        else:
            families = {family for group in names.values() for found in group for family in families_of(found)}
        for family in families:
            for convention in conventions_of(index, vocabulary, family):
                for stray in convention.strays:
                    for found in names.get(stray.name, ()):
                        if (found.path, found.line, found.column) == (stray.path, stray.line, stray.column):
                            yield found, convention


@remembered
def conventions_of(index: Index, vocabulary: Vocabulary, family: Family) -> list[Convention]:
    members = _members(vocabulary, family)
    if len(members) <= REPORT_ODDS:
        return []
    sorts = defaultdict(list)
    for member in members:
        sorts[sort_of(member)].append(member)
    return [
        convention
        for peers in sorts.values()
        if len(peers) > REPORT_ODDS
        for at_end in (True, False)
        for convention in _labels(vocabulary, family, peers, at_end)
    ]


def _kind(declaration: Declaration) -> str:
    return "abstract class" if declaration.abstract and declaration.kind == "class" else declaration.kind


def _members(vocabulary: Vocabulary, family: Family) -> list[Declaration]:
    relation, key = family
    if relation != "kind":
        return (vocabulary.with_base if relation == "base" else vocabulary.in_folder).get(key, [])
    if key == "interface":
        return [found for group in vocabulary.in_folder.values() for found in group if found.kind == key]
    if key == "abstract class":
        return [found for group in vocabulary.in_folder.values() for found in group if found.abstract]
    return []


def _labels(vocabulary: Vocabulary, family: Family, peers: list[Declaration], at_end: bool) -> Iterator[Convention]:
    """The label of one word, then of two, and so on while nearly all agree."""
    names = {peer.name for peer in peers}
    followers = list(names)
    for length in range(1, 6):
        part = slice(-length, None) if at_end else slice(length)
        ends = [vocabulary.words[name][part] for name in followers]
        ((label, count),) = Counter(ends).most_common(1)
        if len(label) < length or odds_of(count, len(names) - count - 1) < REPORT_ODDS:
            return
        followers = [name for name, end in zip(followers, ends, strict=True) if end == label]
        spellings = Counter(tuple(split_words(name)[part]) for name in sorted(followers)[:20])
        kept = set(followers)
        strays = [peer for peer in peers if peer.name not in kept]
        yield Convention(family, at_end, spellings.most_common(1)[0][0], followers, strays, len(names))
