"""Finding the clusters by the method that suits how the points are spread."""

from typing import NamedTuple

import numpy as np

from clusterls_engine.vectors.curves import places_in
from clusterls_engine.vectors.density import density_clusters
from clusterls_engine.vectors.joining import join
from clusterls_engine.vectors.linkage import OUTLIER_SIZE, curve_gaps, linkage_distance
from clusterls_engine.vectors.neighbours import Neighbours
from clusterls_engine.vectors.peaks import broad_peaks, share_one_peak
from clusterls_engine.vectors.points import Array
from clusterls_engine.vectors.single_link import single_link_clusters
from clusterls_engine.vectors.survey import NEIGHBOURS, Survey
from clusterls_engine.vectors.topics import MANY_DIRECTIONS, clumped_directions, topic_clusters

_TOPIC_POINTS = range(12, 10_001)
"""Topics need a full search for neighbours. Larger sets have enough points a cluster to show its density."""
_TOPIC_WIDTH = 384
_TOPIC_SAMPLE = 1000
_VERY_WIDE = 4096
_SEVERAL_DIRECTIONS = 5
_LEAP = 4


class Found(NamedTuple):
    labels: Array
    """One for each point of the survey. They are not consecutive."""
    indices: Array
    weights: Array
    """How strongly each point holds to each neighbour in `indices`."""
    outliers: Array | None = None
    """From a method that has its own meaning for them."""


def discover(given: Array, near: Survey, rng: np.random.Generator) -> Found:
    """The default method. `given` is the caller's matrix."""
    space, count = near.space, len(near.space.points)
    sample = space.source[: min(_TOPIC_SAMPLE, max(256, 2**20 // given.shape[1]))]
    directions = clumped_directions(space.projection.scale(given, sample)) if count in _TOPIC_POINTS else 0
    if directions >= MANY_DIRECTIONS:
        found = _by_topic(given, near, rng)
    elif count > NEIGHBOURS:
        found = _by_density(near, rng)
        # Clumps that are too small to show a density can still be told apart by their directions.
        if directions >= _SEVERAL_DIRECTIONS and not np.ptp(found.labels):
            found = _by_topic(given, near, rng)
    elif np.median(near.copies) >= OUTLIER_SIZE:  # A few values, each repeated.
        return _unweighted(near, np.arange(count))
    else:  # So few points have no density to estimate.
        found = link(near, linkage_distance(curve_gaps(space.points, near.orders[0])))
    return found._replace(labels=_with_heaps_apart(near, found.labels))


def link(near: Survey, distance: float) -> Found:
    """The method single-link."""
    if len(near.space.points) == 1:
        return _unweighted(near, np.zeros(1, int))
    labels, outliers = single_link_clusters(near.space.points, near.orders, near.neighbours, distance)
    return _unweighted(near, labels)._replace(outliers=outliers)


def _unweighted(near: Survey, labels: Array) -> Found:
    """For labels that came from no graph: the shorter an edge, the stronger."""
    indices, distances = near.neighbours
    lengths = distances / (distances.max(initial=0) + np.float32(1e-30))
    return Found(labels, indices, 1 / (lengths + np.float32(1e-6)) ** 2)


def _by_topic(given: Array, near: Survey, rng: np.random.Generator) -> Found:
    points, rows = near.space.points, near.space.source
    if given.shape[1] <= _VERY_WIDE:  # Topics gain from more components than density does.
        points = near.space.projection.narrowed(given, rows, _TOPIC_WIDTH)(given, rows)
    return Found(*topic_clusters(points, rng))


def _by_density(near: Survey, rng: np.random.Generator) -> Found:
    if (groups := _tiny_groups(near.neighbours)) is not None:
        return _unweighted(near, groups)
    # In curve order, neighbours are close in memory too.
    order, place = near.orders[0], places_in(near.orders[0])
    along = Neighbours(place[near.neighbours.indices[order]], near.neighbours.distances[order])
    labels, indices, weights = density_clusters(along, near.copies[order], rng)
    if share_one_peak(Neighbours(indices, along.distances[:, : indices.shape[1]]), labels):
        labels[:] = 0
    labels = labels[place]
    if labels.min() == labels.max():
        labels = broad_peaks(near.space.points)
    return Found(labels, order.astype(np.int32)[indices[place]], weights[place])


def _tiny_groups(neighbours: Neighbours) -> Array | None:
    """Pairs, triples and the like, if after at most five neighbours most points see a leap in distance."""
    nearest = neighbours.distances[:10_000, :6] + np.float32(1e-30)
    leaps = np.diff(np.log(nearest))
    clear = leaps.max(axis=1) > np.log(_LEAP)
    if clear.mean() < 0.7:
        return None
    halfway = np.sqrt(nearest[:, :-1]) * np.sqrt(nearest[:, 1:])
    reach = np.median(halfway[clear, leaps[clear].argmax(axis=1)])
    rows, places = np.nonzero(neighbours.distances <= reach)
    return join(rows, neighbours.indices[rows, places], np.ones(len(neighbours.indices), int))


def _with_heaps_apart(near: Survey, labels: Array) -> Array:
    """Give a cluster of its own to each point that is repeated often and lies far from the rest."""
    (indices, distances), copies = near.neighbours, near.copies
    heaps = np.flatnonzero(copies >= 5 * np.median(copies))
    if len(heaps):
        usual = np.median(distances[indices[heaps], distances.shape[1] // 2], axis=1)
        # Distances vary less the more dimensions there are.
        far = heaps[distances[heaps, 0] > usual * (1.2 + 4 / near.space.points.shape[1])]
        labels[far] = labels.max() + 1 + np.arange(len(far))
    return labels
