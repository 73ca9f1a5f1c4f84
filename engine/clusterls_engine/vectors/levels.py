"""Moving from the clusters found to the level that the caller asked for."""

import numpy as np

from clusterls_engine.vectors.discovery import Found
from clusterls_engine.vectors.graph import symmetrise
from clusterls_engine.vectors.joining import join
from clusterls_engine.vectors.linkage import curve_gaps
from clusterls_engine.vectors.points import Array
from clusterls_engine.vectors.survey import Survey
from clusterls_engine.vectors.tree import groups_of, merge_ratios, merge_tree

_ACROSS = np.float32(1e-12)


def with_count(near: Survey, found: Found, wanted: int) -> Array:
    """Exactly `wanted` clusters: the loosest of those found are split, or the closest merged."""
    count, labels = len(found.labels), found.labels
    if wanted > count:
        raise ValueError(f"{wanted:,} clusters need more than the {count:,} distinct points that there are")
    if wanted == len(np.unique(labels)):
        return labels
    # With next to no weight between the clusters found, the tree completes each before it joins any two.
    weights = found.weights / found.weights.max() + np.float32(1e-9)
    volumes = weights.sum(axis=1) + np.bincount(found.indices.ravel(), weights.ravel(), count)
    weights[labels[:, None] != labels[found.indices]] *= _ACROSS
    tree = merge_tree(symmetrise(found.indices, weights), volumes)
    made = np.zeros(len(tree.parent), bool)
    made[np.argsort(-merge_ratios(tree), kind="stable")[: 2 * count - wanted]] = True
    groups = np.unique(groups_of(tree, made), return_inverse=True)[1]
    first, second = _steps_between(near, groups)
    merged: Array = join(first, second, np.bincount(groups), most_joins=groups.max() + 1 - wanted)[groups]
    return merged


def with_least_size(near: Survey, found: Found, least: int) -> Array:
    """Each cluster of fewer than `least` rows joins the one that it holds to most strongly."""
    labels = np.unique(found.labels, return_inverse=True)[1]
    sizes = np.bincount(labels, near.copies)
    ours, theirs = np.broadcast_arrays(labels[:, None], labels[found.indices])
    across = ours != theirs
    pairs, pair_of = np.unique(np.sort([ours[across], theirs[across]], axis=0), axis=1, return_inverse=True)
    strongest_first = np.argsort(
        -np.bincount(pair_of.ravel(), found.weights[across]) / sizes[pairs].prod(axis=0)
    )
    first, second = np.hstack([pairs[:, strongest_first], _steps_between(near, labels)])
    merged: Array = join(first, second, sizes, enough=least)[labels]
    return merged


def _steps_between(near: Survey, labels: Array) -> Array:
    """The labels at both ends of each step of a curve, shortest first. They connect what no neighbours do."""
    ends = np.hstack([[labels[order[:-1]], labels[order[1:]]] for order in near.orders])
    gaps = np.concatenate([curve_gaps(near.space.points, order) for order in near.orders])
    across = np.flatnonzero(ends[0] != ends[1])
    return ends[:, across[np.argsort(gaps[across], kind="stable")]]
