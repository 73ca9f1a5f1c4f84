"""From the caller's points to the space in which they are clustered: distinct, centred, of modest width."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from clusterls_engine.vectors.components import principal_axes
from clusterls_engine.vectors.compute import in_threads
from clusterls_engine.vectors.points import Array, row_chunks

Metric = Literal["euclidean", "cosine"]
Scaling = Literal["auto", "standard", "none"]

_SAMPLE_VALUES = 1 << 20
_MIXED_UNITS_RATIO = 10
_WIDEST_KEPT = 128
_REDUCED_WIDTH = 96


class Space(NamedTuple):
    points: Array
    """float32, with no row repeated."""
    row_of: Array
    """For each input row, its row in `points`."""
    unit: float
    """The length, in the input's units, of a distance of 1 between `points`."""
    standardised: bool


def reduce_points(points: Array, metric: Metric, scaling: Scaling, rng: np.random.Generator) -> Space:
    """Fold duplicates, apply the metric and the scaling, centre, and cut very many dimensions down by PCA."""
    precise = np.float32 if points.dtype in (np.float16, np.float32) else np.float64

    def load(rows: Array) -> Array:
        chunk = points[rows].astype(precise, copy=False)
        return _to_unit_length(chunk) if metric == "cosine" else chunk

    distinct, row_of = _fold_duplicates(points, load)
    # Distinct rows come in the order of their hashes, so the first of them are a random sample.
    sample = load(distinct[: max(256, _SAMPLE_VALUES // points.shape[1])])
    centre = np.median(sample[:255], axis=0)
    spreads = _spreads(np.abs(sample - centre))
    standardised = scaling == "standard" or (
        scaling == "auto" and metric == "euclidean" and _has_mixed_units(sample, spreads)
    )
    unit = float(spreads.max()) or 1.0
    divisor = (np.where(spreads > 0, spreads, 1) if standardised else np.array(unit)).astype(precise)

    def normalise(rows: slice) -> Array:
        chunk = load(distinct[rows])
        chunk -= centre
        with np.errstate(over="ignore"):
            chunk /= divisor
        # Squares of anything larger overflow float32; such points are far outliers either way.
        return chunk.clip(-1e15, 1e15, out=chunk).astype(np.float32, copy=False)

    shape = len(distinct), points.shape[1]
    axes = principal_axes(normalise, shape, _REDUCED_WIDTH, rng) if shape[1] > _WIDEST_KEPT else None
    reduced = np.empty(shape if axes is None else (shape[0], axes.shape[1]), np.float32)

    def fill(rows: slice) -> None:
        reduced[rows] = normalise(rows) if axes is None else normalise(rows) @ axes

    in_threads(fill, row_chunks(shape))
    return Space(reduced, row_of, 1.0 if standardised else unit, standardised)


def _spreads(deviations: Array) -> Array:
    """Each column's mean deviation, with the largest 1% capped so that a wild value cannot set the scale."""
    rank = len(deviations) - 1 - max(len(deviations) // 100, len(deviations) > 20)
    caps = np.partition(deviations, rank, axis=0)[rank]
    capped = np.minimum(deviations, np.where(caps > 0, caps, np.inf))
    spreads: Array = (capped / len(deviations)).sum(axis=0, dtype=np.float64)
    return spreads


def _to_unit_length(rows: Array) -> Array:
    """Rows of zeros have no direction and stay as they are."""
    tiny = np.finfo(rows.dtype).tiny
    rows /= np.maximum(np.abs(rows).max(axis=1, keepdims=True), tiny)
    rows /= np.maximum(np.sqrt(np.einsum("ij,ij->i", rows, rows)), tiny)[:, None]
    return rows


def _has_mixed_units(sample: Array, spreads: Array) -> bool:
    """Whether one column dwarfs the typical one, and the columns' ranges have no value in common.

    The second test spares pixels, counts and principal components, whose spreads differ for a reason.
    """
    varying = spreads > 0
    if not varying.any() or spreads.max() < _MIXED_UNITS_RATIO * np.quantile(
        spreads[varying], 0.5, method="lower"
    ):
        return False
    return bool(sample.min(axis=0)[varying].max() > sample.max(axis=0)[varying].min())


def _fold_duplicates(points: Array, load: Callable[[Array], Array]) -> tuple[Array, Array]:
    """One row number for each distinct row, and each row's place among those.

    They are ordered by a hash of their values, which makes the result independent of the order of the input.
    """
    multipliers = np.random.default_rng(0).integers(2**63, size=points.shape[1], dtype=np.uint64) * 2 + 1
    everything = np.arange(len(points))

    def hash_rows(rows: slice) -> Array:
        # Going through float32 gives the same numbers the same order, however they were stored.
        with np.errstate(over="ignore"):
            words = np.add(load(everything[rows]), 0, dtype=np.float32, order="C").view(np.uint32)
        hashes: Array = np.einsum("ij,j->i", words, multipliers)
        return hashes

    _, ranks, counts = np.unique(
        np.concatenate(in_threads(hash_rows, row_chunks(points.shape))),
        return_inverse=True,
        return_counts=True,
    )
    # Equal hashes only suggest equal rows. Adding 0 turns -0.0 into 0.0.
    suspects = np.flatnonzero(counts[ranks] > 1)
    values = np.ascontiguousarray(load(suspects))
    values += 0
    variants = np.zeros(len(points), np.int64)
    variants[suspects] = np.unique(
        values.view(f"V{values.itemsize * points.shape[1]}")[:, 0], return_inverse=True
    )[1]
    _, distinct, row_of = np.unique(ranks * len(points) + variants, return_index=True, return_inverse=True)
    return distinct, row_of
