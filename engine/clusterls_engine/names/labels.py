"""The words that a cluster's members share."""

from collections import Counter
from collections.abc import Container, Iterable
from itertools import chain

from clusterls_engine.names.words import split_words

STOP_WORDS = frozenset(
    "a an and are as at be but by for from has if in into is it its no not of on or that the then this to "  # noqa: SIM905
    "was when with without".split()
)


def is_stop_word(word: str) -> bool:
    return word in STOP_WORDS or (len(word) == 1 and word.isascii())


def typical_words(names: Iterable[str], chosen: Iterable[str] | None = None) -> set[str]:
    """In lower case, the `chosen` words or else those in two or more distinct names, less stop words."""
    if chosen is not None:
        return set(map(str.lower, chosen))
    counts = Counter(chain.from_iterable(set(map(str.lower, split_words(name))) for name in set(names)))
    return {word for word, count in counts.items() if count > 1 and not is_stop_word(word)}


def count_labels(members: Iterable[str], typical: Container[str] | None = None) -> list[tuple[str, int]]:
    """A cluster's labels with their counts, most frequent first and then alphabetically."""
    names = set(members)
    if typical is None:
        typical = typical_words(names)
    counts: dict[str, int] = {}
    for word in map(str.lower, split_words(" ".join(names))):
        counts[word] = counts.get(word, 0) + 1
    least = 2 if len(names) > 1 else 1
    labels = [(word, count) for word, count in counts.items() if count >= least and word in typical]
    return sorted(labels, key=lambda pair: (-pair[1], pair[0]))


def recommend_labels(members: Iterable[str], typical: Container[str] | None = None) -> list[str]:
    """A cluster's labels: `FooBar, FooOk, FooPen` gives `["foo"]`.

    `typical` holds the lower-case words that may be labels, usually `typical_words` of the whole
    project. Without it, the members stand for the project.
    """
    return [word for word, _ in count_labels(members, typical)]
