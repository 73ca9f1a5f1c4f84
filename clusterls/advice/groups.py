"""The groups of classes that settings can name, among which conventions and splits are sought."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import structs

from clusterls.config import When
from clusterls.corpus import Corpus, Family, Vocabulary
from clusterls.corpus.declared import Label, matching
from clusterls.corpus.family import SUFFIX
from clusterls.corpus.traits import Words
from clusterls.model import Declaration
from clusterls_engine.names.words import split_words

SMALLEST_GROUP = 3


class Group(NamedTuple):
    when: When
    matches: list[Declaration]


def language_name(vocabulary: Vocabulary) -> str:
    """The `language` that selects all of it: `typescript` takes in JavaScript."""
    return max({found.language for found in vocabulary.declarations})


def groups_in(corpus: Corpus) -> Iterator[Group]:
    for _, vocabulary in sorted(corpus.vocabularies.items()):
        language = language_name(vocabulary)
        for when in _traits(vocabulary):
            when = structs.replace(when, language=language)
            if len(matches := matching(when, corpus)) >= SMALLEST_GROUP:
                yield Group(when, matches)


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
    yield from (When(folder=folder) for folder in _folders(vocabulary))


def _has_heirs(base: str, vocabulary: Vocabulary) -> bool:
    return len(vocabulary.family("ancestor", base).members) >= SMALLEST_GROUP


def _folders(vocabulary: Vocabulary) -> Iterator[str]:
    """Each folder's name and, where that picks out fewer classes, the name with its parents'."""
    sizes: Counter[tuple[str, ...]] = Counter()
    for folder, members in vocabulary.by("folder").items():
        parts = tuple(folder.split("/")) if folder else ()
        for tail in {parts[start:end] for end in range(len(parts) + 1) for start in range(end)}:
            sizes[tail] += len(members)
    for tail, size in sizes.items():
        folder = "/".join(tail)
        if (
            size >= SMALLEST_GROUP
            and size != sizes.get(tail[1:])
            and "*" not in folder
            and "\\" not in folder
        ):
            yield folder
