"""Arrays of points: what is accepted, and the distances between rows."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Seed = int | np.random.Generator | np.random.RandomState | None

_CHUNK_VALUES = 1 << 18
_LEAST_ROWS = 128


def row_chunks(shape: tuple[int, ...]) -> list[slice]:
    """Runs of rows small enough that temporary copies are cheap, and large enough for matrix products."""
    step = max(_LEAST_ROWS, _CHUNK_VALUES // shape[1])
    return [slice(start, start + step) for start in range(0, shape[0], step)]


def unit_rows(rows: Array) -> Array:
    """Scale each row to length 1, in place. Rows of zeros have no direction and stay as they are."""
    tiny = np.finfo(rows.dtype).tiny
    rows /= np.maximum(np.abs(rows).max(axis=1, keepdims=True), tiny)
    rows /= np.maximum(np.sqrt(np.einsum("ij,ij->i", rows, rows)), tiny)[:, None]
    return rows


def first_non_finite(matrix: Array) -> tuple[int, int] | None:
    """The row and column of the first NaN or infinity."""
    if matrix.dtype.kind == "f":
        for rows in row_chunks(matrix.shape):
            finite = np.isfinite(matrix[rows])
            if not finite.all():
                row, column = np.argwhere(~finite)[0]
                return rows.start + int(row), int(column)
    return None


def as_points(points: ArrayLike) -> Array:
    """`points` as a non-empty matrix of finite numbers, not copied if it is one already.

    The messages hold the phrases that scikit-learn's checks look for.
    """
    if hasattr(points, "toarray"):
        raise TypeError("sparse input is not supported; pass points.toarray()")
    matrix = np.asarray(points)
    if matrix.dtype.kind == "O":
        matrix = matrix.astype(np.float64)
    if matrix.dtype.kind not in "biuf":
        advice = ". Complex data not supported" * (matrix.dtype.kind == "c")
        raise ValueError(f"points must be real numbers, not {matrix.dtype}{advice}")
    if matrix.ndim != 2 or not len(matrix):
        raise ValueError(f"Reshape your data: the shape must be (rows, dimensions), not {matrix.shape}")
    if not matrix.size:
        raise ValueError(f"points have 0 feature(s) (shape={matrix.shape}) while a minimum of 1 is required.")
    if place := first_non_finite(matrix):
        raise ValueError(f"points[{place[0]}, {place[1]}] is NaN or infinite")
    return matrix


def squared_distances(first: ArrayLike, second: ArrayLike) -> Array:
    """The squared Euclidean distance from each row of `first` to each row of `second`.

    Integers give exact results: int64 where that cannot overflow, and Python integers beyond.
    """
    left, right = as_points(first), as_points(second)
    if left.shape[1] != right.shape[1]:
        raise ValueError(f"the points have {left.shape[1]} and {right.shape[1]} dimensions")
    if "f" in (left.dtype.kind, right.dtype.kind):
        # Near the origin, subtracting the dot product from the norms loses few digits.
        origin = left.mean(axis=0, dtype=np.float64)
        left, right = left - origin, right - origin
    else:
        largest = max(abs(int(extreme)) for side in (left, right) for extreme in (side.min(), side.max()))
        exact = np.int64 if left.shape[1] * (2 * largest) ** 2 < 2**63 else object
        left, right = left.astype(exact), right.astype(exact)
    norms = (left * left).sum(axis=1)[:, None] + (right * right).sum(axis=1)
    distances: Array = np.maximum(norms - 2 * (left @ right.T), 0)
    return distances
