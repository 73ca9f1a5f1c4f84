"""Existing classes that may already do the job of a new one."""

from collections.abc import Iterable, Sequence
from math import log

from clusterls.corpus import Corpus
from clusterls.corpus.traits import is_test_path, words_of
from clusterls.lexicon.forms import other_numbers
from clusterls.lexicon.words import stems_of
from clusterls.model import Declaration
from clusterls.paths import folder_of
from clusterls_engine.names.labels import STOP_WORDS

_MOST = 5
_LEAST_SHARED = 0.55
"""Of the stem's words, by weight. So one word of two is enough only if it is the rarer."""


def similar_classes(draft: Declaration, names: Sequence[str], corpus: Corpus) -> list[Declaration]:
    """Those that share the stem's rarer words, in any order and form. `names` are the draft's likely ones."""
    vocabulary = corpus.vocabulary(draft)
    postings, size = vocabulary.by("word"), len(vocabulary.declarations)
    stem = sorted(set(words_of(draft.name)) - STOP_WORDS) or words_of(draft.name)
    forms = {word: _forms(word, postings) for word in stem}
    holders = {word: {found for form in forms[word] for found in postings[form]} for word in stem}
    # A word that no class has would outweigh all the others, so every word counts as used a few times.
    weights = {word: log(2 + size / (5 + len(holders[word]))) for word in stem}
    expected = set(words_of(names[0]) if names else ()).union(*forms.values())
    scores = {}
    for found in set().union(*holders.values()):
        shared = sum([weights[word] for word in stem if found in holders[word]]) / sum(weights.values())
        is_comparable = not found.foreign and is_test_path(found.path) == is_test_path(draft.path)
        is_peer = bool(names) and words_of(found.name)[-1:] == words_of(names[0])[-1:]
        if is_comparable and shared + 0.15 * is_peer >= _LEAST_SHARED:
            others = len(set(words_of(found.name)) - expected)
            is_near = folder_of(found.path) == folder_of(draft.path)
            bonus = 0.25 * is_peer + 0.1 * is_near - 0.1 * found.nested + (found.name in names[:1])
            scores[found] = shared + bonus - 0.12 * others
    best = sorted(scores, key=lambda found: (-scores[found], found))
    return [found for found in best[:_MOST] if scores[found] > max(scores[best[0]] - 1.5, 0.4)]


def _forms(word: str, known: Iterable[str]) -> set[str]:
    """Those of the `known` words with the same root: `export`, `exports`, `exporter`."""
    roots = _roots(word)
    return {other for other in known if other[:3] == word[:3] and not roots.isdisjoint(_roots(other))}


def _roots(word: str) -> set[str]:
    return {word, *other_numbers(word), *(root for root in stems_of(word, 1) if root[:3] == word[:3])}
