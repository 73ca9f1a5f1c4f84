"""One family with two labels: `…Error` and `…Exception`, or `Base…` and `…Base`."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, islice
from math import log2

from clusterls.advice.groups import Group, groups_in, label_in
from clusterls.advice.split import Form, Split
from clusterls.corpus import Corpus
from clusterls.corpus.declared import Demand, Label, replaceable
from clusterls.corpus.family import PREFIX, SUFFIX
from clusterls.corpus.traits import bases_of, is_test_path, words_of
from clusterls.labels.roles import BUILDING_BLOCKS, ROLES, are_synonyms
from clusterls.lexicon.forms import abbreviates, other_numbers
from clusterls.model import Declaration
from clusterls_engine.names.labels import STOP_WORDS

_FEWEST = 2
"""One odd name is an exception, which is for `check` to report."""
_SAME_ANYWHERE = (
    "*test *tests",
    "base* *base abstract*",
    "mock* *mock",
    "fake* *fake",
    "stub* *stub",
    "*util *utils *utility *utilities",
    "*helper *helpers",
    "*extension *extensions",
    "*config *configuration",
    "*params *parameters",
    "*args *arguments",
    "*opts *options",
    "*repo *repository",
    "*req *request",
    "*resp *response",
    "*mgr *manager",
    "*ctx *context",
)
"""Labels that mean the same on any class. Other rivals must share a base, an annotation or a folder."""
_TEST_LABELS = "test* *test *tests *fixture *spec *specs *suite"
_DATA_WORDS = frozenset(
    """args config configuration context data dto entity error event exception info item model options
    params props query request response result schema settings spec state test tests type""".split()  # noqa: SIM905
)
"""A class with such a label serves its neighbours, so it is no rival to a `…Service` beside it."""


def label_splits(corpus: Corpus) -> Iterator[Split]:
    """The same two labels may come up in several groups."""
    for group in groups_in(corpus):
        when = group.when
        if len(group.matches) < 2 * _FEWEST or when.file:
            continue
        if when.has_header or when.folder:
            yield from _rival_endings(group, corpus)
            yield from _both_ends(group, corpus)
        else:
            for patterns in _SAME_ANYWHERE:
                yield from _synonyms(group, corpus, patterns)
        if not when.annotation and 2 * sum([found.holds_tests for found in group.matches]) > len(
            group.matches
        ):
            yield from _synonyms(group, corpus, _TEST_LABELS, is_tests=True)


def _synonyms(group: Group, corpus: Corpus, patterns: str, is_tests: bool = False) -> Iterator[Split]:
    family = group.family
    used = [
        each for each in map(Label.parse, patterns.split()) if family.counts(each.side)[each.text,] >= _FEWEST
    ]
    labels = [label_in(family, (word,), side) for word, side in used] if len(used) > 1 else []
    for first, second in combinations(labels, 2):
        if forms := _forms(group, corpus, first, second):
            # `TestServer` is a helper, and `DbFixture` may be: only a class with tests has a test's label.
            tests = min(_share([found.holds_tests for found in form.classes]) for form in forms)
            belief = tests if is_tests else 0.6 if first.side == second.side == PREFIX else 1
            yield _split(group, forms, belief * _likeness(*forms) * _unpaired(*forms))


def _both_ends(group: Group, corpus: Corpus) -> Iterator[Split]:
    family = group.family
    words, last = next(iter(family.counts(SUFFIX).items()))
    first = family.counts(PREFIX)[words]
    if (
        not words
        or min(first, last) < max(_FEWEST, (first + last) / 5)
        or first + last < 0.7 * len(family.names)
    ):
        return
    # In `users/`, `UserList` and `AdminUser` share a topic, and no label.
    if words[0] not in ROLES and not group.when.base:
        return
    if forms := _forms(group, corpus, *(label_in(family, words, side) for side in (PREFIX, SUFFIX))):
        names = [words_of(found.name) for form in forms for found in form.classes]
        phrases = _share([not STOP_WORDS.isdisjoint(name) for name in names])  # `DocumentFromDb`
        belief = (0.9 if _is_role(words[0]) else 0.5) * _shared_header(*forms) * (1 - phrases)
        yield _split(group, forms, belief * _likeness(*forms))


def _rival_endings(group: Group, corpus: Corpus) -> Iterator[Split]:
    family = group.family
    counts = family.counts(SUFFIX)
    commonest = [words for words in islice(counts, 3) if words and counts[words] >= _FEWEST]
    for rival in commonest[1:]:
        usual = commonest[0]
        share = (counts[usual] + counts[rival]) / len(family.names)
        if share < 0.6 or BUILDING_BLOCKS.intersection(usual + rival):
            continue
        is_same = _mean_the_same(usual[0], rival[0], group.when.has_header)
        if is_same:
            belief = (0.7 if group.when.folder else 1) * (0.8 + 0.2 * share)
        elif share >= 0.8 and counts[rival] >= max(3, counts[usual] / 6):
            belief = share * _rivalry(usual[0], rival[0], group)
        else:
            continue
        if belief and (
            forms := _forms(group, corpus, *(label_in(family, words, SUFFIX) for words in (usual, rival)))
        ):
            belief *= 1 if is_same else _shared_header(*forms)
            yield _split(group, forms, belief * _likeness(*forms) * _unpaired(*forms))


def _mean_the_same(first: str, second: str, share_header: bool) -> bool:
    """A topic's number means something: `GetTracks` is no `GetTrack`."""
    short, full = sorted((first, second), key=len)
    if second in other_numbers(first):
        return share_header or _is_role(first) or _is_role(second)
    return are_synonyms(first, second) or abbreviates(short, full)


def _is_role(word: str) -> bool:
    """A known role, a long word for a doer such as `Aggregator`, or a role's plural such as `Routes`."""
    is_doer = len(word) > 6 and word.endswith(("er", "or"))
    return is_doer or not ROLES.isdisjoint((word, word.removesuffix("s"), word.removesuffix("s") + "r"))


def _rivalry(first: str, second: str, group: Group) -> float:
    """From 0 to 1, how likely two unrelated words are to name one role."""
    when, roles = group.when, _is_role(first) + _is_role(second)
    data = (first in _DATA_WORDS) + (second in _DATA_WORDS)
    if data == 1 or (data and not when.base):
        return 0
    if when.folder:
        return 0.5 * (roles == 2)
    # A framework's mark, such as `Injectable`, is on classes of many roles.
    if when.annotation and {first, second}.isdisjoint(words_of(when.annotation)):
        return 0
    return (0.2, 0.45, 0.7)[roles]


def _forms(group: Group, corpus: Corpus, first: Label, second: Label) -> tuple[Form, Form] | None:
    """Each label with the classes that lose if the other wins."""
    forms = []
    for label, other in ((first, second), (second, first)):
        demand, words = Demand(group.when, other, label), words_of(label.text)
        losers = {name for name in group.family.followers(words, label.side) if not demand.is_met_by(name)}
        classes = tuple(
            sorted(replaceable([each for each in group.matches if each.name in losers], label, corpus))
        )
        if len({found.name for found in classes}) < _FEWEST:
            return None
        forms.append(Form(label.text if label.side == other.side else label.pattern, classes, label))
    usual, rarer = sorted(forms, key=lambda form: -len(form.classes))
    return usual, rarer


def _likeness(usual: Form, rarer: Form) -> float:
    """The share of the rarer form's classes that are of a sort that the usual form often has."""
    sorts = Counter(map(_sort, usual.classes))
    return _share([10 * sorts[_sort(found)] >= len(usual.classes) for found in rarer.classes])


def _sort(found: Declaration) -> tuple[object, ...]:
    return found.kind, found.nested, found.holds_tests, is_test_path(found.path)


def _shared_header(usual: Form, rarer: Form) -> float:
    """The share of each form's classes with just the bases and annotations of one in the other form."""
    first, second = (list(map(_header, form.classes)) for form in (usual, rarer))
    shared = set(first) & set(second)
    return min(_share([header in shared for header in headers]) for headers in (first, second))


def _header(found: Declaration) -> tuple[frozenset[str], frozenset[str]]:
    return frozenset(bases_of(found)), frozenset(found.annotations)


def _unpaired(usual: Form, rarer: Form) -> bool:
    """`LoginRequest` beside `LoginResponse` shows two roles, and not two names for one."""
    first, second = ({words_of(found.name)[:-1] for found in form.classes} for form in (usual, rarer))
    return len(first & second) <= max(1, len(second) / 4)


def _share(facts: list[bool]) -> float:
    return sum(facts) / len(facts)


def _split(group: Group, forms: tuple[Form, Form], belief: float) -> Split:
    """`belief` is how likely the two labels are to mean the same, from 0 to 1."""
    contested = len({found.name for found in forms[1].classes})
    is_moved = len({form.label.side for form in forms if form.label}) > 1
    return Split("position" if is_moved else "label", group.when, forms, belief * log2(1 + contested))
