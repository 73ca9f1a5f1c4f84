"""Families of related classes, and the label that a family's names begin or end with."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import compress
from operator import attrgetter, itemgetter

from msgspec import Struct

from clusterls.model import Declaration
from clusterls.paths import folder_of
from clusterls.rules.evidence import REPORT_ODDS, odds_of
from clusterls.rules.index import Index, remembered
from clusterls.rules.kinship import bases_of, is_plain, sort_of
from clusterls.rules.vocabulary import Vocabulary, special_kind
from clusterls_engine.names.words import word_spans

_LONGEST_LABEL = 5
_MODELS = 40

Family = tuple[str, str]
"""How its members are related (`base`, `folder` or `kind`), and through which."""


class Convention(Struct, dict=True):
    """Nearly all of a family's names share a label."""

    family: Family
    at_end: bool
    label: tuple[str, ...]
    """In lower case."""
    followers: set[str]
    strays: list[Declaration]
    size: int
    is_of_one_sort: bool

    @property
    def dissent(self) -> int:
        """As a stray sees it, which is not counted against the convention itself."""
        return self.size - len(self.followers) - 1

    @cached_property
    def models(self) -> list[str]:
        """Enough followers to show how the label is written."""
        return heapq.nsmallest(_MODELS, self.followers)

    @cached_property
    def spelling(self) -> str:
        """The label as the followers write it, with any digits and underscores inside."""
        part = slice(-len(self.label), None) if self.at_end else slice(len(self.label))
        spans = [(name, word_spans(name)[part]) for name in self.models]
        return Counter(name[label[0][0] : label[-1][1]] for name, label in spans).most_common(1)[0][0]

    @cached_property
    def stray_names(self) -> Counter[str]:
        return Counter(stray.name for stray in self.strays)

    def describe(self) -> str:
        relation, key = self.family
        members = {"base": f"subclasses of `{key}`", "folder": "classes in this folder"}.get(relation)
        members = members or ("interfaces" if key == "interface" else "abstract classes")
        verb = "end in" if self.at_end else "begin with"
        return f"{len(self.followers):,} of {self.size:,} {members} {verb} `{self.spelling}`"


def families_of(found: Declaration) -> list[Family]:
    kind = special_kind(found)
    bases = [("base", base) for base in sorted(bases_of(found))]
    return [*bases, ("folder", folder_of(found.path)), *([("kind", kind)] if kind else [])]


def broken_conventions(
    declarations: Sequence[Declaration], index: Index
) -> Iterator[tuple[Declaration, Convention]]:
    for vocabulary, names in index.by_name(declarations).items():
        if len(names) == len(vocabulary.named):
            families = {
                ("base", key) for key, members in vocabulary.with_base.items() if len(members) > REPORT_ODDS
            }
            families |= {
                ("folder", key) for key, members in vocabulary.in_folder.items() if len(members) > REPORT_ODDS
            }
            families |= {("kind", "interface"), ("kind", "abstract")}
        else:
            families = {
                family for group in names.values() for found in group for family in families_of(found)
            }
        judged = {place_of(found): found for group in names.values() for found in group}
        for family in families:
            for convention in conventions_of(index, vocabulary, family):
                for stray in convention.strays:
                    if (found := judged.get(place_of(stray))) and family in families_of(found):
                        yield found, convention


place_of = attrgetter("path", "line", "column")
"""A partial type is judged with the bases of all its parts, so it may not equal its indexed self."""


@remembered
def conventions_of(index: Index, vocabulary: Vocabulary, family: Family) -> list[Convention]:
    relation, key = family
    postings = {"base": vocabulary.with_base, "folder": vocabulary.in_folder, "kind": vocabulary.of_kind}[
        relation
    ]
    members = list(postings.get(key, ()))
    if len(members) <= REPORT_ODDS:
        return []
    known: tuple[list[Declaration], list[Convention]] | None = index.lasting_memo.get((vocabulary, family))
    if not known or known[0] != members:
        known = index.lasting_memo[vocabulary, family] = members, _conventions(vocabulary, family, members)
    return known[1]


def _conventions(vocabulary: Vocabulary, family: Family, members: list[Declaration]) -> list[Convention]:
    sorts = defaultdict(list)
    for member in members:
        sorts[sort_of(member)].append(member)
    conventions, unbound = [], []
    for peers in sorts.values():
        large = len(peers) > REPORT_ODDS
        own = [
            each for end in (True, False) if large for each in _labels(vocabulary, family, peers, peers, end)
        ]
        conventions += own
        if family[0] == "base" and not any(each.at_end for each in own):
            unbound += [
                found for found in peers if is_plain(found) or _others_agree(found, peers, vocabulary)
            ]
    # A class whose sort is too small to have an ending is held to what all the subclasses of its base do.
    if unbound and len(sorts) > 1:
        conventions += _labels(vocabulary, family, members, unbound, True)
    return conventions


def _others_agree(found: Declaration, peers: list[Declaration], vocabulary: Vocabulary) -> bool:
    if not 2 < len(peers) <= 2 * REPORT_ODDS:
        return False
    return len({vocabulary.words[peer.name][-1:] for peer in peers if peer is not found}) == 1


def _labels(
    vocabulary: Vocabulary, family: Family, peers: list[Declaration], judged: list[Declaration], at_end: bool
) -> Iterator[Convention]:
    """The label of one word, then of two, and so on while nearly all agree."""
    names = list({peer.name: None for peer in peers})
    size = len(names)
    spare = size // REPORT_ODDS + 2
    for length in range(1, _LONGEST_LABEL + 1):
        end_of = itemgetter(slice(-length, None) if at_end else slice(length))
        # A label is in all but `spare` names, so most families show that they have none within a sample.
        sample = Counter(map(end_of, map(vocabulary.words.__getitem__, names[: 2 * spare + 1])))
        label, count = max(sample.items(), key=itemgetter(1))
        if len(label) < length or count < sample.total() - spare:
            return
        names = list(
            compress(names, map(label.__eq__, map(end_of, map(vocabulary.words.__getitem__, names))))
        )
        if odds_of(len(names), size - len(names) - 1) < REPORT_ODDS:
            return
        followers = set(names)
        strays = [found for found in judged if found.name not in followers]
        yield Convention(family, at_end, label, followers, strays, size, peers is judged)
