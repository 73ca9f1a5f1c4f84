"""Keeping a result for as long as the corpus that it describes."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

from clusterls.corpus import Corpus

T = TypeVar("T")


def once_per_corpus(compute: Callable[[Corpus], T]) -> Callable[[Corpus], T]:
    """A corpus never changes. Two threads may both compute the result, and get equal ones."""
    results: WeakKeyDictionary[Corpus, T] = WeakKeyDictionary()

    @wraps(compute)
    def remembered(corpus: Corpus) -> T:
        if corpus not in results:
            results[corpus] = compute(corpus)
        return results[corpus]

    return remembered
