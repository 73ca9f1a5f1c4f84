"""Density clustering: bottom-up on the graph of neighbours, so that touching clusters stay apart."""

import numpy as np

from clusterls_engine.vectors.compute import in_threads, kernel
from clusterls_engine.vectors.graph import edge_weights, symmetrise
from clusterls_engine.vectors.growth import intrinsic_dimension, useful_neighbours
from clusterls_engine.vectors.neighbours import Neighbours
from clusterls_engine.vectors.points import Array
from clusterls_engine.vectors.selection import select_clusters
from clusterls_engine.vectors.tree import merge_tree

_MOST_TRIALS = 16
_TRIAL_POINTS = 80_000
"""Trials stop when they have clustered this many points in all, so large inputs have none."""
_DISPUTED_WEIGHT = 0.1
_VOTES = 4
_FEW_GAPS = 500


def density_clusters(neighbours: Neighbours, copies: Array, rng: np.random.Generator) -> Array:
    """A label for each point, given how many input rows are `copies` of each. Labels are not consecutive."""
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
        noise = np.sqrt(
            np.random.default_rng(seed).standard_exponential(weights.shape, dtype=np.float32) + 1e-3
        )
        labels = cluster(weights * noise)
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
    tally = np.zeros(labels.max() + 1)
    _vote(*symmetrise(indices, weights), labels, tally, _VOTES)
    return labels


def _is_rounded(copies: Array, indices: Array) -> bool:
    """Whether neighbours are repeated about as often: on a grid, only that tells a peak from a valley."""
    if copies.mean() < 2 or copies.min() == copies.max():
        return False
    logs = np.log(copies)
    return bool(np.var(logs - logs[indices[:, 0]]) < np.var(logs))


@kernel
def _vote(starts: Array, targets: Array, weights: Array, labels: Array, tally: Array, rounds: int) -> None:
    """Move each point to the cluster that has most of its weight, which tidies the borders."""
    for _ in range(rounds):
        moved = False
        for row in range(len(labels)):
            best = labels[row]
            for edge in range(starts[row], starts[row + 1]):
                tally[labels[targets[edge]]] += weights[edge]
            most = tally[best]
            for edge in range(starts[row], starts[row + 1]):
                label = labels[targets[edge]]
                if tally[label] > most:
                    best, most = label, tally[label]
                tally[label] = 0
            moved |= best != labels[row]
            labels[row] = best
        if not moved:
            break
