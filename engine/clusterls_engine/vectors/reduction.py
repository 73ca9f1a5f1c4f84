"""From the caller's points to the space in which they are clustered: distinct, centred, of modest width."""

import dataclasses
from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from clusterls_engine.vectors.components import principal_axes
from clusterls_engine.vectors.compute import in_threads
from clusterls_engine.vectors.points import Array, row_chunks, unit_rows
from clusterls_engine.vectors.scaling import column_spreads, lengths_are_noise, unit_corrections

Metric = Literal["auto", "euclidean", "cosine"]
Scaling = Literal["auto", "standard", "none"]

_SAMPLE_VALUES = 1 << 20
_LENGTH_SAMPLE = 400
_REDUCED_WIDTH = 96


@dataclasses.dataclass(frozen=True, eq=False)
class Projection:
    """Turns rows of the input into points of the space."""

    cosine: bool
    centre: Array
    divisor: Array
    axes: Array | None = None

    def __call__(self, points: Array, rows: Array) -> Array:
        width = points.shape[1] if self.axes is None else self.axes.shape[1]
        projected = np.empty((len(rows), width), np.float32)

        def fill(part: slice) -> None:
            chunk = self.scale(points, rows[part])
            projected[part] = chunk if self.axes is None else chunk @ self.axes

        in_threads(fill, row_chunks((len(rows), points.shape[1])))
        return projected

    def narrowed(self, points: Array, rows: Array, width: int) -> "Projection":
        """Onto `width` principal components of these rows, or onto all columns if there are few more."""
        shape, axes = (len(rows), points.shape[1]), None
        if 3 * shape[1] > 4 * width:
            # A fixed start keeps the space the same for every seed.
            start = np.random.default_rng(0)
            axes = principal_axes(lambda part: self.scale(points, rows[part]), shape, width, start)
        return dataclasses.replace(self, axes=axes)

    def scale(self, points: Array, rows: Array) -> Array:
        """These rows, centred and scaled, in their own columns."""
        chunk = _load(points, rows, self.cosine)
        with np.errstate(over="ignore"):
            chunk -= self.centre
            chunk /= self.divisor
        # Squares of anything larger overflow float32; such points are far outliers either way.
        return chunk.clip(-1e15, 1e15, out=chunk).astype(np.float32, copy=False)


class Space(NamedTuple):
    points: Array
    """float32, in random order, with no row repeated."""
    source: Array
    """For each of `points`, an input row that gave it."""
    row_of: Array
    """For each input row, its row in `points`."""
    projection: Projection
    unit: float
    """The length, in the input's units, of a distance of 1 between `points`."""
    standardised: bool

    def folded(self, groups: Array) -> "Space":
        """With one point for each group."""
        _, kept, group_of = np.unique(groups, return_index=True, return_inverse=True)
        return self._replace(points=self.points[kept], source=self.source[kept], row_of=group_of[self.row_of])


def reduce_points(points: Array, metric: Metric, scaling: Scaling) -> Space:
    """Fold duplicates, apply the metric and the scaling, centre, and cut very many dimensions down by PCA."""
    cosine = metric == "cosine"
    distinct, row_of = _fold_duplicates(points, lambda rows: _load(points, rows, cosine))
    # Distinct rows come in the order of their hashes, so the first of them are a random sample.
    sample = _load(points, distinct[: max(256, _SAMPLE_VALUES // points.shape[1])], cosine)
    if metric == "auto" and scaling != "standard" and lengths_are_noise(sample[:_LENGTH_SAMPLE]):
        return reduce_points(points, "cosine", scaling)

    centre = np.median(sample[:255], axis=0)
    spreads = column_spreads(np.abs(sample - centre))
    units = np.where(spreads > 0, spreads, 1) if scaling == "standard" else np.ones(len(spreads))
    if scaling == "auto" and not cosine:
        units = unit_corrections(sample[:4096], spreads)
    standardised = scaling == "standard" or bool((units != 1).any())
    widest = float((spreads / units).max()) or 1.0
    projection = Projection(cosine, centre, (widest * units).astype(sample.dtype)).narrowed(
        points, distinct, _REDUCED_WIDTH
    )
    return Space(projection(points, distinct), distinct, row_of, projection, widest, standardised)


def _load(points: Array, rows: Array, cosine: bool) -> Array:
    precise = np.float32 if points.dtype in (np.float16, np.float32) else np.float64
    chunk = points[rows].astype(precise, copy=False)
    return unit_rows(chunk) if cosine else chunk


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
