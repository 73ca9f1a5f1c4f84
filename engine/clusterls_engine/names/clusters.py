"""Kruskal's clustering of names: the spanning forest, cut at k clusters."""

import math
from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction

import numpy as np

from clusterls_engine.clustering import Clustering
from clusterls_engine.names.forest import THRESHOLD, Forest, spanning_edges, spanning_forest
from clusterls_engine.names.suffixes import Indices


def cluster_names(
    names: Iterable[str], threshold: float = THRESHOLD, k: int | None = None
) -> Clustering[str]:
    """Join the closest names first, until `k` clusters or no pair within `threshold` is left.

    `k` defaults to the square root of the number of distinct names, rounded down. Equally close pairs
    join in the order of their names. Clusters come largest first, each with its members sorted.
    """
    return Clustering(clusters_of(cut_forest(spanning_forest(names, threshold), k)))


def default_k(count: int) -> int:
    return math.isqrt(count)


def cut_forest(forest: Forest, k: int | None = None) -> Forest:
    """The edges that Kruskal's algorithm has taken when it reaches `k` clusters."""
    if k is not None and k < 1:
        raise ValueError(f"k must be at least 1, not {k}")
    count = len(forest.names)
    joins = max(count - (k or default_k(count)), 0)
    first, second, distance = forest.first, forest.second, forest.distance
    if 0 < joins < len(distance) and distance[joins - 1] == distance[joins]:
        # The cut falls among equally close pairs, so it matters which of them come first by name.
        tie = distance[joins]
        lighter = distance < tie
        pairs = _pairs_within(forest.names, Fraction(tie).limit_denominator(max(map(len, forest.names))))
        first, second = np.append(first[lighter], pairs[:, 0]), np.append(second[lighter], pairs[:, 1])
        kept, _ = spanning_edges(count, first, second)
        first, second = first[kept], second[kept]
    return Forest(forest.names, first[:joins], second[:joins], distance[:joins])


def components_of(forest: Forest) -> Indices:
    """For each name, a number that it shares with the rest of its tree."""
    return spanning_edges(len(forest.names), forest.first, forest.second)[1]


def clusters_of(forest: Forest) -> list[list[str]]:
    """The names in each tree: largest tree first, then by first member."""
    members = defaultdict(list)
    for name, component in zip(forest.names, components_of(forest).tolist(), strict=True):
        members[component].append(name)
    return sorted(members.values(), key=len, reverse=True)


def _pairs_within(names: list[str], distance: Fraction) -> Indices:
    """In name order, enough pairs within `distance` to hold each that Kruskal would take at exactly it.

    Among the names that share a substring, the longest are close to all the others. Every such pair but
    those with the first name or the first longest name closes a cycle of earlier pairs.
    """
    by_length = defaultdict(list)
    for index, name in enumerate(names):
        by_length[len(name)].append(index)
    pairs = []
    for length in [length for length in by_length if length % distance.denominator == 0]:
        width = length - int(length * distance)
        holders = defaultdict(list)
        for index in sorted(index for size in range(width, length + 1) for index in by_length.get(size, ())):
            name = names[index]
            for start in range(len(name) - width + 1):
                holders[name[start : start + width]].append(index)
        codes = set()
        for group in holders.values():
            if len(group) > 1 and (longest := [index for index in group if len(names[index]) == length]):
                codes.update([group[0] << 32 | index for index in longest])
                codes.update([min(index, longest[0]) << 32 | max(index, longest[0]) for index in group])
        pairs.append(np.fromiter(codes, np.int64, len(codes)))
    ordered = np.sort(np.concatenate(pairs))
    return np.column_stack([ordered >> 32, ordered]).astype(np.int32)
