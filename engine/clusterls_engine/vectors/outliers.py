"""Flagging the points that lie in much thinner surroundings than the rest of their cluster."""

import numpy as np

from clusterls_engine.vectors.linkage import OUTLIER_SIZE
from clusterls_engine.vectors.points import Array

_LEAST_MARGIN = np.log(1.2)


def sparse_points(distances: Array, labels: Array) -> Array:
    """Whether the log of each point's distance to its 10th neighbour passes Tukey's fence for its cluster."""
    reach = np.log(distances[:, :OUTLIER_SIZE][:, -1] + np.float32(1e-30))
    by_reach = np.argsort(reach)
    ordered = reach[by_reach[np.argsort(labels[by_reach], kind="stable")]]
    _, cluster, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    starts = np.cumsum(sizes) - sizes
    lower, upper = ordered[starts + (sizes - 1) // 4], ordered[starts + 3 * (sizes - 1) // 4]
    # On a grid, or in very many dimensions, the quartiles nearly meet.
    fence = upper + np.maximum(1.5 * (upper - lower), _LEAST_MARGIN)
    flagged: Array = reach > fence[cluster]
    return flagged
