"""Single-link clustering: points within the linkage distance belong together."""

import numpy as np

from clusterls_engine.vectors.compute import kernel
from clusterls_engine.vectors.linkage import curve_gaps, outlier_size
from clusterls_engine.vectors.neighbours import Neighbours
from clusterls_engine.vectors.points import Array


def single_link_clusters(
    points: Array, orders: list[Array], neighbours: Neighbours, distance: float
) -> tuple[Array, Array]:
    """A label for each point, and whether it is an outlier. Labels are not consecutive.

    Steps along a curve make fragments; the other curves and the nearest neighbours join them. Groups that
    stay small are the outliers, and take the label of the nearest large cluster.
    """
    count, k = neighbours.indices.shape
    first = np.concatenate([np.repeat(np.arange(count), k), *(order[:-1] for order in orders)])
    second = np.concatenate([neighbours.indices.ravel(), *(order[1:] for order in orders)])
    lengths = np.concatenate([neighbours.distances.ravel(), *(curve_gaps(points, order) for order in orders)])

    labels = np.arange(count)
    close = lengths <= distance * (1 + 1e-4)  # Rounding must not part points exactly that far apart.
    _join(first[close], second[close], labels, np.zeros(count, bool))
    outliers = np.bincount(labels)[labels] <= outlier_size(count)
    if outliers.all():
        return labels, outliers
    loose = np.flatnonzero(outliers[first] | outliers[second])
    shortest_first = loose[np.argsort(lengths[loose], kind="stable")]
    _join(first[shortest_first], second[shortest_first], labels, ~outliers)
    return labels, outliers


@kernel
def _root(parent: Array, row: int) -> int:
    while parent[row] != row:
        parent[row] = parent[parent[row]]
        row = parent[row]
    return row


@kernel
def _join(first: Array, second: Array, parent: Array, settled: Array) -> None:
    """Join the ends of each edge in turn, except two groups that are both settled."""
    for edge in range(len(first)):
        one, other = _root(parent, first[edge]), _root(parent, second[edge])
        if not settled[one]:
            parent[one] = other
        elif not settled[other]:
            parent[other] = one
    for row in range(len(parent)):
        parent[row] = _root(parent, row)
