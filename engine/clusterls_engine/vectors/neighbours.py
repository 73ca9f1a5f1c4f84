"""Nearest neighbours, from windows along Hilbert curves."""

import itertools
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from clusterls_engine.vectors.compute import in_threads, kernel, one_blas_thread, spans
from clusterls_engine.vectors.curves import curve_orders
from clusterls_engine.vectors.points import Array, Seed, as_points
from clusterls_engine.vectors.progress import Progress, no_progress

_WINDOW = 128
_EXACT_UP_TO = 2048
# In few dimensions, neighbours are so close, next to the width of a window, that float32 products lose them.
_DOUBLE_PRECISION_UP_TO = 16


class Neighbours(NamedTuple):
    """One row a point, nearest first. A point is not its own neighbour."""

    indices: Array
    distances: Array


def nearest_neighbours(points: ArrayLike, k: int, *, curves: int = 8, random_state: Seed = 0) -> Neighbours:
    """Each point's `k` nearest others by Euclidean distance: exact up to 2,048 points, then approximate."""
    matrix = as_points(points)
    if not 1 <= k < len(matrix):
        raise ValueError(f"k must be at least 1 and less than the number of points, {len(matrix)}")
    if curves < 1:
        raise ValueError("curves must be at least 1")
    centred = matrix - np.median(matrix.astype(np.float64), axis=0)
    unit = float(np.abs(centred).max()) or 1.0
    scaled = np.ascontiguousarray(centred / unit, dtype=np.float32)
    rng = np.random.default_rng(random_state)
    with one_blas_thread():
        found = search_curves(scaled, curve_orders(scaled, curves, rng), k, rng)
    return Neighbours(found.indices, found.distances.astype(np.float64) * unit)


def search_curves(
    points: Array, orders: list[Array], k: int, rng: np.random.Generator, progress: Progress = no_progress
) -> Neighbours:
    """Compare all pairs in each window of each curve, then each point with its neighbours' neighbours."""
    count = len(points)
    indices = np.full((count, k), -1, np.int32)
    squares = np.full((count, k), np.inf, np.float32)
    window_count = 1 if count <= _EXACT_UP_TO else max(1, count // max(_WINDOW, 2 * k))
    edges = np.linspace(0, count, window_count + 1).astype(int)
    precision = np.float64 if points.shape[1] <= _DOUBLE_PRECISION_UP_TO else np.float32

    def search(windows: list[Array]) -> None:
        for rows in windows:
            block = points.take(rows, axis=0).astype(precision, copy=False)
            block -= block[len(block) // 2].copy()
            products = block @ block.T
            norms = products.diagonal().copy()
            _keep_nearest(rows, products, norms, np.empty_like(norms), np.empty_like(rows), indices, squares)

    searched = orders if window_count > 1 else orders[:1]
    for done, order in enumerate(searched):
        progress("Finding neighbours", done, len(searched) + 1)
        rolled = np.roll(order, rng.integers(count))
        windows = [rolled[start:stop] for start, stop in itertools.pairwise(edges)]
        in_threads(search, [windows[start:stop] for start, stop in spans(window_count)])

    progress("Finding neighbours", len(searched), len(searched) + 1)
    if window_count > 1:
        known = indices.copy()
        in_threads(
            lambda rows: _try_shared_neighbours(
                points,
                rows,
                known,
                np.zeros(count, np.uint8),
                np.empty(k * k + 1, np.int32),
                indices,
                squares,
            ),
            [orders[0][start:stop] for start, stop in spans(count)],
        )
    return Neighbours(indices, np.sqrt(squares.clip(0, out=squares), out=squares))


@kernel
def _offer(indices: Array, squares: Array, row: int, other: int, square: float) -> None:
    """Put `other`, which is nearer than the last, into the sorted list of `row` unless it is there."""
    listed = 0
    for place in range(indices.shape[1]):
        listed += indices[row, place] == other
    if listed:
        return
    place = indices.shape[1] - 1
    while place > 0 and squares[row, place - 1] > square:
        indices[row, place] = indices[row, place - 1]
        squares[row, place] = squares[row, place - 1]
        place -= 1
    indices[row, place] = other
    squares[row, place] = square


@kernel
def _keep_nearest(
    rows: Array, products: Array, norms: Array, line: Array, nearer: Array, indices: Array, squares: Array
) -> None:
    last = indices.shape[1] - 1
    for i in range(len(rows)):
        row = rows[i]
        for j in range(len(rows)):
            line[j] = norms[i] + norms[j] - products[i, j] - products[i, j]
        line[i] = np.inf
        # Collecting the few candidates without a branch is several times faster than testing each.
        worst, found = squares[row, last], 0
        for j in range(len(rows)):
            nearer[found] = j
            found += line[j] < worst
        for place in range(found):
            j = nearer[place]
            if line[j] < squares[row, last]:
                _offer(indices, squares, row, rows[j], np.float32(line[j]))


@kernel
def _try_shared_neighbours(
    points: Array, rows: Array, known: Array, votes: Array, shared: Array, indices: Array, squares: Array
) -> None:
    """Measure the distance to each point that at least two of a point's neighbours list."""
    k = known.shape[1]
    for row in rows:
        votes[row] = 2
        for a in range(k):
            votes[known[row, a]] = 2
        found = 0
        for a in range(k):
            for b in range(k):
                other = known[known[row, a], b]
                shared[found] = other
                found += votes[other] == 1
                votes[other] = min(votes[other] + 1, 2)
        for place in range(found):
            other, square = shared[place], np.float32(0)
            for axis in range(points.shape[1]):
                step = points[row, axis] - points[other, axis]
                square += step * step
            if square < squares[row, k - 1]:
                _offer(indices, squares, row, np.int64(other), square)
        votes[row] = 0
        for a in range(k):
            votes[known[row, a]] = 0
            for b in range(k):
                votes[known[known[row, a], b]] = 0
