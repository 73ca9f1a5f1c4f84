"""The classes that share one trait, and the labels that their names carry."""

from bisect import bisect_left, insort
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice
from operator import itemgetter

from clusterls.corpus.traits import Sort, Words, sort_of, words_of
from clusterls.model import Declaration
from clusterls_engine.names.words import word_spans

SUFFIX, PREFIX = -1, 1
"""The end of a name that a label stands at. Twice either is a label of two words."""
_LONGEST_LABEL = 4
_AGREEMENT = 0.9
"""The share of `…Model` names that must be `…ViewModel` for that to be the label."""
_FAVOURITES = ((SUFFIX, 0.2, 2), (2 * SUFFIX, 0.45, 1), (PREFIX, 0.45, 1))
"""For each edge of a name: the least share of a favourite label, and how many there may be."""


def edge_of(words: Words, edge: int) -> Words:
    """The first `edge` words or, if it is negative, the last."""
    return words[edge:] if edge < 0 else words[:edge]


def without(members: Sequence[Declaration], gone: Iterable[Declaration]) -> list[Declaration]:
    """By identity, which is much quicker than comparing."""
    leaving = set(map(id, gone))
    return [found for found in members if id(found) not in leaving] if leaving else list(members)


class Family:
    """Counts are of distinct names, so that a name which many files repeat has one vote."""

    def __init__(
        self, trait: str, value: str, members: Sequence[Declaration], sort: Sort | None = None
    ) -> None:
        self.trait, self.value = trait, value
        self.sort = sort
        """Set if the family was narrowed to one sort."""
        self.members = members
        """In no fixed order."""
        self.names = frozenset([found.name for found in members])
        self._counts: dict[int, Counter[Words]] = {}
        self._followers: dict[tuple[Words, int], list[str]] = {}
        self._by_sort: dict[Sort, Family] | None = None

    @property
    def by_sort(self) -> dict[Sort, "Family"]:
        if self._by_sort is None:
            groups = _by_sort(self.members).items()
            is_mixed = len(groups) > 1
            self._by_sort = {
                sort: Family(self.trait, self.value, group, sort) if is_mixed else self
                for sort, group in groups
            }
        return self._by_sort

    def updated(self, gone: Sequence[Declaration], added: Sequence[Declaration]) -> "Family":
        """This family with some members replaced. Correcting the counts is quicker than recounting."""
        if not gone and not added:
            return self
        new = Family(self.trait, self.value, [*without(self.members, gone), *added], self.sort)
        lost = {found.name for found in gone} - new.names
        gained = {found.name for found in added} - self.names
        for edge, counts in self._counts.copy().items():
            steps = Counter([edge_of(words_of(name), edge) for name in gained])
            steps.subtract([edge_of(words_of(name), edge) for name in lost])
            new._counts[edge] = _corrected(counts, steps)
        leaving, arriving, parts = _by_sort(gone), _by_sort(added), self._by_sort or {}
        if len(parts) > 1 and arriving.keys() <= parts.keys():
            parts = {sort: each.updated(leaving[sort], arriving[sort]) for sort, each in parts.items()}
            new._by_sort = parts if all(each.members for each in parts.values()) else None
        return new

    @cached_property
    def first_named(self) -> dict[str, Declaration]:
        return {found.name: found for found in sorted(self.members, reverse=True)}

    @cached_property
    def favourites(self) -> list[tuple[float, Words, int]]:
        """The share, words and side of each label that several names have."""
        size = len(self.names)
        found: list[tuple[float, Words, int]] = []
        for edge, least, most in _FAVOURITES if size > 2 else ():
            if edge != 2 * SUFFIX or (found and found[0][0] >= least):
                for label, count in islice(self.counts(edge).items(), most):
                    if count >= max(2, least * size) and len(label) == abs(edge) and self.can_back(label):
                        found.append((count / size, label, SUFFIX if edge < 0 else PREFIX))
        return found

    def can_back(self, label: Words) -> bool:
        """Bases that merely end alike, such as IHasOrder and IDisplayOrder, back only that last word."""
        return self.trait != "base ending" or self.value in label

    def counts(self, edge: int) -> Counter[Words]:
        """How many names have each label, commonest first."""
        if edge not in self._counts:
            labels = map(
                itemgetter(slice(edge, None) if edge < 0 else slice(edge)), map(words_of, self.names)
            )
            self._counts[edge] = Counter(dict(Counter(sorted(labels)).most_common()))
        return self._counts[edge]

    def followers(self, label: Words, side: int) -> list[str]:
        """The sorted names that carry `label`."""
        if (label, side) not in self._followers:
            names = [name for name in self.names if edge_of(words_of(name), side * len(label)) == label]
            self._followers[label, side] = sorted(names)
        return self._followers[label, side]

    def longest_label(self, label: Words, side: int) -> Words:
        """`label`, grown by each word that nearly all its followers also have: Model, ViewModel."""
        needed = max(_AGREEMENT * self.counts(side * len(label))[label], 3)
        for length in range(len(label) + 1, _LONGEST_LABEL + 1):
            for longer, count in self.counts(side * length).items():
                if count < needed:
                    return label
                if len(longer) == length and edge_of(longer, side * (length - 1)) == label:
                    label = longer
                    break
            else:
                break
        return label

    def spelling(self, label: Words, side: int) -> str:
        """`label` as most of its followers write it, with any digits and underscores inside."""
        written: Counter[str] = Counter()
        for name in self.followers(label, side)[:7]:
            spans = word_spans(name)[-len(label) :] if side == SUFFIX else word_spans(name)[: len(label)]
            written[name[spans[0][0] : spans[-1][1]]] += 1
        return written.most_common(1)[0][0] if written else "".join(map(str.capitalize, label))


def _by_sort(members: Iterable[Declaration]) -> defaultdict[Sort, list[Declaration]]:
    groups = defaultdict(list)
    for found in members:
        groups[sort_of(found)].append(found)
    return groups


def _commonest_first(count: tuple[Words, int]) -> tuple[int, Words]:
    return -count[1], count[0]


def _corrected(counts: Counter[Words], steps: Counter[Words]) -> Counter[Words]:
    """`counts` plus `steps`, still commonest first."""
    if not any(steps.values()):
        return counts
    ranked = list(counts.items())
    for label, step in steps.items():
        if counts[label]:
            del ranked[bisect_left(ranked, (-counts[label], label), key=_commonest_first)]
        if counts[label] + step:
            insort(ranked, (label, counts[label] + step), key=_commonest_first)
    return Counter(dict(ranked))
