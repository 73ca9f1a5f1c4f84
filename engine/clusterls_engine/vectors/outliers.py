"""How firmly each point belongs to its cluster."""

import numpy as np

from clusterls_engine.vectors.linkage import OUTLIER_SIZE
from clusterls_engine.vectors.points import Array
from clusterls_engine.vectors.survey import Survey

_LEAST_MARGIN = np.log(1.2)


def membership(near: Survey, labels: Array) -> tuple[Array, Array]:
    """Each point's strength from 0 to 1, and whether it is an outlier.

    A point's reach is the distance to its 10th neighbour. An outlier's passes Tukey's fence for its cluster,
    on a logarithmic scale. Strength is the share of those neighbours that are in its cluster, and is lowered
    in proportion if its reach is above the cluster's upper quartile.
    """
    if len(labels) == 1:
        return np.ones(1), np.zeros(1, bool)
    nearest = near.neighbours.indices[:, :OUTLIER_SIZE]
    reach = np.log(near.neighbours.distances[:, nearest.shape[1] - 1] + np.float32(1e-30))
    by_reach = np.argsort(reach)
    ordered = reach[by_reach[np.argsort(labels[by_reach], kind="stable")]]
    _, cluster, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    starts = np.cumsum(sizes) - sizes
    lower, upper = ordered[starts + (sizes - 1) // 4], ordered[starts + 3 * (sizes - 1) // 4]
    # On a grid, or in very many dimensions, the quartiles nearly meet.
    fence = upper + np.maximum(1.5 * (upper - lower), _LEAST_MARGIN)
    share = (labels[nearest] == labels[:, None]).sum(axis=1) / (sizes[cluster] - 1).clip(1, nearest.shape[1])
    # Rows that are copies of each other have each other as their nearest neighbours.
    share[(sizes[cluster] == 1) & (near.copies > 1)] = 1
    return share * np.exp(np.minimum(upper[cluster] - reach, 0)), reach > fence[cluster]
