"""Advice that needs a model of meaning: labels that are synonyms, and classes that mean the same."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clusterls.corpus.traits import is_test_path, words_of
from clusterls.lexicon.forms import other_numbers
from clusterls.lexicon.words import stems_of
from clusterls.model import Declaration
from clusterls_engine.clustering import Clustering

Embed = Callable[[list[str]], NDArray[Any]]
"""One vector of unit length for each text."""

_LEAST_USES = 3
_MOST_LABELS = 1000
_SYNONYM = 0.5
_TWINS = 0.78
_SAME_MEANING = 0.6
_BEHIND_THE_BEST = 0.06
_MOST_CLASSES = 3
# Cosines are measured from the mean of all labels. These keep that mean steady where a project has few.
_USUAL_LABELS = (
    "service error model view request handler type test config factory event item list manager provider "
    "context result client builder node state helper data filter key task file user page command"
)


def synonyms(classes: Iterable[Declaration], embed: Embed) -> list[dict[str, list[str]]]:
    """Sets of last words that mean much the same, the closest first. Each word comes with its names."""
    own, files = _own(classes), defaultdict(set)
    for found in own:
        files["".join(words_of(found.name)[-1:])].add(found.path)
    names = sorted({found.name for found in own})
    labelled, together = defaultdict(list), set[frozenset[str]]()
    for name in names:
        words = words_of(name)
        together.update(map(frozenset, combinations(words, 2)))
        if len(words) > 1 and words[-1].isalpha():
            labelled[words[-1]].append(name)
    labels = [word for word in labelled if len(labelled[word]) >= _LEAST_USES]
    # `Files` beside `File` is a collection of them, and no word of its own.
    labels = [word for word in labels if word[-1] != "s" or word[:-1] not in labels]
    labels = sorted(labels, key=lambda word: -len(labelled[word]))[:_MOST_LABELS]
    vectors = embed([*labels, *_USUAL_LABELS.split()])
    vectors = (vectors - vectors.mean(axis=0))[: len(labels)]
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    cosines = np.triu(vectors @ vectors.T, 1)

    def differ(first: str, second: str) -> bool:
        """The project tells them apart if it writes `TableRow`, or often both `XRequest` and `XResponse`."""
        ours, theirs = ({tuple(words_of(name)[:-1]) for name in labelled[word]} for word in (first, second))
        contrasted = 3 * len(ours & theirs) >= min(len(ours), len(theirs))
        # Parts of one thing, such as a table and its columns, are declared side by side.
        side_by_side = 4 * len(files[first] & files[second]) >= min(len(files[first]), len(files[second]))
        # The model overrates words that share letters: `Tag` and `Tagline`, `Importer` and `Exporter`.
        shared_letters = first[:3] == second[:3] or first[-3:] == second[-3:]
        overrated = shared_letters and vectors[labels.index(first)] @ vectors[labels.index(second)] < _TWINS
        one_word = _forms(first) & _forms(second)
        return bool(
            contrasted or side_by_side or overrated or one_word or frozenset((first, second)) in together
        )

    sets: Clustering[str] = Clustering()
    for row, column in sorted(
        np.argwhere(cosines > _SYNONYM).tolist(), key=lambda at: -cosines[at[0], at[1]]
    ):
        first, second = labels[row], labels[column]
        old, new = (second, first) if second in sets else (first, second)
        others = sets.cluster_of(old) if old in sets else (old,)
        if new not in sets and not any(differ(new, other) for other in others):
            if old not in sets:
                sets.add(old)
            sets.add_beside(new, old)
    return [{word: labelled[word] for word in sorted(words, key=labels.index)} for words in sets]


def same_meaning(
    stem: str, classes: Iterable[Declaration], listed: Collection[str], embed: Embed
) -> list[Declaration]:
    """The classes whose names are closest in meaning to `stem`, apart from those `listed` already."""
    named = {found.name: found for found in sorted(_own(classes), reverse=True)}
    vectors = embed([" ".join(words_of(name)) for name in (stem, *named)])
    cosines = dict(zip(named, (vectors[1:] @ vectors[0]).tolist(), strict=True))
    closest = sorted(cosines.keys() - listed, key=lambda name: (-cosines[name], name))[:_MOST_CLASSES]
    return [
        named[name]
        for name in closest
        if cosines[name] >= max(_SAME_MEANING, cosines[closest[0]] - _BEHIND_THE_BEST)
    ]


def _own(classes: Iterable[Declaration]) -> list[Declaration]:
    return [found for found in classes if not found.foreign and not is_test_path(found.path)]


def _forms(word: str) -> set[str]:
    return {word, *other_numbers(word), *stems_of(word)}
