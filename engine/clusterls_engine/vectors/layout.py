"""A two-dimensional map of points, on which neighbours stay close."""

import numpy as np
from numpy.typing import ArrayLike

from clusterls_engine.vectors.components import principal_axes
from clusterls_engine.vectors.compute import kernel
from clusterls_engine.vectors.neighbours import nearest_neighbours
from clusterls_engine.vectors.points import Array, Seed, as_points
from clusterls_engine.vectors.reduction import Metric, Scaling, reduce_points

_NEIGHBOURS = 10
_ROUNDS = 150
_PUSHES = 2


def map_points(
    points: ArrayLike, *, metric: Metric = "auto", scaling: Scaling = "auto", random_state: Seed = 0
) -> Array:
    """Two coordinates for each point. Points of one or two dimensions keep their own.

    Others start from their principal components; then neighbours pull together and random pairs push apart.
    Distances between far groups mean little.
    """
    matrix = as_points(points)
    if matrix.shape[1] <= 2:
        return np.pad(matrix.astype(np.float64), [(0, 0), (0, 2 - matrix.shape[1])])
    rng = np.random.default_rng(random_state)
    space = reduce_points(matrix, metric, scaling)
    count = len(space.points)
    flat = space.points @ principal_axes(space.points.__getitem__, space.points.shape, 8, rng)[:, :2]
    places = np.zeros((count, 2))
    places[:, : flat.shape[1]] = flat * (10 / (np.abs(flat).max() or 1))
    if count > 2 * _NEIGHBOURS:
        indices = nearest_neighbours(space.points, _NEIGHBOURS, random_state=rng).indices
        for rate in np.linspace(1, 0, _ROUNDS, endpoint=False):
            _pull_and_push(places, indices, rng.integers(count, size=(count, _NEIGHBOURS * _PUSHES)), rate)
    located: Array = places[space.row_of]
    return located


@kernel
def _pull_and_push(places: Array, neighbours: Array, strangers: Array, rate: float) -> None:
    """One round of gradient steps on a similarity of `1 / (1 + distance**2)`."""
    for row in range(len(places)):
        for place in range(neighbours.shape[1] + strangers.shape[1]):
            pulls = place < neighbours.shape[1]
            other = neighbours[row, place] if pulls else strangers[row, place - neighbours.shape[1]]
            across, up = places[other, 0] - places[row, 0], places[other, 1] - places[row, 1]
            square = across * across + up * up
            step = rate / (1 + square) * (0.5 if pulls else -0.5 / (0.05 + square))
            places[row, 0] += step * across
            places[row, 1] += step * up
            if pulls:
                places[other, 0] -= step * across
                places[other, 1] -= step * up
