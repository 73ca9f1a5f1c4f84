"""Single-link clustering: points within the linkage distance belong together."""

import numpy as np

from clusterls_engine.vectors.joining import join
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

    close = lengths <= distance * (1 + 1e-4)  # Rounding must not part points exactly that far apart.
    labels = join(first[close], second[close], np.ones(count, int))
    outliers = np.bincount(labels)[labels] <= outlier_size(count)
    if outliers.all():
        return labels, outliers
    loose = np.flatnonzero(outliers[first] | outliers[second])
    shortest_first = loose[np.argsort(lengths[loose], kind="stable")]
    # Only large clusters have a size here, so that outliers never add up to one.
    large = np.bincount(labels, ~outliers, count).astype(int)
    return join(labels[first[shortest_first]], labels[second[shortest_first]], large, enough=1)[
        labels
    ], outliers
