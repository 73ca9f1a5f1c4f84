"""The project's splits, most worth settling first."""

from itertools import chain

from msgspec import structs

from clusterls.advice.conventions import Within, inside
from clusterls.advice.label_splits import label_splits
from clusterls.advice.memory import once_per_corpus
from clusterls.advice.spelling_splits import spelling_splits
from clusterls.advice.split import Split
from clusterls.config import Settings
from clusterls.corpus import Corpus

_LEAST = 0.6


def splits_of(corpus: Corpus, settings: Settings | None = None, within: Within | None = None) -> list[Split]:
    """Those that `settings` have not settled. With `within`, those that have both forms there."""
    splits = [split for split in _ranked(corpus) if not (settings and _is_settled(split, settings))]
    if within is None:
        return splits
    parts = []
    for split in splits:
        first, second = (structs.replace(form, classes=inside(form.classes, within)) for form in split.forms)
        if first.classes and second.classes:
            parts.append(structs.replace(split, forms=(first, second)))
    return parts


@once_per_corpus
def _ranked(corpus: Corpus) -> list[Split]:
    """No two share a label, or one end of a class's name, so any of them can be settled together."""
    found = [
        split for split in chain(spelling_splits(corpus), label_splits(corpus)) if split.weight >= _LEAST
    ]
    kept: list[Split] = []
    taken: set[object] = set()
    for split in sorted(found, key=_best_first):
        labels = [(form.label, form.classes) for form in split.forms if form.label]
        claims = {(label.side, each) for label, classes in labels for each in (label, *classes)}
        if taken.isdisjoint(claims):
            taken |= claims
            kept.append(split)
    return kept


def _best_first(split: Split) -> tuple[float, int, int, str]:
    size = sum([len(form.classes) for form in split.forms])
    return -split.weight, -size, len(split.sentence), f"{split.sentence} {split.when}"


def _is_settled(split: Split, settings: Settings) -> bool:
    return any(
        form.label.pattern in settings.preferred_labels
        if form.label
        else form.text in settings.preferred_spellings
        for form in split.forms
    )
