"""The families that a person would list, one for each label, and who is close to whom inside one."""

from collections import defaultdict
from collections.abc import Collection
from itertools import chain
from typing import NamedTuple

from msgspec import Struct

from clusterls.advice.conventions import Convention, Within, conventions_of, inside
from clusterls.advice.groups import SMALLEST_GROUP, label_in
from clusterls.config import Settings
from clusterls.corpus import Corpus, Family
from clusterls.corpus.declared import Label
from clusterls.corpus.family import PREFIX, SUFFIX, edge_of
from clusterls.corpus.traits import words_of
from clusterls.model import Declaration
from clusterls_engine.names.words import word_spans


class LabelFamily(Struct, frozen=True):
    word: str
    """In lower case: `repository`."""
    label: Label
    """As most members write it."""
    followers: tuple[Declaration, ...]
    """The classes whose names have the word at that end, and something more."""
    exceptions: tuple[Declaration, ...]
    """The classes that lack it although one of `conventions` covers them."""
    conventions: tuple[Convention, ...]

    @property
    def members(self) -> tuple[Declaration, ...]:
        return self.followers + self.exceptions


class Edge(NamedTuple):
    first: str
    second: str
    distance: float


def families_of(
    corpus: Corpus, settings: Settings | None = None, within: Within | None = None
) -> list[LabelFamily]:
    """Largest first: each last word that three names share, and each first word of a convention."""
    conventions = defaultdict(list)
    for convention in conventions_of(corpus, settings, within):
        side = convention.label.side
        conventions[edge_of(words_of(convention.label.text), side)[0], side].append(convention)
    endings = {word for each in corpus.vocabularies.values() for word in each.by("last word")}
    families = []
    # One letter, as in `IRepository`, marks a kind of type and makes no family.
    for word, side in {(word, SUFFIX) for word in endings} | conventions.keys():
        carriers = _carriers(word, side, corpus) if len(word) > 1 else ()
        family, stated = Family("", word, carriers), conventions.get((word, side), [])
        if len(family.names) >= SMALLEST_GROUP or (stated and carriers):
            strays = sorted({found for each in stated for found in each.exceptions}.difference(carriers))
            label = label_in(family, (word,), side)
            families.append(LabelFamily(word, label, inside(carriers, within), tuple(strays), tuple(stated)))
    shown = [family for family in families if family.members]
    return sorted(shown, key=lambda family: (-len(family.members), family.word, family.label.side))


def _carriers(word: str, side: int, corpus: Corpus) -> tuple[Declaration, ...]:
    trait = "last word" if side == SUFFIX else "first word"
    found = chain.from_iterable(each.by(trait).get(word, ()) for each in corpus.vocabularies.values())
    return tuple(sorted([each for each in found if len(words_of(each.name)) > 1]))


def family_for(found: Declaration, corpus: Corpus, settings: Settings | None = None) -> LabelFamily | None:
    """The family in which a class is an exception, or else the one of its label."""
    own = [family for family in families_of(corpus, settings) if found in family.members]
    return min(own, key=lambda each: (found not in each.exceptions, each.label.side == PREFIX), default=None)


def family_tree(family: LabelFamily) -> list[Edge]:
    """The minimum spanning tree of the members' distinct names, lightest edge first. Imports NumPy.

    Distances are between the names without their label, which would otherwise be all that they share.
    """
    from clusterls_engine.names.forest import spanning_forest

    named = defaultdict(list)
    for name in sorted({found.name for found in family.members}):
        named[stem_of(name, family)].append(name)
    forest = spanning_forest(named, 1)
    edges = [Edge(first, other, 0.0) for first, *others in named.values() for other in others]
    ends = zip(forest.first.tolist(), forest.second.tolist(), forest.distance.tolist(), strict=True)
    return edges + [Edge(named[forest.names[a]][0], named[forest.names[b]][0], far) for a, b, far in ends]


def stem_of(name: str, family: LabelFamily) -> str:
    side, spans = family.label.side, word_spans(name)
    if len(spans) < 2 or edge_of(words_of(name), side) != (family.word,):
        return name
    return name[: spans[-1][0]] if side == SUFFIX else name[spans[0][1] :]


def relatives(found: Declaration, family: LabelFamily, count: int = 6) -> list[Declaration]:
    """The members nearest to `found` along the family's tree."""
    neighbours = defaultdict(list)
    for first, second, _ in family_tree(family):
        neighbours[first].append(second)
        neighbours[second].append(first)
    reached = [found.name]
    for name in reached:
        if len(reached) <= count:
            reached += [other for other in neighbours[name][: count + 1] if other not in reached]
    return [_closest(name, found, family.members) for name in reached[1 : count + 1]]


def _closest(name: str, found: Declaration, members: Collection[Declaration]) -> Declaration:
    namesakes = [member for member in members if member.name == name]
    return min(namesakes, key=lambda member: (member.language != found.language, member.path != found.path))
