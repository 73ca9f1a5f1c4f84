"""How names use a word: in which letter case, beside which words, and where two usages compete."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import chain
from math import log, log1p
from weakref import WeakKeyDictionary

from clusterls.corpus.corpus import Corpus
from clusterls.corpus.family import Family
from clusterls.corpus.traits import TRAITS, bases_of, file_words, is_test_path, words_of
from clusterls.corpus.vocabulary import Vocabulary
from clusterls.model import Declaration
from clusterls.paths import folder_of

EDGE = ""
"""Stands for the start or the end of a name, as a word's neighbour."""
NOBODY: Set[str] = frozenset()

Named = Mapping[str, Sequence[Declaration]]
_FOLLOWERS: WeakKeyDictionary[Family, dict[str, set[str]]] = WeakKeyDictionary()


def by_vocabulary(declarations: Sequence[Declaration], corpus: Corpus) -> list[tuple[Vocabulary, Named]]:
    """Some classes by name, apart for each language."""
    by_language: defaultdict[str, dict[str, list[Declaration]]] = defaultdict(dict)
    for found in declarations:
        by_language[found.language].setdefault(found.name, []).append(found)
    return [(corpus.vocabulary(next(iter(named.values()))[0]), named) for named in by_language.values()]


def words_in(named: Named) -> set[str]:
    return set(chain.from_iterable(map(words_of, named)))


def among(named: Named, names: Set[str]) -> Iterator[Declaration]:
    for name in named.keys() & names:
        yield from named[name]


def holders_of(corpus: Corpus, word: str) -> list[Declaration]:
    """The classes of all languages that have the word, by place."""
    return sorted(chain.from_iterable(each.by("word").get(word, ()) for each in corpus.vocabularies.values()))


def followers(vocabulary: Vocabulary, word: str) -> Mapping[str, Set[str]]:
    """The names that hold `word`, by the word that comes next."""
    family = vocabulary.family("word", word)
    table = _FOLLOWERS.get(family)
    if table is None:
        table = {}
        for name in family.names:
            words = (*words_of(name), EDGE)
            for at in range(words.index(word), len(words)):
                if words[at] == word:
                    table.setdefault(words[at + 1], set()).add(name)
        _FOLLOWERS[family] = table
    return table


def with_pair(vocabulary: Vocabulary, first: str, second: str) -> Set[str]:
    """The names in which `second` follows `first`; either may be EDGE."""
    if first == EDGE or second == EDGE:
        return vocabulary.family("last word" if first else "first word", first or second).names
    return followers(vocabulary, first).get(second, NOBODY)


def neighbours(name: str, start: int, stop: int) -> tuple[str, str]:
    """The words on either side of a run of words."""
    words = (EDGE, *words_of(name), EDGE)
    return words[start], words[stop + 1]


class Rivalry:
    """The names that write something one way, and those that write it the usual way."""

    def __init__(self, vocabulary: Vocabulary, own: Set[str], usual: Set[str]) -> None:
        self.vocabulary, self.own, self.usual = vocabulary, own, usual
        self._votes: dict[tuple[str, str], tuple[int, int, int]] = {}

    def votes(self, trait: str, value: str) -> tuple[int, int, int]:
        """Of a class's family, itself left out: the names for the usual way, those against it, and all."""
        if (trait, value) not in self._votes:
            names = self.vocabulary.family(trait, value).names
            self._votes[trait, value] = len(names & self.usual), len(names & self.own) - 1, len(names) - 1
        return self._votes[trait, value]

    def sibling_votes(self, found: Declaration) -> tuple[int, int, int]:
        return max([self.votes("base", base) for base in bases_of(found)], default=(0, 0, 0))

    def features(self, found: Declaration, written: str, usual: str) -> dict[str, float]:
        (header,), in_file = TRAITS["header"](found), f" {' '.join(file_words(found.path))} "
        features: dict[str, float] = {
            "names with the usual form": log(len(self.usual)),
            "the usual form is in very few names": 1 / len(self.usual),
            "the two forms are about as common": len(self.own) / (len(self.own) + len(self.usual)),
            "other names with this form": log(len(self.own)),
            "other classes with this name": log(len(self.vocabulary.named(found.name))),
            "a base has this form": any(written in base for base in bases_of(found)),
            "a base has the usual form": any(
                usual in base and written not in base for base in bases_of(found)
            ),
            "its file's name has the usual form": f" {' '.join(words_of(usual))} " in in_file
            and usual.lower() != written.lower(),
            "share of names with the usual form that are declared like it": self.votes("header", header)[0]
            / len(self.usual),
            "it is test code": is_test_path(found.path),
        }
        for place, (agreeing, dissenting, everyone) in {
            "in its folder": self.votes("folder", folder_of(found.path)),
            "with its base": self.sibling_votes(found),
        }.items():
            features[f"names {place} that have the usual form"] = log1p(agreeing)
            features[f"names {place} that have this form"] = log1p(max(dissenting, 0))
            features[f"share of names {place} that have the usual form"] = agreeing / (everyone + 1)
        return features
