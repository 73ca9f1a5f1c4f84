"""The classes of one language, looked up by trait."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice, takewhile
from operator import is_

from clusterls.corpus.family import Family, without
from clusterls.corpus.traits import TRAITS, bases_of
from clusterls.model import Declaration

Postings = dict[str, Sequence[Declaration]]
_MOST_COMPARED = 100


class Vocabulary:
    """Tables are worked out when first asked for and never change after, so threads can share them."""

    def __init__(self, declarations: Sequence[Declaration]) -> None:
        self.declarations = declarations
        self._postings: dict[str, Postings] = {}
        self._families: dict[tuple[str, str], Family] = {}

    def by(self, trait: str) -> Mapping[str, Sequence[Declaration]]:
        """The classes with each value of one of `TRAITS`, in no fixed order."""
        if trait not in self._postings:
            self._postings[trait] = dict(grouped(self.declarations, trait))
        return self._postings[trait]

    def family(self, trait: str, value: str) -> Family:
        """`trait` may also be `ancestor`: all that derive from a class, however indirectly."""
        family = self._families.get((trait, value))
        if family is None:
            members = self.descendants([value]) if trait == "ancestor" else self.by(trait).get(value, ())
            family = Family(trait, value, members)
            if members:
                self._families[trait, value] = family
        return family

    def named(self, name: str) -> Sequence[Declaration]:
        return self.by("name").get(name, ())

    def uses(self, word: str) -> int:
        """How many distinct names hold the lower-case `word`."""
        return len(self.family("word", word).names)

    def ancestors(self, found: Declaration) -> list[str]:
        """Its bases, their bases and so on, nearest first, as far as each name means one class."""
        line = sorted(bases_of(found))
        for name in line:
            if len(named := self.named(name)) == 1:
                line += sorted(bases_of(named[0]).difference(line))
        return line

    def containing(self, text: str) -> Iterator[str]:
        """The names that hold `text`, in order."""
        lines, at = self._lines, 0
        while (hit := lines.find(text, at)) >= 0:
            at = lines.index("\n", hit) + 1
            yield lines[lines.rfind("\n", 0, hit) + 1 : at - 1]

    def near(self, name: str, threshold: float = 0.35) -> list[str]:
        """The names that Kruskal's algorithm could join to `name`, without building the whole tree.

        Such a pair shares a run that is so long that it covers the middle of both names.
        """
        slack = int(len(name) * min(threshold, 0.45))
        near = []
        for other in islice(self.containing(name[slack : len(name) - slack]), _MOST_COMPARED):
            longer = max(len(name), len(other))
            run = longer - int(longer * threshold + 1e-9)
            if other != name and any(name[at : at + run] in other for at in range(len(name) - run + 1)):
                near.append(other)
        return near

    @cached_property
    def _lines(self) -> str:
        return "\n".join([*self._names, ""])

    @cached_property
    def _names(self) -> list[str]:
        return sorted(self.by("name"))

    def updated(self, declarations: Sequence[Declaration]) -> "Vocabulary":
        """A vocabulary of `declarations` that shares with this one whatever the difference leaves alone."""
        gone, added = _difference(self.declarations, declarations)
        if not gone and not added:
            return self
        new = Vocabulary(declarations)
        tables, families = self._postings.copy(), self._families.copy()
        new._families = {key: each for key, each in families.items() if key[0] in tables}
        for trait, old in tables.items():
            new._postings[trait] = postings = old.copy()
            leaving, arriving = grouped(gone, trait), grouped(added, trait)
            for value in leaving.keys() | arriving.keys():
                left, came = leaving.get(value, []), arriving.get(value, [])
                if family := new._families.pop((trait, value), None):
                    family = family.updated(left, came)
                postings[value] = family.members if family else without(old.get(value, ()), left) + came
                if not postings[value]:
                    del postings[value]
                elif family:
                    new._families[trait, value] = family
        new._names = _resorted(self._names, {found.name for found in (*gone, *added)}, new.by("name"))
        return new

    def descendants(self, names: Iterable[str]) -> list[Declaration]:
        subclasses = self.by("base")
        members = list({id(found): found for name in names for found in subclasses.get(name, ())}.values())
        seen = set(map(id, members))
        for member in members:
            if member.name in subclasses and len(self.named(member.name)) == 1:
                fresh = [found for found in subclasses[member.name] if id(found) not in seen]
                seen.update(map(id, fresh))
                members += fresh
        return members


def grouped(declarations: Iterable[Declaration], trait: str) -> dict[str, list[Declaration]]:
    values_of, groups = TRAITS[trait], defaultdict(list)
    for found in declarations:
        for value in values_of(found):
            groups[value].append(found)
    return groups


def _difference(
    before: Sequence[Declaration], after: Sequence[Declaration]
) -> tuple[list[Declaration], list[Declaration]]:
    """The objects that went, and those that came. Both lists are by path, so their ends are mostly alike."""
    head = sum(takewhile(bool, map(is_, before, after)))
    before, after = before[head:], after[head:]
    tail = sum(takewhile(bool, map(is_, reversed(before), reversed(after))))
    before, after = before[: len(before) - tail], after[: len(after) - tail]
    return without(before, after), without(after, before)


def _resorted(names: list[str], changed: set[str], present: Container[str]) -> list[str]:
    """Sorting what is nearly in order takes one pass."""
    kept = [name for name in names if name not in changed]
    return sorted(kept + [name for name in changed if name in present])
