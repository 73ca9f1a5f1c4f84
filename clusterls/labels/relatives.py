"""The families that a class belongs to, and how they vote on its label."""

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
    "outer class": "classes nested beside it",
    "file": "classes in its file",
    "file name": "classes in files of the same name",
    "file ending": "classes in files that end alike",
    "folder name": "classes in folders of the same name",
    "parent folder name": "classes under parent folders of the same name",
    "header": "classes with just its bases and annotations",
    "header in folder": "classes in its folder with just its bases and annotations",
    "kind": "classes of its kind",
}
"""The traits that are evidence, plainest first. Only classes of the judged one's sort count."""
_ANY_SORT = {"base": "subclasses of any sort", "folder": "classes of any sort in its folder"}
_FROM_FILE = ("file name", "file ending")


class Relatives:
    """The judged class never has a vote of its own."""

    def __init__(self, found: Declaration, vocabulary: Vocabulary, known_as: str | None = None) -> None:
        """`known_as` is the name under which the vocabulary holds the class, if that is another."""
        self.found, self.vocabulary = found, vocabulary
        self.words = words_of(found.name)
        self._own = known_as or found.name
        self.families: list[tuple[str, Family]] = []
        """Each with the phrase for its members."""
        sort, follows_file = sort_of(found), is_named_like_file(found)
        for trait, who in RELATIVES.items():
            if follows_file and trait in _FROM_FILE:
                continue  # Such a file's name would change with the class's, so it is no evidence.
            for value in sorted(vocabulary.ancestors(found) if trait == "ancestor" else TRAITS[trait](found)):
                whole = vocabulary.family(trait, value)
                if family := whole.by_sort.get(sort):
                    self.families.append((who, family))
                if trait in _ANY_SORT:
                    self.families.append((_ANY_SORT[trait], whole))
        self.families = [(who, family) for who, family in self.families if self.voters(family)]

    def voters(self, family: Family) -> int:
        return len(family.names) - (self._own in family.names)

    def votes(self, family: Family, label: Words, side: int) -> int:
        edge = side * len(label)
        if family.trait == "base ending" and family.value not in label:
            return 0  # Bases that merely end alike, such as IHasOrder and IDisplayOrder, are unrelated.
        count = family.counts(edge).get(label, 0)
        return count and count - (self._own in family.names and edge_of(words_of(self._own), edge) == label)

    def share(self, family: Family, label: Words, side: int) -> float:
        """One vote against is assumed, so that a few relatives are weak evidence."""
        return self.votes(family, label, side) / (self.voters(family) + 1)

    def favourites(self, edge: int, least_share: float, least_votes: int, most: int) -> dict[Words, float]:
        """The `most` commonest labels of each family, with the best share that each has."""
        shares: dict[Words, float] = {}
        side = 1 if edge > 0 else -1
        for _, family in self.families:
            for label, _ in zip(family.counts(edge), range(most), strict=False):
                votes = self.votes(family, label, side) if len(label) == abs(edge) else 0
                if votes >= least_votes and (share := votes / (self.voters(family) + 1)) >= least_share:
                    shares[label] = max(share, shares.get(label, 0))
        return shares

    def strongest(self, label: Words, side: int) -> Family:
        """The family that backs `label` best. The plainer wins where they are close."""
        shares = {family: self.share(family, label, side) for _, family in self.families}
        best = max(shares.values(), default=0)
        close = (family for family, share in shares.items() if share and share >= 0.9 * best)
        return next(close, None) or self.vocabulary.family("last word", label[-1])
