"""One family with two labels: `…Error` and `…Exception`, or `Base…` and `…Base`."""

from collections.abc import Iterator
from itertools import combinations, islice
from math import log2
from typing import Literal

from clusterls.advice.groups import Group, groups_in, label_in
from clusterls.advice.split import Form, Split
from clusterls.corpus import Corpus, Family
from clusterls.corpus.declared import Demand, Label
from clusterls.corpus.family import PREFIX, SUFFIX
from clusterls.corpus.traits import bases_of, is_test_path, words_of
from clusterls.labels.required import EITHER_END
from clusterls.labels.roles import BUILDING_BLOCKS, ROLES, are_synonyms
from clusterls.lexicon.forms import abbreviates, other_numbers
from clusterls.model import Declaration

_FEWEST = 2
"""One odd name is an exception, which is for `check` to report."""
_SAME_ANYWHERE = [
    group.split()
    for group in (
        "test tests",
        "util utils utility utilities",
        "helper helpers",
        "config configuration",
        "params parameters",
        "props properties",
        "opts options",
        "repo repository",
        "req request",
        "resp response",
        "info information",
        "mgr manager",
        "ctx context",
    )
]
"""Last words that mean the same on any class. Other rivals must share a base, an annotation or a folder."""


def label_splits(corpus: Corpus) -> Iterator[Split]:
    """The same two labels may come up in several groups."""
    for group in groups_in(corpus):
        when, family = group.when, Family("", "", group.matches)
        if len(family.names) < 2 * _FEWEST:
            continue
        if when.base or when.annotation or when.folder:
            yield from _within_family(group, family)
        else:
            yield from _within_language(group, family)


def _within_language(group: Group, family: Family) -> Iterator[Split]:
    endings, beginnings = family.counts(SUFFIX), family.counts(PREFIX)
    for words in _SAME_ANYWHERE:
        labels = [label_in(family, (word,), SUFFIX) for word in words if endings[word,] >= _FEWEST]
        for first, second in combinations(labels, 2):
            if forms := _forms(group, first, second):
                yield _split("label", group, forms, _likeness(*forms))
    for word in EITHER_END:
        if min(endings[word,], beginnings[word,]) >= _FEWEST:
            first, last = (label_in(family, (word,), side) for side in (PREFIX, SUFFIX))
            if forms := _forms(group, first, last):
                yield _split("position", group, forms, 0.9)


def _within_family(group: Group, family: Family) -> Iterator[Split]:
    counts, when = family.counts(SUFFIX), group.when
    commonest = [words for words in islice(counts, 3) if words and counts[words] >= _FEWEST]
    for words in commonest[:1]:
        beginning = family.counts(PREFIX)[words]
        if beginning >= _FEWEST and beginning + counts[words] >= 0.7 * len(family.names):
            first, last = (label_in(family, words, side) for side in (PREFIX, SUFFIX))
            if forms := _forms(group, first, last):
                is_test = are_synonyms(words[0], "test")
                is_shown = when.base or when.annotation if is_test else not when.folder
                yield _split("position", group, forms, _likeness(*forms) * (0.9 if is_shown else 0))
    for rival in commonest[1:]:
        share = (counts[commonest[0]] + counts[rival]) / len(family.names)
        if share >= 0.6 and not BUILDING_BLOCKS.intersection(commonest[0] + rival):
            first, second = (label_in(family, words, SUFFIX) for words in (commonest[0], rival))
            if forms := _forms(group, first, second):
                yield _split("label", group, forms, _rivalry(group, forms, share))


def _rivalry(group: Group, forms: tuple[Form, Form], share: float) -> float:
    """From 0 to 1, how likely two labels that cover `share` of a group are to name one role."""
    first, second = (form.text.lower() for form in forms)
    short, full = sorted((first, second), key=len)
    likeness = _likeness(*forms)
    if _paired_share(*forms) > 0.25:
        return 0
    if are_synonyms(first, second) or second in other_numbers(first) or abbreviates(short, full):
        return likeness * (0.7 if group.when.folder else 1) * (0.8 + 0.2 * share)
    if share < 0.8 or len(forms[1].classes) < 3:
        return 0
    roles = sum([word in ROLES or word.endswith(("er", "or")) for word in (first, second)])
    header = _shared_header(*forms)
    if group.when.folder and not (share == 1 and roles):
        return 0
    return likeness * header * share * (0.3 + 0.15 * roles) * (0.5 if group.when.folder else 1)


def _forms(group: Group, first: Label, second: Label) -> tuple[Form, Form] | None:
    """Each label with the classes that lose if the other wins."""
    forms = []
    for label, other in ((first, second), (second, first)):
        demand = Demand(group.when, other, label)
        classes = tuple(sorted([found for found in group.matches if not demand.is_met_by(found.name)]))
        if len({found.name for found in classes}) < _FEWEST:
            return None
        forms.append(Form(label.text if label.side == other.side else label.pattern, classes, label))
    usual, rarer = sorted(forms, key=lambda form: -len(form.classes))
    return usual, rarer


def _likeness(usual: Form, rarer: Form) -> float:
    """The share of the rarer form's classes that are of a sort that the usual form has too."""
    sorts = {(found.kind, found.nested, is_test_path(found.path)) for found in usual.classes}
    alike = [(found.kind, found.nested, is_test_path(found.path)) in sorts for found in rarer.classes]
    return sum(alike) / len(alike)


def _shared_header(usual: Form, rarer: Form) -> float:
    """The share of each form's classes with just the bases and annotations of one in the other form."""
    first, second = (list(map(_header, form.classes)) for form in (usual, rarer))
    shared = set(first) & set(second)
    return min(sum([header in shared for header in headers]) / len(headers) for headers in (first, second))


def _header(found: Declaration) -> tuple[frozenset[str], frozenset[str]]:
    return frozenset(bases_of(found)), frozenset(found.annotations)


def _paired_share(usual: Form, rarer: Form) -> float:
    """`LoginRequest` beside `LoginResponse` shows two roles, and not two names for one."""
    first, second = ({words_of(found.name)[:-1] for found in form.classes} for form in (usual, rarer))
    return len(first & second) / len(second)


def _split(
    kind: Literal["label", "position"], group: Group, forms: tuple[Form, Form], belief: float
) -> Split:
    contested = len({found.name for found in forms[1].classes})
    return Split(kind, group.when, forms, belief * log2(1 + contested))
