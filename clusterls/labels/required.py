"""Changing a name so that it has the labels that the settings ask for."""

from collections.abc import Sequence

from clusterls.corpus.declared import Demand, Label
from clusterls.corpus.family import PREFIX, SUFFIX, edge_of
from clusterls.corpus.traits import words_of
from clusterls.labels.naming import with_label
from clusterls.labels.roles import are_synonyms
from clusterls.lexicon.forms import is_variant
from clusterls_engine.names.words import word_spans

_EITHER_END = ("abstract", "base", "fake", "mock", "stub", "dummy")
"""These mean the same first and last. Most words do not: a `UserList` is no `ListUser`."""
_RIVAL_ROLES = frozenset(
    """command controller dao endpoint gateway handler helper job listener manager presenter processor
    provider repo repository resolver router service task worker""".split()  # noqa: SIM905
)
"""One takes the place of another. A role such as `Settings` is as often a topic: `SettingsController`."""


def conforming(name: str, demands: Sequence[Demand]) -> str:
    """Where one demand undoes another, the earlier holds."""
    for demand in reversed(demands):
        if not demand.is_met_by(name):
            name = (
                _swapped(name, demand.instead_of, demand.label)
                if demand.instead_of
                else labelled(name, demand.label)
            )
    return name


def labelled(name: str, label: Label) -> str:
    """`PurgeStars`, `PurgeStarsJob` and `PurgeStarsTaks` all give `PurgeStarsTask`."""
    words, wanted, side = words_of(name), words_of(label.text), label.side
    if len(words) < 2 or label.text.strip("_") != label.text:
        return _with(name, label)
    for count in range(1, len(words)):
        if "".join(edge_of(words, side * count)) == "".join(wanted):
            return _with(name, label, count)
    if edge_of(words, -side) == wanted and (wanted[0] in _EITHER_END or are_synonyms(wanted[0], "test")):
        return _swapped(name, Label(label.text, -side), label)
    (own,), (asked,) = edge_of(words, side), edge_of(wanted, side)
    is_rival = side == SUFFIX and {own, asked} <= _RIVAL_ROLES
    is_attempt = own != asked and len(asked) > 1 and (is_variant(own, asked) or sorted(own) == sorted(asked))
    return _with(name, label, int(is_rival or is_attempt or (own != asked and are_synonyms(own, asked))))


def _swapped(name: str, old: Label, new: Label) -> str:
    count = len(words_of(old.text))
    if old.side == new.side:
        return _cased_like(name, _with(name, new, count))
    spans = word_spans(name)
    if old.side == PREFIX:
        rest = name[: spans[0][0]] + name[spans[count - 1][1] :].lstrip("_")
    else:
        rest = name[: spans[-count][0]].rstrip("_") + name[spans[-1][1] :]
    return _cased_like(name, rest if new.is_on(rest) else _with(rest, new))


def _cased_like(old: str, new: str) -> str:
    """In Go, the case of the first letter says whether a type is exported."""
    if old[0].islower() and new[:2].isupper():
        return new[: word_spans(new)[0][1]].lower() + new[word_spans(new)[0][1] :]
    return (new[0].lower() if old[0].islower() else new[0].upper()) + new[1:]


def _with(name: str, label: Label, replaced: int = 0) -> str:
    """A label with its own underscore, `_t` or `Test_`, is joined as it is."""
    if not replaced and label.text.strip("_") != label.text:
        return name + label.text if label.side == SUFFIX else label.text + name
    return with_label(name, label.text, label.side, replaced=replaced)
