"""Turning measurements and documents into the non-negative integers that a Hilbert curve passes through."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from clusterls_engine.vectors.points import Array, Seed, as_points

MAX_BITS = 32
_WORD = re.compile(r"\w+")


@dataclass(frozen=True, eq=False)
class Quantiser:
    """Maps each dimension to an integer of `bits` bits: `round((value - shift) * scale)`, clipped."""

    shift: Array
    scale: Array
    bits: int

    def __post_init__(self) -> None:
        if not 1 <= self.bits <= MAX_BITS:
            raise ValueError(f"bits must be from 1 to {MAX_BITS}, not {self.bits}")

    @classmethod
    def from_ranges(
        cls, low: ArrayLike, high: ArrayLike, bits: int, *, weights: ArrayLike = 1, shared_scale: bool = True
    ) -> "Quantiser":
        """Fit the ranges `low` to `high` into `bits` bits.

        A shared scale keeps the proportions of distances. Without it, each range is first stretched to the
        same width. `weights` then multiply the dimensions, and the widest one fills the bits.
        """
        shift = np.asarray(low, dtype=np.float64)
        spans = np.asarray(high, dtype=np.float64) - shift
        scale = np.broadcast_to(weights, spans.shape).astype(np.float64)
        if not (np.isfinite(spans).all() and (spans >= 0).all()):
            raise ValueError("each range must be finite, with low no greater than high")
        if not (np.isfinite(scale).all() and (scale >= 0).all()):
            raise ValueError("weights must be finite and not negative")
        if not shared_scale:
            scale /= np.where(spans > 0, spans, 1)
        return cls(shift, scale * (2.0**bits - 1) / ((spans * scale).max() or 1), bits)

    @classmethod
    def fit(
        cls, points: ArrayLike, bits: int, *, weights: ArrayLike = 1, shared_scale: bool = True
    ) -> "Quantiser":
        """`from_ranges` for the ranges that `points` cover."""
        matrix = as_points(points)
        return cls.from_ranges(
            matrix.min(axis=0), matrix.max(axis=0), bits, weights=weights, shared_scale=shared_scale
        )

    def transform(self, points: ArrayLike) -> Array:
        top = 2**self.bits - 1
        scaled: Array = as_points(points) - self.shift
        scaled *= self.scale
        return np.rint(scaled.clip(0, top, out=scaled), out=scaled).astype(np.min_scalar_type(top))


def bag_of_words(documents: Iterable[Iterable[str]], random_state: Seed = 0) -> tuple[Array, list[str]]:
    """A row for each document's words, and the sorted vocabulary that names the columns.

    A document is its words, or a text, which is split into words in lower case.
    A present word is 1 and an absent word is 0 or 2 at random, so that two documents are not close merely
    because both lack the same words.
    """
    if isinstance(documents, str):
        raise TypeError("documents must be a list of texts, not one string")
    bags = [set(_WORD.findall(each.lower()) if isinstance(each, str) else each) for each in documents]
    vocabulary = sorted(set().union(*bags))
    column_of = {word: column for column, word in enumerate(vocabulary)}
    rows = 2 * np.random.default_rng(random_state).integers(2, size=(len(bags), len(vocabulary)), dtype="u1")
    for row, bag in zip(rows, bags, strict=True):
        row[[column_of[word] for word in bag]] = 1
    return rows, vocabulary
