"""Clustering points that spread in many directions, as text embeddings do.

Their clusters have no valleys of density between them, and a small sample may hold one or two points of each.
So the graph of neighbours is cut at many levels, from a few groups to single points, and each cut is scored.
Similarity here is the cosine of the angle between two points, as seen from the mean of all.
"""

from collections.abc import Callable

import numpy as np

from clusterls_engine.vectors.compute import in_threads, kernel
from clusterls_engine.vectors.graph import move_points, shake, symmetrise
from clusterls_engine.vectors.neighbours import compare_all
from clusterls_engine.vectors.points import Array, unit_rows
from clusterls_engine.vectors.tree import groups_of, merge_ratios, merge_tree

MANY_DIRECTIONS = 16
_NEIGHBOURS = 30
_COARSEST = 0.25
_SCORED_POINTS = 400
_TRIALS = (12, 24)
_TRIAL_POINTS = 30_000
_SCORE_NOISE = 0.025
"""Levels whose scores differ by less than this are about equally likely to be the best."""
_DISPUTED_WEIGHT = 0.02
_FINAL_PRICE = 0.5
"""The vote takes weight away, so the last cut asks for less."""


def similarities(points: Array) -> Array:
    """The cosine between each two rows, as seen from their mean; 0 between a row and itself."""
    directions = unit_rows(points - points.mean(axis=0))
    cosines: Array = directions @ directions.T
    np.fill_diagonal(cosines, 0)
    return cosines


def direction_count(cosines: Array) -> float:
    """In how many dimensions a round cloud would have cosines of this size."""
    return float(1 / max(np.square(cosines).mean(), 1e-9))


def clumped_directions(sample: Array) -> float:
    """In how many directions the rows spread, or 0 if their neighbours are no closer than in one cloud.

    In a symmetric cloud, a point is as near to the mirror images of the others as to the others. In a cloud
    of independent columns, however skewed, shuffling each column changes nothing.
    """
    cosines = similarities(sample)
    shuffled = similarities(np.random.default_rng(0).permuted(sample, axis=0))
    gains = cosines.max(axis=1) - [-cosines.min(axis=1), shuffled.max(axis=1)]
    clumped = (gains.mean(axis=1) > 0.01 + 2 * gains.std(axis=1) / np.sqrt(len(sample))).all()
    return direction_count(cosines) if clumped else 0


def topic_clusters(points: Array, rng: np.random.Generator) -> tuple[Array, Array, Array]:
    """Each point's label, its neighbours and their weights. `points` are in random order."""
    count = len(points)
    directions = unit_rows(points - points.mean(axis=0))
    indices, distances = compare_all(directions, directions, min(_NEIGHBOURS, count // 4), same=True)
    weights = (1 - distances**2 / 2).clip(1e-3).astype(np.float32)

    # A price is the least weight that the average pair in a cluster must have. No pair has the last.
    lowest = _COARSEST * 2 * weights.sum(dtype=float) / count**2
    log_prices = np.arange(np.log2(lowest), np.log2(2 * weights.max()) + 0.5, 0.5)
    cuts = _cut(indices, weights, 2**log_prices)
    scores = np.array(in_threads(_scorer(directions), cuts))
    if np.isclose(scores, scores.max(), rtol=1e-6).sum() > 1:  # The same at two levels, and so beyond doubt.
        return cuts[scores.argmax()], indices, weights

    # One cut follows accidents of the sample. Many, of shaken weights at likely levels, vote on each edge.
    chances = np.cumsum([0, *np.exp((scores - scores.max()) / _SCORE_NOISE)])
    bounds = np.append(log_prices - 0.25, log_prices[-1] + 0.25)
    repeats = int(np.clip(_TRIAL_POINTS // count, *_TRIALS))
    prices = 2 ** np.interp((np.arange(repeats) + 0.5) / repeats * chances[-1], chances, bounds)

    def kept_together(trial: tuple[float, int]) -> Array:
        [labels] = _cut(indices, shake(weights, trial[1]), np.array(trial[:1]))
        together: Array = labels[:, None] == labels[indices]
        return together

    trials = list(zip(prices.tolist(), rng.integers(2**63, size=repeats).tolist(), strict=True))
    votes = np.mean(in_threads(kept_together, trials), axis=0, dtype=np.float32)
    agreed = weights * (votes * (votes > 0.5) + _DISPUTED_WEIGHT)
    [labels] = _cut(indices, agreed, _FINAL_PRICE * np.median(prices, keepdims=True))
    return labels, indices, weights


def _cut(indices: Array, weights: Array, prices: Array) -> list[Array]:
    """For each price, the clusters of average linkage, with their borders tidied."""
    tree = merge_tree(symmetrise(indices, weights), np.ones(len(indices)))
    graph, ratios = symmetrise(indices, weights), merge_ratios(tree)
    return [move_points(graph, groups_of(tree, ratios > price), price, rounds=5) for price in prices.tolist()]


def _scorer(directions: Array) -> Callable[[Array], float]:
    """Scores labels by the B-Cubed F that they can expect, plus twice the margin between their clusters."""
    rows = np.arange(min(len(directions), _SCORED_POINTS))
    cosines = directions[rows] @ directions.T
    chances = _chances_of_sharing(directions, cosines)
    mates = chances.sum(axis=1)
    # At its true cosine of 1, standing alone would always look best. The more points, the less likely it is.
    with_itself = 0.4 * min(1, 400 / len(directions))

    def score(labels: Array) -> float:
        _, labels, sizes = np.unique(labels, return_inverse=True, return_counts=True)
        own = labels[rows]
        right, likeness = np.zeros(len(rows)), np.zeros((len(rows), len(sizes)), np.float32)
        _add_up(chances, cosines, labels, right, likeness)
        precision, recall = np.mean(right / sizes[own]), np.mean(right / mates)
        inside = (likeness[rows, own] - 1 + with_itself) / sizes[own]
        likeness[rows, own] = 0
        margin = np.mean(inside - (likeness / sizes).max(axis=1))
        return float(1 / (0.65 / precision + 0.35 / recall) + 2 * margin)

    return score


def _chances_of_sharing(directions: Array, cosines: Array) -> Array:
    """For each pair in `cosines`, the chance of one topic. It is high if both resemble the same points."""
    stretched = directions @ (directions.T @ directions)
    lengths = np.sqrt(np.abs(np.einsum("ij,ij->i", stretched, directions))) + np.float32(1e-12)
    alike = stretched[: len(cosines)] @ directions.T / lengths[: len(cosines), None] / lengths
    # Topics are narrow where a point's nearest 0.5% are much closer than its nearest 10%.
    near, wide = np.quantile(np.sort(cosines[:200]), [0.995 - 1 / len(directions), 0.9], axis=1).mean(axis=1)
    even_chance = float(np.clip(3.5 * (near - wide) - 0.445, 0.1, 0.7))
    chances: Array = 1 / (1 + np.exp((even_chance - alike) / 0.05))
    return chances


@kernel
def _add_up(chances: Array, cosines: Array, labels: Array, right: Array, likeness: Array) -> None:
    """Sum each row's chances over its own cluster, and its cosines over every cluster."""
    for row in range(len(chances)):
        total = np.float32(0)
        for other in range(len(labels)):
            likeness[row, labels[other]] += cosines[row, other]
            total += chances[row, other] * (labels[other] == labels[row])
        right[row] = total
