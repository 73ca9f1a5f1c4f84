"""Putting a label on a name, in the style of the names that have it."""

from collections.abc import Sequence
from string import digits

from clusterls.corpus.family import SUFFIX
from clusterls.corpus.traits import words_of
from clusterls_engine.names.words import word_spans


def with_label(name: str, label: str, side: int, *, replaced: int = 0, models: Sequence[str] = ()) -> str:
    """`name` with `label` at one side, in place of the `replaced` words there.

    Words of the label that the name then has are not repeated: `GiftData` and `DataCoordinator` give
    `GiftDataCoordinator`. `models` are names with the label, which show how it is joined.
    """
    spans, words, wanted = word_spans(name), words_of(name)[::side], words_of(label)[::side]
    remaining = iter(wanted)
    while replaced < len(words) and words[replaced] in remaining:
        replaced += 1
    if replaced:
        start, end = (spans[-replaced], spans[-1]) if side == SUFFIX else (spans[0], spans[replaced - 1])
        return name[: start[0]] + label + name[end[1] :]
    joined = f"_{label}" if side == SUFFIX else f"{label}_"
    is_snake = 2 * sum(joined in model for model in models) > len(models) or (name + label).islower()
    joint = "_" if is_snake else ""
    if side != SUFFIX:
        bare = name.lstrip("_")
        return name.removesuffix(bare) + label + joint + (bare if joint else bare[:1].upper() + bare[1:])
    # Whether the family writes `FooTest2` more often than `Foo2Test`.
    digits_last = sum(model[-1].isdigit() - model.removesuffix(label)[-1:].isdigit() / 2 for model in models)
    stem = name.rstrip(digits) if digits_last > len(models) / 4 else name
    return stem.rstrip(joint) + joint + label + name.removeprefix(stem)
