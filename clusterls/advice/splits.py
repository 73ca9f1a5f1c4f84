"""The project's splits, most worth settling first."""

from msgspec import structs

from clusterls.advice.conventions import Within, inside
from clusterls.advice.memory import once_per_corpus
from clusterls.advice.spelling_splits import spelling_splits
from clusterls.advice.split import Split
from clusterls.config import Settings
from clusterls.corpus import Corpus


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
    return sorted(spelling_splits(corpus), key=lambda split: (-split.weight, split.sentence))


def _is_settled(split: Split, settings: Settings) -> bool:
    return any(form.text in settings.preferred_spellings for form in split.forms)
