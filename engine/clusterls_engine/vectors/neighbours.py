"""Nearest neighbours, from windows along Hilbert curves."""

import functools
import itertools
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from clusterls_engine.progress import Progress, no_progress
from clusterls_engine.vectors.compute import Integer, in_threads, kernel, one_blas_thread, spans
from clusterls_engine.vectors.curves import curve_orders, places_in
from clusterls_engine.vectors.points import Array, Seed, as_points, row_chunks

_WINDOW = 128
_DOUBLE_WINDOW_UP_TO = 50_000
_EXACT_UP_TO = 2048
_VOTERS = 12
_EMPTY = int(np.float32(np.inf).view(np.int32)) << 32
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


def compare_all(queries: Array, points: Array, k: int, *, same: bool = False) -> Neighbours:
    """The `k` nearest `points` to each query, by a full search. If they are the `same`, none lists itself."""
    precision = np.float64 if points.shape[1] <= _DOUBLE_PRECISION_UP_TO else np.float32
    points = points.astype(precision, copy=False)
    norms = np.einsum("ij,ij->i", points, points)

    def search(rows: slice) -> tuple[Array, Array]:
        block: Array = queries[rows].astype(precision, copy=False)
        squares = -2 * block @ points.T
        squares += norms
        if same:
            np.fill_diagonal(squares[:, rows], np.inf)
        nearest = np.argpartition(squares, k - 1, axis=1)[:, :k]
        squares = np.take_along_axis(squares, nearest, 1) + np.einsum("ij,ij->i", block, block)[:, None]
        order = np.argsort(squares, axis=1)
        lengths = np.sqrt(np.take_along_axis(squares, order, 1).clip(0))
        return np.take_along_axis(nearest, order, 1).astype(np.int32), lengths

    found = in_threads(search, row_chunks((len(queries), len(points))))
    return Neighbours(*map(np.concatenate, zip(*found, strict=True)))


def search_curves(
    points: Array, orders: list[Array], k: int, rng: np.random.Generator, progress: Progress = no_progress
) -> Neighbours:
    """Compare all pairs in each window of each curve, then each point with its neighbours' neighbours."""
    count = len(points)
    # A point's list is sorted integers: the bits of a squared distance above, and a row number below.
    lists = np.full((count, k), _EMPTY, np.int64)
    window = 2 * _WINDOW if count <= _DOUBLE_WINDOW_UP_TO else _WINDOW
    window_count = 1 if count <= _EXACT_UP_TO else max(1, count // max(window, 2 * k))
    edges = np.linspace(0, count, window_count + 1).astype(int)
    precision = np.float64 if points.shape[1] <= _DOUBLE_PRECISION_UP_TO else np.float32

    def search(order: Array, place_of: Array, windows: tuple[int, int]) -> None:
        line = np.empty(count // window_count + 2, np.float32)
        scratch = line, line.view(np.int32), np.empty(len(line), np.uint32)
        for start, stop in itertools.pairwise(edges[windows[0] : windows[1] + 1].tolist()):
            rows = order[start:stop]
            block: Array = points.take(rows, axis=0).astype(precision, copy=False)
            block -= block[len(block) // 2].copy()
            products = block @ block.T
            # Erring long keeps rounding from making neighbours of points far from the window's middle.
            norms = products.diagonal() * (1 + 8 * np.finfo(precision).eps)
            _keep_nearest(lists, rows, place_of, products, norms, *scratch)

    searched = orders if window_count > 1 else orders[:1]
    for done, order in enumerate(searched):
        progress("Finding neighbours", done, len(searched) + 1)
        rolled = np.roll(order, rng.integers(count))
        in_threads(functools.partial(search, rolled, places_in(rolled)), spans(window_count))

    progress("Finding neighbours", len(searched), len(searched) + 1)
    if window_count > 1:
        known = lists.astype(np.uint32)

        def refine(rows: Array) -> None:
            line = np.empty(k * k + 1, np.float32)
            scratch = np.zeros(count, np.uint32), np.empty(len(line), np.uint32), line, line.view(np.int32)
            _try_shared_neighbours(lists, rows, points, known, *scratch)

        in_threads(refine, [orders[0][start:stop] for start, stop in spans(count)])
    indices = lists.astype(np.int32)
    lists >>= 32
    squares = lists.astype(np.int32).view(np.float32)
    return Neighbours(indices, np.sqrt(squares, out=squares))


@kernel
def _insert(lists: Array, row: int, entry: Integer) -> None:
    """Insert into a sorted list and drop its last. Having no branch makes this faster than stopping early."""
    previous = 0
    for place in range(lists.shape[1]):
        current = lists[row, place]
        lists[row, place] = min(current, max(previous, entry))
        previous = current


@kernel
def _keep_nearest(
    lists: Array, rows: Array, place_of: Array, products: Array, norms: Array,
    line: Array, line_bits: Array, nearer: Array,
) -> None:  # fmt: skip
    """Offer each point the others of its window. `line_bits` is `line` read as integers, which sort alike."""
    size, start = len(rows), place_of[rows[0]]
    for i in range(size):
        row = rows[i]
        for j in range(size):
            line[j] = abs(norms[i] + norms[j] - products[i, j] - products[i, j])
        line[i] = np.inf
        # Strike out those listed already. Any outside the window land on the spare slot at the end.
        if lists[row, 0] != _EMPTY:
            for place in range(lists.shape[1]):
                offset = np.uint32(place_of[np.uint32(lists[row, place])] - start)
                line[offset if offset < np.uint32(size) else np.uint32(size)] = np.inf
        worst, found = lists[row, lists.shape[1] - 1] >> 32, 0
        for j in range(size):
            nearer[np.uint64(found)] = j
            found += line_bits[j] < worst
        for place in range(found):
            _insert(lists, row, np.int64(line_bits[nearer[place]]) << 32 | rows[nearer[place]])


@kernel
def _try_shared_neighbours(
    lists: Array, rows: Array, points: Array, known: Array,
    votes: Array, shared: Array, line: Array, line_bits: Array,
) -> None:  # fmt: skip
    """Offer each point those that at least two of its nearer neighbours list."""
    k = known.shape[1]
    for turn, row in enumerate(rows):
        # Counting from a higher base each turn saves clearing the votes.
        base = 2 * turn
        votes[row] = base + 2
        for a in range(k):
            votes[known[row, a]] = base + 2
        found = 0
        for a in range(min(k, _VOTERS)):
            voter = known[row, a]
            for b in range(k):
                other = known[voter, b]
                shared[np.uint64(found)] = other
                found += votes[other] == base + 1
                votes[other] = min(max(votes[other], base) + 1, base + 2)
        for place in range(found):
            other, square = shared[place], np.float32(0)
            for axis in range(points.shape[1]):
                step = points[np.uint64(row), axis] - points[other, axis]
                square += step * step
            line[place] = square
        for place in range(found):
            entry = np.int64(line_bits[place]) << 32 | shared[place]
            if entry < lists[row, k - 1]:
                _insert(lists, row, entry)
