"""What a convention means: the classes that it covers, and the names that follow it.

Learnt conventions are counted by these same functions, so declaring one reports the exceptions it listed.
"""

import fnmatch
import glob
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple
from weakref import WeakKeyDictionary

from clusterls.config import DeclaredConvention, PreferredLabel, Settings, When
from clusterls.corpus.corpus import Corpus, naming_language
from clusterls.corpus.family import PREFIX, SUFFIX, edge_of
from clusterls.corpus.traits import bases_of, is_named_like_file, is_test_path, simple_name, words_of
from clusterls.corpus.vocabulary import Vocabulary
from clusterls.model import Declaration
from clusterls_engine.names.words import split_words

_TEST_WORDS = frozenset({"test", "tests"})
_BASE_WORDS = frozenset({"abstract", "base", "mixin"})
SUPPORT_WORDS = frozenset(
    {"dummy", "fake", "fixture", "fixtures", "helper", "helpers", "mock", "spy", "stub", "util", "utils"}
)
_HELPER_KINDS = frozenset({"alias", "enum", "module"})


class Label(NamedTuple):
    text: str
    side: int

    @classmethod
    def parse(cls, pattern: str) -> "Label":
        return cls(pattern.strip("*"), SUFFIX if pattern.startswith("*") else PREFIX)

    @property
    def pattern(self) -> str:
        return f"*{self.text}" if self.side == SUFFIX else f"{self.text}*"

    def is_on(self, name: str) -> bool:
        """`*Task` is on `PurgeTask`, `PurgeTask2` and `purge_task`, but not on `Subtask` or `PurgeTASK`."""
        text = self.text
        if self.side == PREFIX:
            bare = name if text[0] == "_" else name.lstrip("_")
            if bare.startswith(text) and (text[-1] == "_" or not bare[len(text) :][:1].islower()):
                return True
        elif not text[0].islower() and (name.endswith(text) or name.rstrip("0123456789_").endswith(text)):
            return True
        words = words_of(text)
        if words[0] not in name.lower():
            return False
        edge = self.side * len(words)
        if edge_of(words_of(name), edge) != words or not text.replace("_", "").isalpha():
            return False
        written = edge_of(tuple(split_words(name)), edge)
        pairs = zip(written, split_words(text), strict=True)
        return all(own == asked or own.islower() or asked.islower() for own, asked in pairs)

    def excludes(self, other: "Label") -> bool:
        """Whether no name can carry both. `*Model` and `*ViewModel` go together."""
        return self.side == other.side and not self.is_on(other.text) and not other.is_on(self.text)


class Demand(NamedTuple):
    """One label that the settings ask of some classes."""

    when: When
    label: Label
    instead_of: Label | None = None
    """From `preferred-labels`: only the names with this label have to change."""

    def is_met_by(self, name: str) -> bool:
        if self.instead_of is None:
            return self.label.is_on(name)
        if not self.instead_of.is_on(name) or len(words_of(name)) <= len(words_of(self.instead_of.text)):
            return True
        # `*Model` is on every `*ViewModel`, so the longer of two labels decides.
        is_outdone = self.label.side == self.instead_of.side and self.label.is_on(self.instead_of.text)
        return self.label.is_on(name) and not is_outdone


def labels_of(convention: DeclaredConvention) -> list[Label]:
    ends = (convention.prefix, PREFIX), (convention.suffix, SUFFIX)
    return [Label(text, side) for text, side in ends if text]


def demands_in(settings: Settings) -> tuple[Demand, ...]:
    demands = [Demand(each.when, label) for each in settings.conventions for label in labels_of(each)]
    for pattern, value in settings.preferred_labels.items():
        preferred = PreferredLabel(value) if isinstance(value, str) else value
        demands.append(Demand(preferred.when, Label.parse(preferred.use), Label.parse(pattern)))
    return tuple(demands)


def matching(when: When, corpus: Corpus) -> list[Declaration]:
    """Every class for which `when` holds, in no fixed order."""
    language = when.language and naming_language(when.language)
    chosen = [each for name, each in corpus.vocabularies.items() if language in (None, name)]
    return [
        found
        for vocabulary in chosen
        for found in _with_traits(when, vocabulary)
        if when.kind in (None, found.kind)
        and (when.language == language or when.language == found.language)
        and not found.foreign
    ]


def _with_traits(when: When, vocabulary: Vocabulary) -> Iterable[Declaration]:
    groups: list[Iterable[Declaration]] = []
    if when.base:
        bases = _like(recorded_name(when.base), vocabulary.by("base"))
        groups.append(vocabulary.descendants(bases))
    if when.annotation:
        annotated = vocabulary.by("annotation")
        names = _like(recorded_name(when.annotation), annotated)
        groups.append(chain.from_iterable(annotated.get(name, ()) for name in names))
    if when.folder:
        given = when.folder.replace("\\", "/")
        part = "".join(f"/{name}" for name in given.split("/") if name not in ("", ".")) + "/"
        holds = str.startswith if given.startswith(("/", "./")) else str.__contains__
        folders = vocabulary.by("folder").items()
        groups.append(chain.from_iterable([each for folder, each in folders if holds(f"/{folder}/", part)]))
    if when.file:
        files = vocabulary.by("file name")
        groups.append(chain.from_iterable(files.get(name, ()) for name in _like(when.file, files)))
    return set(groups[0]).intersection(*groups[1:]) if groups else vocabulary.declarations


def recorded_name(written: str) -> str:
    """As the scanner records it: `@app.Entity()` is `Entity`, and `Repository<T>` is `Repository`."""
    return simple_name(re.split(r"[]<[(]", written.strip().lstrip("@#["))[0])


def _like(pattern: str, names: Iterable[str]) -> list[str]:
    """Only `*` is special."""
    if "*" not in pattern:
        return [pattern]
    fixed, escaped = max(pattern.split("*"), key=len), "*".join(map(glob.escape, pattern.split("*")))
    return [name for name in names if fixed in name and fnmatch.fnmatchcase(name, escaped)]


def is_about_tests(label: Label) -> bool:
    return not _TEST_WORDS.isdisjoint(words_of(label.text))


def foremost(matches: Iterable[Declaration], when: When, about_tests: bool) -> list[Declaration]:
    """Nested classes, test code and a folder's enums and aliases are bound only if nothing else matches."""
    helpers = () if when.has_header or when.kind else _HELPER_KINDS
    ranks = defaultdict(list)
    for found in matches:
        ranks[found.nested, found.kind in helpers, is_test_path(found.path) != about_tests].append(found)
    return ranks[min(ranks)] if ranks else []


def covered(demand: Demand, corpus: Corpus) -> list[Declaration]:
    """The classes that meet `demand` or must do so, if it is the only one."""
    matches = matching(demand.when, corpus)
    if demand.instead_of:
        return replaceable(matches, demand.instead_of, corpus)
    bound = set(without_helpers(foremost(matches, demand.when, is_about_tests(demand.label)), demand))
    return [found for found in matches if found in bound or demand.label.is_on(found.name)]


def replaceable(matches: Iterable[Declaration], label: Label, corpus: Corpus) -> list[Declaration]:
    """Without those where the word is no label: `Base64Codec`, `KnowledgeBase`, `SpeedTest`, `TestServer`."""
    matches = [
        found for found in matches if label.side == SUFFIX or not found.name[len(label.text) :][:1].isdigit()
    ]
    if is_about_tests(label):
        return [
            found
            for found in matches
            if (is_test_path(found.path) and label.side == SUFFIX) or found.holds_tests
        ]
    if label.text.lower() == "base":
        return [
            found for found in matches if found.abstract or found.name in corpus.vocabulary(found).by("base")
        ]
    return matches


def without_helpers(members: Sequence[Declaration], demand: Demand) -> list[Declaration]:
    """Base classes, and the fakes and other helpers among tests, may carry the label but need not."""
    when, label = demand.when, demand.label
    lacking = {found for found in members if not label.is_on(found.name)}
    bases = set().union(*map(bases_of, members)) if lacking else set()
    helpers = {found for found in lacking if found.name in bases and _is_only_a_base(found)}
    if is_about_tests(label) and not when.has_header:
        tested = {found.path for found in members if found not in lacking and is_named_like_file(found)}
        helpers.update(
            found
            for found in lacking
            if found.path in tested or not SUPPORT_WORDS.isdisjoint(words_of(found.name))
        )
    return [found for found in members if found not in helpers]


def _is_only_a_base(found: Declaration) -> bool:
    """Of a class that others derive from: whether that is all it is for, as with `TaskBase`."""
    marked = not _BASE_WORDS.isdisjoint(words_of(found.name))
    return found.kind == "class" and (found.abstract or marked or not found.bases)


def assign(demands: Sequence[Demand], corpus: Corpus) -> dict[Declaration, list[Demand]]:
    """What is asked of each class. Of two conventions that exclude each other, the narrower holds."""
    reach = [(demand, covered(demand, corpus)) for demand in dict.fromkeys(reversed(demands))]
    asked: dict[Declaration, list[Demand]] = {}
    for demand, members in sorted(reach, key=lambda pair: (bool(pair[0].instead_of), len(pair[1]))):
        for found in members:
            held = asked.setdefault(found, [])
            if not held or not any(_overrules(other, demand) for other in held):
                held.append(demand)
    return asked


def _overrules(held: Demand, demand: Demand) -> bool:
    if held.instead_of:
        return False
    if demand.instead_of:  # A preference cannot take away the label that a convention asks for.
        return not demand.is_met_by(
            f"X{held.label.text}" if held.label.side == SUFFIX else f"{held.label.text}X"
        )
    return held.label.excludes(demand.label)


_assigned: WeakKeyDictionary[Corpus, tuple[Settings, dict[Declaration, list[Demand]]]] = WeakKeyDictionary()


def demands_on(found: Declaration, corpus: Corpus, settings: Settings) -> Sequence[Demand]:
    """What the settings ask of one of the corpus's classes, narrowest first."""
    if not settings.conventions and not settings.preferred_labels:
        return ()
    known = _assigned.get(corpus)
    if known is None or known[0] is not settings:
        known = _assigned[corpus] = settings, assign(demands_in(settings), corpus)
    return known[1].get(found, ())


def unmet(name: str, demands: Iterable[Demand]) -> Iterator[Demand]:
    return (demand for demand in demands if not demand.is_met_by(name))


def contradicts(found: Declaration, new_name: str, corpus: Corpus, settings: Settings) -> bool:
    """Whether the settings would object to `new_name` as the name of `found`."""
    return any(unmet(new_name, demands_on(found, corpus, settings)))
