"""The groups of classes that settings can name, among which conventions and splits are sought."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from msgspec import structs

from clusterls.advice.memory import once_per_corpus
from clusterls.config import When
from clusterls.corpus import Corpus, Family, Vocabulary
from clusterls.corpus.declared import Label, matching
from clusterls.corpus.family import SUFFIX
from clusterls.corpus.traits import Words, words_of
from clusterls.model import Declaration
from clusterls.paths import folder_of
from clusterls_engine.names.words import split_words

SMALLEST_GROUP = 3
_SMALLEST_FILE = 5
_FILE_ENDING = re.compile(r"\.[a-z]{3,}\.[a-z]+$")
"""The `.service.ts` of `order.service.ts`. An `order_tag.rb` only repeats the name of its class."""
_MARKS = frozenset({"abstract", "base", "default", "fake", "mock", "stub", "test", *"acefistu"})
_TYPE_OPERATORS = frozenset({"Omit", "Partial", "Pick", "Readonly", "Record", "Required"})
"""TypeScript writes these as bases, but they make no family."""


class Group:
    def __init__(self, when: When, matches: list[Declaration], folders: Sequence[str] = ()) -> None:
        self.when, self.matches = when, matches
        self.folders = folders
        """Every `folder` that picks out these same classes."""

    def when_for(self, label: Label) -> When:
        """With the folder that is named like the label, if there is one: `controllers` rather than `v1`."""
        root = words_of(label.text)[label.side if label.side == SUFFIX else 0][:5]
        named = [folder for folder in self.folders if root in folder.lower()]
        return structs.replace(self.when, folder=named[0]) if named else self.when

    @cached_property
    def family(self) -> Family:
        return Family("", "", self.matches)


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
    under: dict[str, list[str]] = defaultdict(list)
    for folder in sorted(own):
        for run in _runs(folder):
            under[run].append(folder)
    names = defaultdict(list)
    for run, folders in under.items():
        if len(folders) != len(under.get(run.partition("/")[2], ())):
            names[tuple(folders)].append(run)
    for held, runs in names.items():
        members = [found for folder in held for found in own[folder]]
        if len(members) >= least:
            runs.sort(key=lambda run: (run.count("/"), -f"/{held[0]}/".rindex(f"/{run}/")))
            yield Group(structs.replace(group.when, folder=runs[0]), members, runs)


@lru_cache(maxsize=1 << 14)
def _runs(folder: str) -> list[str]:
    """Each run of up to three folders in the path, such as settings can name."""
    parts = folder.split("/") if folder else []
    runs = {"/".join(parts[start : start + length]) for start in range(len(parts)) for length in (1, 2, 3)}
    return sorted([run for run in runs if _is_plain(run)])


def _is_plain(name: str) -> bool:
    """Whether it can stand in the settings, and between backquotes, as it is."""
    return name.isprintable() and not any(map(name.__contains__, "*\\`"))


def label_in(family: Family, words: Words, side: int) -> Label:
    return Label(family.spelling(words, side), side)


def is_mark(word: str) -> bool:
    """Whether a first word tells a sort of type, and not a topic: `IRepository`, `CWallet`, `FakeClock`."""
    return word in _MARKS


def _traits(vocabulary: Vocabulary) -> Iterator[When]:
    yield When()
    operators = _TYPE_OPERATORS if language_name(vocabulary) == "typescript" else ()
    bases = [base for base in vocabulary.by("base") if base.isidentifier() and base not in operators]
    yield from (When(base=base) for base in bases if _has_heirs(base, vocabulary))
    endings = Counter(word for base in bases for word in split_words(base)[-1:] if word[0].isupper())
    yield from (When(base=Label(word, SUFFIX).pattern) for word, count in endings.items() if count > 1)
    files = Counter[str]()
    for name, members in vocabulary.by("file name").items():
        ending = _FILE_ENDING.search(name)
        if _is_plain(name):
            files[name] += len(members)
            files.update([f"*{ending[0]}"] if ending else [])
    yield from (When(file=name) for name, count in files.items() if count >= _SMALLEST_FILE)
    for annotation, members in vocabulary.by("annotation").items():
        if len(members) >= SMALLEST_GROUP and annotation.isidentifier():
            yield When(annotation=annotation)


def _has_heirs(base: str, vocabulary: Vocabulary) -> bool:
    """With only one direct subclass, that one stands for the group."""
    return (
        len(vocabulary.by("base")[base]) > 1
        and len(vocabulary.family("ancestor", base).members) >= SMALLEST_GROUP
    )
