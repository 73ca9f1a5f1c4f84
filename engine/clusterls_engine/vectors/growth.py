"""What the growth of the distance from one neighbour to the next says about the data.

In an even spread of dimension d, `j * log(distance[j + 1] / distance[j])` is exponentially distributed with
mean `1 / d`, for every j (Levina and Bickel 2004).
"""

import numpy as np

from clusterls_engine.vectors.points import Array

_SAMPLE = 10_000
_FEWEST_NEIGHBOURS = 4
_CURVE_NEIGHBOURS = 6


def intrinsic_dimension(distances: Array) -> float:
    """The median of the points' own estimates, and at least 1."""
    return 1 / float(np.median(_growth(distances).mean(axis=1)).clip(1e-3, 1))


def useful_neighbours(distances: Array) -> int:
    """How many neighbours to keep: all, unless the farther ones mostly lie in other clusters."""
    if _evenly_traced(distances):
        return _CURVE_NEIGHBOURS
    growth = _growth(distances)
    later = growth[:, _FEWEST_NEIGHBOURS - 1 :]
    leaps = later.max(axis=1)
    usual = (growth.sum(axis=1) - leaps) / (growth.shape[1] - 1)
    # Chance seldom gives 12 times the mean. The constant allows for the steps between the rings of a grid.
    kept = np.where(leaps > 12 * usual + 1.5, later.argmax(axis=1) + _FEWEST_NEIGHBOURS, distances.shape[1])
    return int(np.quantile(kept, 0.6))


def _evenly_traced(distances: Array) -> bool:
    """Whether points lie at even steps along curves. With no chance gaps to bridge, few neighbours suffice.

    There, the 2nd neighbour is as near as the 1st, and the 6th three times as far. At random steps, the 2nd
    would be twice as far.
    """
    logs = _logs(distances)
    even = np.median(logs[:, 1] - logs[:, 0]) < np.log(2) / 2
    return bool(even and np.median(logs[:, 5] - logs[:, 1]) > 0.8 * np.log(3))


def _logs(distances: Array) -> Array:
    logs: Array = np.log(distances[:: 1 + len(distances) // _SAMPLE] + np.float32(1e-30))
    return logs


def _growth(distances: Array) -> Array:
    growth: Array = np.diff(_logs(distances)) * np.arange(1, distances.shape[1])
    return growth
