"""How names use a word: beside which other words, and who writes it which way."""

from collections.abc import Iterator, Mapping, Sequence, Set
from functools import lru_cache
from itertools import chain, pairwise
from math import log, log1p

from clusterls.corpus.corpus import Corpus
from clusterls.corpus.family import Family
from clusterls.corpus.traits import bases_of, file_words, words_of
from clusterls.corpus.vocabulary import Vocabulary
from clusterls.model import Declaration
from clusterls.paths import folder_of
from clusterls_engine.names.words import split_words

EDGE = ""
"""Stands for the start or the end of a name, as a word's neighbour."""

Named = Mapping[str, Sequence[Declaration]]


def by_vocabulary(declarations: Sequence[Declaration], corpus: Corpus) -> list[tuple[Vocabulary, Named]]:
    """Some classes by name, apart for each language."""
    groups: dict[Vocabulary, dict[str, list[Declaration]]] = {}
    for found in declarations:
        groups.setdefault(corpus.vocabulary(found), {}).setdefault(found.name, []).append(found)
    return [*groups.items()]


def among(named: Named, names: Set[str]) -> Iterator[Declaration]:
    return chain.from_iterable(named[name] for name in named.keys() & names)


def pairs_in(named: Named) -> set[tuple[str, str]]:
    """Each word of the names with what follows it, which may be EDGE."""
    return set(chain.from_iterable([pairwise((*words_of(name), EDGE)) for name in named]))


def holders_of(corpus: Corpus, word: str) -> list[Declaration]:
    """The classes of all languages that have the word, by place."""
    return sorted(chain.from_iterable(each.by("word").get(word, ()) for each in corpus.vocabularies.values()))


def with_pair(vocabulary: Vocabulary, first: str, second: str) -> Set[str]:
    """The names in which `second` follows `first`; either may be EDGE."""
    one, other = vocabulary.family("word", first or second), vocabulary.family("word", second or first)
    return _adjoining(one, other, (first, second))


@lru_cache(maxsize=1 << 12)
def _adjoining(one: Family, other: Family, pair: tuple[str, str]) -> Set[str]:
    return {name for name in one.names & other.names if pair in pairwise((EDGE, *words_of(name), EDGE))}


def _spaced(text: str) -> str:
    return f" {' '.join(split_words(text))} "


class Rivalry:
    """The names that write something one way, and those that write it the suggested way."""

    def __init__(self, vocabulary: Vocabulary, own: Set[str], usual: Set[str]) -> None:
        self.vocabulary, self.own, self.usual = vocabulary, own, usual
        self._votes: dict[tuple[str, str], tuple[int, int, int]] = {}

    def votes(self, trait: str, value: str) -> tuple[int, int, int]:
        """Of a class's family: the names for the suggestion, the others against it, and all."""
        if (trait, value) not in self._votes:
            names = self.vocabulary.family(trait, value).names
            self._votes[trait, value] = len(names & self.usual), len(names & self.own) - 1, len(names)
        return self._votes[trait, value]

    def sibling_votes(self, found: Declaration) -> tuple[int, int, int]:
        return max([self.votes("base", base) for base in bases_of(found)], default=(0, 0, 1))

    def features(self, found: Declaration, written: str, usual: str) -> dict[str, float]:
        in_bases = " ".join(map(_spaced, bases_of(found)))
        in_file = f" {' '.join(file_words(found.path))} " if usual.lower() != written.lower() else ""
        features: dict[str, float] = {
            "other names have the suggested form": log1p(len(self.usual)),
            "few names have the suggested form": 1 / (1 + len(self.usual)),
            "other names have this form": log(len(self.own)),
            "a base has the suggested form": _spaced(usual) in in_bases and _spaced(written) not in in_bases,
            "its file's name has the suggested form": _spaced(usual).lower() in in_file,
        }
        for place, (agreeing, dissenting, everyone) in {
            "in its folder": self.votes("folder", folder_of(found.path)),
            "with its base": self.sibling_votes(found),
        }.items():
            features[f"names {place} have this form"] = log1p(dissenting)
            features[f"names {place} have the suggested form"] = agreeing / everyone
        return features
