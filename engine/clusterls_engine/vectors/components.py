"""Principal components, found by subspace iteration without holding all the points at once."""

import functools
from collections.abc import Callable

import numpy as np

from clusterls_engine.vectors.compute import in_threads
from clusterls_engine.vectors.points import Array, row_chunks

_PARTS = 8
_TWO_PASSES_UP_TO = 2048


def principal_axes(
    load: Callable[[slice], Array], shape: tuple[int, ...], count: int, rng: np.random.Generator
) -> Array:
    """Up to `count` orthonormal columns along which centred float32 rows vary most, the strongest first.

    `load` gives any run of the rows of a matrix of this `shape`. All rows take part: axes fitted to a sample
    would spread the sample's own rows wider than the rest.
    """
    chunks = row_chunks(shape)

    def pull(axes: Array, part: int) -> Array:
        total = np.zeros(axes.shape, np.float32)
        for rows in map(load, chunks[part::_PARTS]):
            # Each row counts as if of unit length, so that a far outlier cannot take over.
            squares = np.einsum("ij,ij->i", rows, rows)[:, None]
            total += rows.T @ (rows @ axes / np.maximum(squares, 1e-30))
        return total

    axes = rng.standard_normal((shape[1], min(count, shape[1])), dtype=np.float32)
    for _ in range(2 if shape[1] <= _TWO_PASSES_UP_TO else 1):
        axes = _orthonormal(
            sum(in_threads(functools.partial(pull, axes), range(_PARTS)), np.zeros(axes.shape))
        )
    return axes


def _orthonormal(tall: Array) -> Array:
    """A basis for the columns, through their small Gram matrix, which is much faster than QR."""
    strengths, rotation = np.linalg.eigh(tall.T @ tall)
    kept = np.flatnonzero(strengths > strengths[-1] * 1e-13)[::-1]
    if not len(kept):
        return np.eye(len(tall), 1, dtype=np.float32)
    basis: Array = tall @ (rotation[:, kept] / np.sqrt(strengths[kept]))
    return basis.astype(np.float32)
