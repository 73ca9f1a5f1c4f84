"""The class names of one language, indexed by word, base class and folder."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import chain, pairwise
from sys import intern
from typing import TypeVar

from clusterls.model import Declaration
from clusterls.paths import folder_of
from clusterls_engine.names.words import split_words

Item = TypeVar("Item")

EDGE = ""
"""Stands for the start or the end of a name in a pair of words."""


class Vocabulary:
    """Counts are of distinct names. Lists are in no fixed order: sort before the order can show."""

    def __init__(self) -> None:
        self.named: dict[str, list[Declaration]] = {}
        self.words: dict[str, tuple[str, ...]] = {}
        """Each name's lower-case words."""
        self.with_word: defaultdict[str, list[str]] = defaultdict(list)
        self.spellings: Counter[str] = Counter()
        """Words as written."""
        self.pairs: Counter[tuple[str, str]] = Counter()
        self.with_base: defaultdict[str, list[Declaration]] = defaultdict(list)
        self.in_folder: defaultdict[str, list[Declaration]] = defaultdict(list)
        self.of_kind: defaultdict[str, list[Declaration]] = defaultdict(list)
        """Interfaces, and abstract classes."""

    def add(self, declarations: Iterable[Declaration]) -> None:
        fresh = []
        for found in declarations:
            if found.name in self.named:
                self.named[found.name].append(found)
            else:
                self.named[found.name] = [found]
                fresh.append(found.name)
            self.in_folder[folder_of(found.path)].append(found)
            if kind := special_kind(found):
                self.of_kind[kind].append(found)
            for base in found.bases:
                self.with_base[simple_name(base)].append(found)
        written = list(map(split_words, fresh))
        self.spellings.update(chain.from_iterable(written))
        lower = {word: intern(word.lower()) for word in set(chain.from_iterable(written))}.__getitem__
        sequence = [EDGE]
        for name, spelt in zip(fresh, written, strict=True):
            self.words[name] = words = tuple(map(lower, spelt))
            sequence += words
            sequence.append(EDGE)
            for word in set(words):
                self.with_word[word].append(name)
        self.pairs.update(pairwise(sequence))

    def remove(self, declarations: Sequence[Declaration]) -> None:
        """Takes the very objects that were added. Each list is passed over once, however many it loses."""
        gone = set(map(id, declarations))
        for postings, keys in (
            (self.in_folder, {folder_of(found.path) for found in declarations}),
            (self.of_kind, {kind for found in declarations if (kind := special_kind(found))}),
            (self.with_base, {simple_name(base) for found in declarations for base in found.bases}),
            (self.named, {found.name for found in declarations}),
        ):
            for key in keys:
                _keep(postings, key, [found for found in postings[key] if id(found) not in gone])
        lost = {found.name for found in declarations if found.name not in self.named}
        for word in {word for name in lost for word in self.words[name]}:
            _keep(self.with_word, word, [name for name in self.with_word[word] if name not in lost])
        for name in lost:
            _uncount(self.spellings, split_words(name))
            _uncount(self.pairs, pairwise((EDGE, *self.words.pop(name), EDGE)))

    def uses(self, word: str) -> int:
        return len(self.with_word.get(word, ()))

    def words_of(self, names: Collection[str]) -> Iterable[str]:
        """The distinct lower-case words of some of the names."""
        if len(names) == len(self.named):
            return list(self.with_word)
        return set(chain.from_iterable(map(self.words.__getitem__, names)))

    def with_pair(self, first: str, second: str) -> list[str]:
        """The names in which `second` follows `first`; either may be EDGE."""
        if (first, second) not in self.pairs:
            return []
        words = self.words
        if second == EDGE:
            return [name for name in self.with_word.get(first, ()) if words[name][-1] == first]
        rarer = self.with_word[min(first or second, second, key=self.uses)]
        return [name for name in rarer if (first, second) in pairwise((EDGE, *words[name]))]

    def neighbours(self, name: str, position: int) -> tuple[str, str]:
        """The words before and after the word at `position`."""
        words = (EDGE, *self.words[name], EDGE)
        return words[position], words[position + 2]


def lower_words(name: str) -> tuple[str, ...]:
    """As `Vocabulary.words` has them, for a name that it may not hold, such as a library's class."""
    return tuple(map(str.lower, split_words(name)))


def special_kind(found: Declaration) -> str | None:
    return "interface" if found.kind == "interface" else "abstract" if found.abstract else None


@lru_cache(maxsize=1 << 16)
def simple_name(base: str) -> str:
    return base.replace(":", ".").replace("\\", ".").rpartition(".")[2]


def _keep(postings: dict[str, list[Item]], key: str, items: list[Item]) -> None:
    if items:
        postings[key] = items
    else:
        del postings[key]


def _uncount(counts: Counter[Item], items: Iterable[Item]) -> None:
    for item in items:
        counts[item] -= 1
        if not counts[item]:
            del counts[item]
