"""The groups of classes that settings can name, among which conventions and splits are sought."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec import structs

from clusterls.advice.memory import once_per_corpus
from clusterls.config import When
from clusterls.corpus import Corpus, Family, Vocabulary
from clusterls.corpus.declared import Label, matching
from clusterls.corpus.family import SUFFIX
from clusterls.corpus.traits import Words
from clusterls.model import Declaration
from clusterls.paths import folder_of
from clusterls_engine.names.words import split_words

SMALLEST_GROUP = 3


class Group(NamedTuple):
    when: When
    matches: list[Declaration]


def language_name(vocabulary: Vocabulary) -> str:
    """The `language` that selects all of it: `typescript` takes in JavaScript."""
    return max({found.language for found in vocabulary.declarations})


@once_per_corpus
def groups_in(corpus: Corpus) -> list[Group]:
    groups = []
    for _, vocabulary in sorted(corpus.vocabularies.items()):
        language = language_name(vocabulary)
        whens = [structs.replace(when, language=language) for when in _traits(vocabulary)]
        groups += [Group(when, matching(when, corpus)) for when in whens]
        groups += by_folder(Group(whens[0], matching(whens[0], corpus)), SMALLEST_GROUP)
    return [group for group in groups if len(group.matches) >= SMALLEST_GROUP]


def by_folder(group: Group, least: int) -> Iterator[Group]:
    """The parts under each folder's name, lengthened by its parents' where that picks out fewer."""
    own = defaultdict(list)
    for found in group.matches:
        own[folder_of(found.path)].append(found)
    under: dict[str, list[Declaration]] = defaultdict(list)
    for folder, members in own.items():
        for run in _runs(folder):
            under[run] += members
    for run, members in under.items():
        if len(members) >= least and len(members) != len(under.get(run.partition("/")[2], ())):
            yield Group(structs.replace(group.when, folder=run), members)


@lru_cache(maxsize=1 << 14)
def _runs(folder: str) -> set[str]:
    """Of up to three folders in the path, such as settings can name."""
    parts = folder.split("/") if folder else []
    runs = {"/".join(parts[start : start + length]) for start in range(len(parts)) for length in (1, 2, 3)}
    return {run for run in runs if run.isprintable() and "*" not in run and "\\" not in run}


def label_in(family: Family, words: Words, side: int) -> Label:
    return Label(family.spelling(words, side), side)


def _traits(vocabulary: Vocabulary) -> Iterator[When]:
    yield When()
    bases = [base for base in vocabulary.by("base") if base.isidentifier()]
    yield from (When(base=base) for base in bases if _has_heirs(base, vocabulary))
    endings = Counter(word for base in bases for word in split_words(base)[-1:] if word[0].isupper())
    yield from (When(base=Label(word, SUFFIX).pattern) for word, count in endings.items() if count > 1)
    for annotation, members in vocabulary.by("annotation").items():
        if len(members) >= SMALLEST_GROUP and annotation.isidentifier():
            yield When(annotation=annotation)


def _has_heirs(base: str, vocabulary: Vocabulary) -> bool:
    return len(vocabulary.family("ancestor", base).members) >= SMALLEST_GROUP
