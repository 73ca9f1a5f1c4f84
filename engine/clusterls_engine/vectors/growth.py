"""What the growth of the distance from one neighbour to the next says about the data.

In an even spread of dimension d, `j * log(distance[j + 1] / distance[j])` is exponentially distributed with
mean `1 / d`, for every j (Levina and Bickel 2004).
"""

import numpy as np

from clusterls_engine.vectors.neighbours import Neighbours
from clusterls_engine.vectors.points import Array

_COPY_RATIO = 100
_SAMPLE = 10_000
_FEWEST_NEIGHBOURS = 4


def intrinsic_dimension(distances: Array) -> float:
    """The median of the points' own estimates, and at least 1."""
    return 1 / float(np.median(_growth(distances).mean(axis=1)).clip(1e-3, 1))


def useful_neighbours(distances: Array) -> int:
    """How many neighbours to keep: all, unless most points' lists run out of their cluster at a leap."""
    growth = _growth(distances)
    later = growth[:, _FEWEST_NEIGHBOURS - 1 :]
    leaps = later.max(axis=1)
    usual = (growth.sum(axis=1) - leaps) / (growth.shape[1] - 1)
    # Chance seldom gives 12 times the mean. The constant allows for the steps between the rings of a grid.
    kept = np.where(leaps > 12 * usual + 1.5, later.argmax(axis=1) + _FEWEST_NEIGHBOURS, distances.shape[1])
    return int(np.quantile(kept, 0.6))


def originals(neighbours: Neighbours) -> Array:
    """For each point, the lowest row among it and its near copies, such as one text embedded twice."""
    indices, distances = neighbours
    rows = np.arange(len(indices))
    suspects = np.flatnonzero(distances[:, 0] * _COPY_RATIO < distances[:, -1])
    near = distances[suspects]
    leaps = near[:, :-1] * _COPY_RATIO < near[:, 1:]
    before_leap = np.logical_or.accumulate(leaps[:, ::-1], axis=1)[:, ::-1]
    rows[suspects] = np.minimum(
        suspects, np.where(before_leap, indices[suspects, :-1], len(rows)).min(axis=1)
    )
    return rows


def _growth(distances: Array) -> Array:
    logs = np.log(distances[:: 1 + len(distances) // _SAMPLE] + np.float32(1e-30))
    growth: Array = np.diff(logs) * np.arange(1, distances.shape[1])
    return growth
