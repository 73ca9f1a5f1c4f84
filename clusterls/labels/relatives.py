"""The families that a class belongs to, and how they vote on its label."""

from collections.abc import Iterator
from functools import cached_property

from clusterls.corpus import Family, Vocabulary
from clusterls.corpus.family import edge_of
from clusterls.corpus.traits import TRAITS, Words, is_named_like_file, sort_of, words_of
from clusterls.model import Declaration

RELATIVES = {
    "base": "subclasses of its base",
    "annotation": "classes with its annotation",
    "folder": "classes in its folder",
    "ancestor": "classes with its ancestor",
    "base ending": "classes whose base ends like its base",
    "file": "classes in its file",
    "file ending": "classes in files that end alike",
    "folder name": "classes in folders of the same name",
    "parent folder name": "classes under parent folders of the same name",
    "header": "classes with just its bases and annotations",
    "header in folder": "classes in its folder with just its bases and annotations",
    "kind": "classes of its kind",
}
"""The traits that are evidence, plainest first. Only classes of the judged one's sort count."""


class Relatives:
    """The judged class never has a vote of its own."""

    def __init__(self, found: Declaration, vocabulary: Vocabulary, known_as: str | None = None) -> None:
        """`known_as` is the name under which the vocabulary holds the class, if that is another."""
        self.found, self.vocabulary = found, vocabulary
        self.words = words_of(found.name)
        self.own_name = known_as or found.name

    @cached_property
    def families(self) -> list[tuple[str, Family]]:
        """Each with the phrase for its members."""
        return [(who, family) for who, family in self._families() if self.voters(family)]

    def _families(self) -> Iterator[tuple[str, Family]]:
        found, vocabulary, sort = self.found, self.vocabulary, sort_of(self.found)
        for trait, who in RELATIVES.items():
            if trait == "file ending" and is_named_like_file(found):
                continue  # Such a file would be renamed with its class, so its name is no evidence.
            for value in vocabulary.ancestors(found) if trait == "ancestor" else TRAITS[trait](found):
                whole = vocabulary.family(trait, value)
                if family := whole.by_sort.get(sort):
                    yield who, family
                if trait == "base":
                    yield "subclasses of any sort", whole

    @cached_property
    def neighbours(self) -> list[Words]:
        """The names next to it in the spanning tree."""
        return list(map(words_of, self.vocabulary.near(self.found.name)))

    def voters(self, family: Family) -> int:
        return len(family.names) - (self.own_name in family.names)

    def votes(self, family: Family, label: Words, side: int) -> int:
        edge = side * len(label)
        count = family.counts(edge).get(label, 0)
        if not count or not family.can_back(label):
            return 0
        return count - (self.own_name in family.names and edge_of(words_of(self.own_name), edge) == label)

    def share(self, family: Family, label: Words, side: int) -> float:
        """One vote against is assumed, so that a few relatives are weak evidence."""
        return self.votes(family, label, side) / (self.voters(family) + 1)

    def strongest(self, label: Words, side: int) -> Family:
        """The family that backs `label` best. The plainer wins where they are close."""
        backing = {
            family: (votes - 0.5) / (self.voters(family) + 1)
            for _, family in self.families
            if (votes := self.votes(family, label, side))
        }
        best = max(backing.values(), default=0)
        close = [family for family, share in backing.items() if share >= 0.85 * best and share > 0.1]
        first = [family for family in close if family.trait == close[0].trait]
        plainest = max(first, key=lambda family: (backing[family], family.value), default=None)
        return plainest or self.vocabulary.family("last word", label[-1])
