"""Density clustering: bottom-up on the graph of neighbours, so that touching clusters stay apart."""

import numpy as np

from clusterls_engine.vectors.compute import in_threads
from clusterls_engine.vectors.graph import edge_weights, move_points, shake, symmetrise
from clusterls_engine.vectors.growth import intrinsic_dimension, useful_neighbours
from clusterls_engine.vectors.neighbours import Neighbours
from clusterls_engine.vectors.points import Array
from clusterls_engine.vectors.selection import select_clusters
from clusterls_engine.vectors.tree import merge_tree

_MOST_TRIALS = 16
_TRIAL_POINTS = 80_000
"""Trials stop when they have clustered this many points in all, so large inputs have none."""
_DISPUTED_WEIGHT = 0.1
_FEW_GAPS = 500


def density_clusters(
    neighbours: Neighbours, copies: Array, rng: np.random.Generator
) -> tuple[Array, Array, Array]:
    """Each point's label, the neighbours used and their weights. Each point stands for `copies` rows."""
    k = useful_neighbours(neighbours.distances)
    neighbours = Neighbours(*(np.ascontiguousarray(column[:, :k]) for column in neighbours))
    indices = neighbours.indices
    weights = edge_weights(neighbours)
    if _is_rounded(copies, indices):
        weights *= (np.minimum(copies[:, None], copies[indices]) / copies.mean()) ** 2
    dimension = intrinsic_dimension(neighbours.distances)
    if dimension < 2:
        # On a surface, edges go round a chance gap. On a curve they cannot, so a gap must count for less,
        # and the more points there are, the wider the widest gap.
        weights **= (dimension / 2) ** max(1, np.log10(len(indices) / _FEW_GAPS))

    def cluster(weights: Array) -> Array:
        return select_clusters(merge_tree(symmetrise(indices, weights)), dimension, k)

    def kept_together(seed: int) -> Array:
        labels = cluster(shake(weights, seed))
        together: Array = labels[:, None] == labels[indices]
        return together

    # One greedy tree follows accidents of the sample. Edges that shaken copies of it tend to cut count less.
    steadied = weights
    if (trials := min(_MOST_TRIALS, _TRIAL_POINTS // len(indices))) > 1:
        agreement = np.mean(
            in_threads(kept_together, rng.integers(2**63, size=trials).tolist()), axis=0, dtype=np.float32
        )
        steadied = weights * (agreement + _DISPUTED_WEIGHT)
    labels = cluster(steadied)
    return move_points(symmetrise(indices, weights), labels, price=0, rounds=4), indices, weights


def _is_rounded(copies: Array, indices: Array) -> bool:
    """Whether neighbours are repeated about as often: on a grid, only that tells a peak from a valley."""
    if copies.mean() < 2 or copies.min() == copies.max():
        return False
    logs = np.log(copies)
    return bool(np.var(logs - logs[indices[:, 0]]) < np.var(logs))
