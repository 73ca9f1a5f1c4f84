"""The conventions that a project's names follow: few, large, and each said once."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from posixpath import commonpath
from typing import NamedTuple

from msgspec import Struct, structs

from clusterls.advice.groups import SMALLEST_GROUP, Group, by_folder, groups_in, is_mark, label_in
from clusterls.advice.memory import once_per_corpus
from clusterls.config import DeclaredConvention, Settings, When
from clusterls.corpus import Corpus, Family
from clusterls.corpus.declared import (
    Demand,
    Label,
    assign,
    demands_in,
    foremost,
    is_about_tests,
    without_helpers,
)
from clusterls.corpus.family import PREFIX, SUFFIX, edge_of
from clusterls.corpus.traits import Words, is_test_path, words_of
from clusterls.corpus.wording import predicate, subject
from clusterls.labels.roles import are_synonyms
from clusterls.model import Declaration
from clusterls.paths import folder_of
from clusterls.scoring.candidates import Context
from clusterls.scoring.vetoes import is_old_migration

Within = Callable[[str], bool]
"""Whether a path is in the part of the project that was asked about."""

_AGREEMENT = 0.8
_SMALL_AGREEMENT = 0.75
_FOLLOWERS = 4
_MEMBERS = 5
_PART = 8
"""The fewest subclasses in one folder that may have a convention which the others lack."""
_SMALL_LANGUAGE = 100
"""With fewer classes than this, three names that agree are worth stating."""
_TOPIC = 12
"""The fewest names in a folder whose first word may be a label."""
_FILES = 5
_SAMPLE = 30
_NEW_SHARE = 0.7
"""A convention with fewer followers of its own repeats a larger one."""


class Convention(Struct, frozen=True):
    when: When
    label: Label
    followers: tuple[Declaration, ...]
    exceptions: tuple[Declaration, ...]
    """Both by path and line."""
    declared: bool = False

    @property
    def prefix(self) -> str | None:
        return self.label.text if self.label.side == PREFIX else None

    @property
    def suffix(self) -> str | None:
        return self.label.text if self.label.side == SUFFIX else None

    @property
    def sentence(self) -> str:
        """Without a full stop, and with names in backquotes: Subclasses of `BaseTask` end in `Task`"""
        members = self.followers + self.exceptions
        who = subject(self.when)
        if members and all(found.nested for found in members):
            who = f"nested {who}"
        if is_about_tests(self.label) and not (self.when.has_header or self.when.has_place):
            who += " in test code" if all(is_test_path(found.path) for found in members) else ""
        return f"{who[0].upper()}{who[1:]} {predicate(self.label)}"

    @property
    def setting(self) -> DeclaredConvention:
        return DeclaredConvention(self.when, self.prefix, self.suffix)


def conventions_of(
    corpus: Corpus, settings: Settings | None = None, within: Within | None = None
) -> list[Convention]:
    """The learnt conventions and those that `settings` declare, largest first."""
    declared = tuple(each for each in demands_in(settings) if not each.instead_of) if settings else ()
    known = _listed(corpus)
    if declared not in known:
        known[declared] = _counted(declared, _chosen(corpus, declared), corpus)
    if within is None:
        return list(known[declared])
    parts = [
        structs.replace(
            each, followers=inside(each.followers, within), exceptions=inside(each.exceptions, within)
        )
        for each in known[declared]
    ]
    return sorted([each for each in parts if each.followers or each.exceptions], key=_largest_first)


def convention_for(found: Declaration, corpus: Corpus, settings: Settings | None = None) -> Convention | None:
    """The one that says most about a class: one that it breaks, else one for its suffix, else any."""
    about = [each for each in conventions_of(corpus, settings) if found in each.followers + each.exceptions]
    return min(about, key=lambda each: (found not in each.exceptions, each.label.side), default=None)


def inside(declarations: tuple[Declaration, ...], within: Within | None) -> tuple[Declaration, ...]:
    return tuple([found for found in declarations if within(found.path)]) if within else declarations


def _largest_first(convention: Convention) -> tuple[int, str, str]:
    return -len(convention.followers), convention.sentence, convention.when.language or ""


@once_per_corpus
def _listed(corpus: Corpus) -> dict[tuple[Demand, ...], list[Convention]]:
    """Filled in for each set of declared conventions."""
    return {}


def _counted(declared: tuple[Demand, ...], learnt: list[Demand], corpus: Corpus) -> list[Convention]:
    """Counted as the rule will count them once all are in the settings."""
    context = Context(corpus, Settings())
    followers, exceptions = defaultdict(list), defaultdict(list)
    for found, demands in sorted(assign([*declared, *learnt], corpus).items()):
        for demand in demands:
            if demand.label.is_on(found.name):
                followers[demand].append(found)
            elif not is_old_migration(found, context):
                exceptions[demand].append(found)
    conventions = [
        Convention(each.when, each.label, tuple(followers[each]), tuple(exceptions[each]), each in declared)
        for each in dict.fromkeys([*declared, *learnt])
    ]
    return sorted(conventions, key=_largest_first)


class _Option(NamedTuple):
    demand: Demand
    followers: frozenset[Declaration]
    exceptions: frozenset[Declaration]
    least: int
    """The fewest new names that make it worth stating."""


def _chosen(corpus: Corpus, declared: tuple[Demand, ...]) -> list[Demand]:
    """Greedy set cover: each time, the option that explains the most names not yet explained."""
    explained: dict[int, set[Declaration]] = {PREFIX: set(), SUFFIX: set()}
    for found, demands in assign(declared, corpus).items():
        for demand in demands:
            explained[demand.label.side].add(found)
    options, chosen = _options(corpus), []
    exceptions: dict[int, set[Declaration]] = {PREFIX: set(), SUFFIX: set()}
    queue = [(-_worth(option, option.followers), at) for at, option in enumerate(options)]
    heapq.heapify(queue)
    while queue:
        option = options[at := heapq.heappop(queue)[1]]
        done, excepted = explained[option.demand.label.side], exceptions[option.demand.label.side]
        new = option.followers - done
        if not option.demand.when.base or option.demand.when.folder:
            new -= excepted  # Only a base of their own excuses the exceptions to a larger convention.
        if len(new) < _NEW_SHARE * len(option.followers) or _distinct(new) < option.least:
            continue
        if queue and (entry := (-_worth(option, new), at)) > queue[0]:
            heapq.heappush(queue, entry)
            continue
        chosen.append(option.demand)
        done.update(option.followers)
        excepted.update(option.exceptions)
    return chosen


def _distinct(declarations: frozenset[Declaration]) -> int:
    return len({found.name for found in declarations})


def _worth(option: _Option, new: frozenset[Declaration]) -> float:
    """A base or an annotation says why a class has its label; a folder or a pattern has to explain more."""
    when = option.demand.when
    clarity = 0.75 if when.file else 0.8 if when.folder else 0.9 if "*" in (when.base or "") else 1
    if when.folder and when.has_header:
        clarity *= 0.8
    if when.kind and (when.has_header or when.has_place):
        clarity *= 0.9
    return clarity * (_distinct(new) - _distinct(option.exceptions) / 2)


@once_per_corpus
def _options(corpus: Corpus) -> list[_Option]:
    options: list[_Option] = []
    for group in groups_in(corpus):
        is_small = len(corpus.vocabulary(group.matches[0]).declarations) < _SMALL_LANGUAGE
        own = [option for part in _by_kind(group) for option in _options_in(part, is_small)]
        if group.when.base and not own:
            own = [option for part in by_folder(group, _PART) for option in _options_in(part, is_small)]
        options += own
    return sorted(options, key=_plainest_first)


def _plainest_first(option: _Option) -> tuple[object, ...]:
    """Breaks ties: the trait that is named like the label, then the shortest."""
    when, label = option.demand.when, option.demand.label
    trait = when.base or when.annotation or when.folder or when.file or ""
    return label.text.lower() not in trait.lower(), not when.base, len(trait), repr(option.demand)


def _by_kind(group: Group) -> Iterator[Group]:
    when = group.when
    kinds = Counter([found.kind for found in group.matches])
    if is_whole := when.has_header or (when.has_place and "class" in kinds):
        yield group
    for kind, count in kinds.items():
        if count >= SMALLEST_GROUP and (len(kinds) > 1 or not is_whole):
            matches = [found for found in group.matches if found.kind == kind]
            yield Group(structs.replace(when, kind=kind), matches, group.folders)


def _is_accident(label: Label, when: When, family: Family, names: list[str]) -> bool:
    """Whether a shared end is no label: `Tmdb…` in `tmdb/`, the `K` of `K9Mail`, `…To` before a number."""
    words = words_of(label.text)
    if when.base and when.base.startswith("*") and not is_about_tests(label):
        ending = when.base[1:].lower()
        return label.side == PREFIX or not (words[-1] == ending or are_synonyms(words[-1], ending))
    if when.file:
        # One file's classes often share a topic, so it must be named for the label, or be one of many.
        paths = {found.path for found in family.members}
        is_named = words[-1][:5] in when.file.lower() and not any(map(is_test_path, paths))
        is_topic = label.side == PREFIX and not is_about_tests(label)
        if is_topic or not (is_named or len(paths) >= _FILES):
            return True
    if label.side == SUFFIX:
        return 2 * sum([name.endswith(label.text) for name in names]) < len(names)
    if len(label.text) == 1:
        stands_apart = 2 * sum([name[1:2].isupper() for name in names]) > len(names)
        return not stands_apart or not is_mark(words[0]) or (label.text != "I" and bool(when.folder))
    if is_mark(words[0]):
        return False
    # A few classes in one place begin alike because they share a topic.
    if not when.has_header and len(names) < max(_TOPIC, 0.9 * len(family.names)):
        return True
    folders = commonpath([folder_of(found.path) for found in family.members])
    topics = "".join(words_of(f"{folders} {when.folder or ''} {when.base or ''}"))
    return words[0][:5].removesuffix("s") in topics


def _may_agree(members: list[Declaration], side: int) -> bool:
    """Whether two fifths of an even sample share a word at that end. This spares counting most groups."""
    sample = sorted([found.name for found in members])[:: 1 + len(members) // _SAMPLE]
    ends = Counter([edge_of(words_of(name), side) for name in sample])
    return 5 * max(ends.values()) >= 2 * len(sample)


def _lengths(words: Words, side: int, family: Family, when: When) -> list[Words]:
    """The labels to try, longest first. A `View`'s subclasses end in `View`, though all be `…DetailView`."""
    longest, base = family.longest_label(words, side), words_of(when.base or "")
    is_too_long = words[0] in base and not set(longest) <= set(base)
    return [words] if is_too_long or longest == words else [longest, words]


def _options_in(group: Group, is_small: bool) -> Iterator[_Option]:
    least, agreement = (SMALLEST_GROUP, _SMALL_AGREEMENT) if is_small else (_FOLLOWERS, _AGREEMENT)
    fewest = SMALLEST_GROUP if is_small else _MEMBERS
    if len(group.matches) < fewest:
        return
    is_mixed = len({is_test_path(found.path) for found in group.matches}) > 1
    for about_tests in (False, True) if is_mixed else (False,):
        bound = foremost(group.matches, group.when, about_tests)
        family = group.family if len(bound) == len(group.matches) else Family("", "", bound)
        for side in (SUFFIX, PREFIX) if len(bound) >= fewest else ():
            if not _may_agree(bound, side):
                continue
            words, count = next(iter(family.counts(side).items()))
            if not words or count < least:
                continue
            for choice in _lengths(words, side, family, group.when):
                label = label_in(family, choice, side)
                if is_mixed and is_about_tests(label) != about_tests:
                    continue
                if _is_accident(label, group.when, family, family.followers(choice, side)):
                    continue
                demand = Demand(group.when_for(label), label)
                carriers = set(filter(label.is_on, family.names))
                members = without_helpers(bound, demand) if carriers != family.names else bound
                exceptions = frozenset([found for found in members if found.name not in carriers])
                if len(members) >= fewest and len(members) - len(exceptions) >= agreement * len(members):
                    carriers.update(filter(label.is_on, group.family.names - family.names))
                    followers = frozenset([found for found in group.matches if found.name in carriers])
                    yield _Option(demand, followers, exceptions, least)
                    break
