"""The project's splits, most worth settling first."""

from math import log2

from msgspec import structs

from clusterls.advice.conventions import Within, inside
from clusterls.advice.label_splits import label_splits
from clusterls.advice.memory import once_per_corpus
from clusterls.advice.spelling_splits import spelling_splits
from clusterls.advice.split import Form, Split
from clusterls.config import Settings
from clusterls.corpus import Corpus
from clusterls.corpus.declared import demands_on
from clusterls.scoring.candidates import Context
from clusterls.scoring.vetoes import is_old_migration

_LEAST = 1
"""The least weight: that of three names whose label is as likely as not to mean the same as another."""


def splits_of(corpus: Corpus, settings: Settings | None = None, within: Within | None = None) -> list[Split]:
    """Those that `settings` have not settled. With `within`, those that have both forms there."""
    splits = [split for split in _ranked(corpus) if not (settings and _is_settled(split, corpus, settings))]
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
    """No label or class loses in one split and takes part in another, so all can be settled together."""
    kept = [split for split in spelling_splits(corpus) if _is_worth_settling(split, corpus)]
    winners: set[object] = set()
    losers: set[object] = set()
    # The commonest label chooses first, so that `…Test` and `…Tests` both give way to `Test…`.
    for split in sorted(
        [each for each in label_splits(corpus) if _is_worth_settling(each, corpus)], key=_widest_first
    ):
        winning, losing = map(_claims, split.forms)
        if losers.isdisjoint(winning | losing) and winners.isdisjoint(losing):
            winners |= winning
            losers |= losing
            kept.append(split)
    return sorted(kept, key=lambda split: (-split.weight, split.sentence, repr(split.when)))


def _is_worth_settling(split: Split, corpus: Corpus) -> bool:
    """A migration that has run keeps its name, so a form that only migrations have is no choice."""
    context = Context(corpus, Settings())
    return split.weight >= _LEAST and all(
        any(not is_old_migration(found, context) for found in form.classes) for form in split.forms
    )


def _claims(form: Form) -> set[object]:
    assert form.label
    return {form.label.pattern, *((form.label.side, found) for found in form.classes)}


def _widest_first(split: Split) -> tuple[float, int, str]:
    """Of two groups that show the same split, the one with the plainer description wins a tie."""
    reach = split.weight * log2(2 + len(split.forms[0].classes))
    return -reach, len(split.sentence), f"{split.sentence} {split.when}"


def _is_settled(split: Split, corpus: Corpus, settings: Settings) -> bool:
    """Whether the settings replace either form, or declare a label for all the classes of one."""
    return any(_is_ruled_on(form, corpus, settings) for form in split.forms)


def _is_ruled_on(form: Form, corpus: Corpus, settings: Settings) -> bool:
    if not (label := form.label):
        return form.text in settings.preferred_spellings
    return label.pattern in settings.preferred_labels or all(
        any(
            each.label.excludes(label) and not each.instead_of for each in demands_on(found, corpus, settings)
        )
        for found in form.classes
    )
