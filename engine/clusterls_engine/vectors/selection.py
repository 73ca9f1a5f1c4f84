"""Choosing the clusters among the nodes of a merge tree.

A node's *contrast* is the log of how much more tightly its own halves hold together than it holds to its
sibling. Its *leak* is the share of its weight on edges that leave it. Each point scores its cluster's
contrast less a price for the leak, and the disjoint nodes with the highest total are chosen.
"""

import math

import numpy as np

from clusterls_engine.vectors.compute import kernel
from clusterls_engine.vectors.points import Array
from clusterls_engine.vectors.tree import Tree

_LEAK_PRICE = 120.0
"""Over the dimension: the more dimensions, the more of any cluster is surface."""
_BULK_PRICE = 4.0
"""Above two dimensions, true clusters leak so much that one lump of most of the data would beat them."""
_CHANCE_CONTRAST = 24.0
"""Over the dimension and k: more than chance gaps usually give the best parts of a single blob."""
_LEAST_CONTRAST = 0.3
"""In a large blob of many dimensions, neighbours are approximate, and that alone gives parts up to 0.1."""
_CUT_FLOOR = 0.04
"""In points' worth of weight. A smaller cut is as good as none."""
_SMALLEST = 5
"""Fewer points show no contrast."""


def select_clusters(tree: Tree, dimension: float, k: int) -> Array:
    """For each point, the node that is its cluster, given the intrinsic dimension and neighbours a point."""
    nodes = len(tree.parent)
    count = int(tree.size[tree.parent < 0].sum())
    log_affinity, inside = -np.log(tree.volume), np.zeros(nodes)
    _measure(tree.children, tree.size, tree.volume, tree.cut, count, log_affinity, inside)

    is_root = tree.parent < 0
    sibling_volume = np.where(is_root, 1, np.maximum(tree.volume[tree.parent] - tree.volume, 1e-30))
    # Both cuts are scaled to what they would be between two groups of about this node's volume.
    inner_cut = np.exp(log_affinity) * tree.volume**2 / 4
    outer_cut = np.where(is_root, 0, tree.cut[tree.parent]) * tree.volume / sibling_volume
    contrast = np.log(inner_cut / (outer_cut + _CUT_FLOOR * tree.volume / tree.size))
    contrast = np.where(tree.size < _SMALLEST, np.minimum(contrast, -1), contrast)
    leak = 1 - inside / tree.volume
    bulk = (tree.size / count) ** 2 * max(0, 1 - 2 / dimension)
    score = contrast - leak * _LEAK_PRICE / dimension - bulk * _BULK_PRICE
    # A node that holds most of the data has little outside to contrast with, so its score says little.
    # It stays whole only if its parts are no more distinct than chance would make them.
    split_above = np.maximum(_CHANCE_CONTRAST / dimension / k * (count / tree.size) ** 2, _LEAST_CONTRAST)

    chosen = np.arange(nodes)
    _choose(
        tree.parent,
        tree.children,
        count,
        score * tree.size,
        contrast * tree.size,
        split_above * tree.size,
        chosen,
    )
    return chosen[:count]


@kernel
def _measure(
    children: Array, size: Array, volume: Array, cut: Array, count: int, log_affinity: Array, inside: Array
) -> None:
    """Find how tightly each node's halves hold together, and the volume of the edges inside it."""
    for node in range(count, len(size)):
        larger, smaller = children[node, 0], children[node, 1]
        inside[node] = inside[larger] + inside[smaller] + 2 * cut[node]
        # A merge that only adds a few stragglers says little, and the larger child speaks for the node.
        say = min(1.0, 4 * size[smaller] / size[node])
        merged_at = math.log(cut[node] / volume[larger] / volume[smaller])
        log_affinity[node] = say * merged_at + (1 - say) * log_affinity[larger]


@kernel
def _choose(
    parent: Array,
    children: Array,
    count: int,
    score: Array,
    contrast: Array,
    split_above: Array,
    chosen: Array,
) -> None:
    """Upward, mark the nodes that lose to their parts with -1; downward, pass on the highest that did not."""
    for node in range(count, len(parent)):
        larger, smaller = children[node, 0], children[node, 1]
        parts_score, parts_contrast = score[larger] + score[smaller], contrast[larger] + contrast[smaller]
        if parts_score > score[node] or parts_contrast > split_above[node]:
            score[node], contrast[node], chosen[node] = parts_score, parts_contrast, -1
    for node in range(len(parent) - 1, -1, -1):
        if parent[node] >= 0 and chosen[parent[node]] >= 0:
            chosen[node] = chosen[parent[node]]
