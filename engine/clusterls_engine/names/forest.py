"""The minimum spanning forest of names under the lcSubstr distance, without comparing all pairs.

A close pair shares a substring that covers most of the longer name, so that substring starts near the
front of both. Sort those early suffixes, and link each to the nearest one on either side whose name is no
longer. Any close pair is then joined by a path of links no heavier than itself, so the links have the
same spanning-forest weights as all pairs.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from clusterls_engine.names.suffixes import Indices, sort_suffixes

THRESHOLD = 0.35


@dataclass(frozen=True)
class Forest:
    """Edges between `names[first]` and `names[second]`, lightest first. The names are distinct and sorted."""

    names: list[str]
    first: Indices
    second: Indices
    distance: NDArray[np.float64]


def spanning_forest(names: Iterable[str], threshold: float = THRESHOLD) -> Forest:
    """The forest over the pairs whose distance is at most `threshold`."""
    if isinstance(names, str):
        raise TypeError("names must be a collection of strings, not one string")
    if not 0 <= threshold <= 1:
        raise ValueError(f"threshold must be between 0 and 1, not {threshold}")
    distinct = sorted(dict.fromkeys(names))
    if len(distinct) < 2:
        return Forest(distinct, np.zeros(0, np.int32), np.zeros(0, np.int32), np.zeros(0))
    first, second, distance = _links(distinct, Fraction(str(threshold)))
    order = np.argsort(first.astype(np.int64) << 32 | second)
    order = order[np.argsort(distance[order], kind="stable")]
    kept = order[spanning_edges(len(distinct), first[order], second[order])[0]]
    return Forest(distinct, first[kept], second[kept], distance[kept])


def spanning_edges(count: int, first: Indices, second: Indices) -> tuple[NDArray[np.bool_], Indices]:
    """The edges that Kruskal's algorithm keeps when it takes them in order, and each node's component.

    Boruvka's rounds keep the same edges, and each round is a few array operations.
    """
    kept = np.zeros(len(first), np.bool_)
    component = np.arange(count, dtype=np.int32)
    edge = np.arange(len(first))
    while (crossing := first != second).any():
        edge, first, second = edge[crossing], first[crossing], second[crossing]
        lightest = np.full(count, len(edge))
        for end in (first, second):
            np.minimum.at(lightest, end, np.arange(len(edge)))
        node = np.flatnonzero(lightest < len(edge))
        chosen = lightest[node]
        kept[edge[chosen]] = True
        parent = np.arange(count, dtype=np.int32)
        parent[node] = other = first[chosen] + second[chosen] - node
        root = node[(parent[other] == node) & (node < other)]
        parent[root] = root
        while (parent[node] != (above := parent[parent[node]])).any():
            parent[node] = above
        component, first, second = parent[component], parent[first], parent[second]
    return kept, component


def _links(names: list[str], threshold: Fraction) -> tuple[Indices, Indices, NDArray[np.float64]]:
    lengths = np.fromiter(map(len, names), np.int32, len(names))
    sizes, size_of = np.unique(lengths, return_inverse=True)
    slack = np.array([math.floor(size * threshold) for size in sizes.tolist()], np.int32)[size_of]
    owner, shared = sort_suffixes(names, lengths, slack + 1)
    needed = (lengths - slack)[owner]
    # Scrambling the order of equally long names keeps the pointer chains below short.
    rank = lengths[owner].astype(np.int64) << 32
    rank |= np.arange(len(owner), dtype=np.uint32) * np.uint32(0x9E3779B1)

    shared[0] = -1
    shared_with_next = np.roll(shared, -1)
    sides = []
    for step, overlap in ((-1, shared), (1, shared_with_next)):
        source, target = _nearest_lower(rank, needed, overlap, step)
        longer, shorter = owner[source], owner[target]
        distance = (lengths[longer] - overlap[source]) / np.maximum(lengths[longer], 1)
        sides.append((np.minimum(longer, shorter), np.maximum(longer, shorter), distance))
    first, second, distance = map(np.concatenate, zip(*sides, strict=True))
    return first, second, distance


def _nearest_lower(
    rank: NDArray[np.int64], needed: Indices, overlap: Indices, step: int
) -> tuple[NDArray[np.intp], Indices]:
    """Link each suffix to the nearest of lower rank in direction `step`, where they share enough.

    `overlap` starts as the prefix shared with the next suffix, and ends as that shared with the target.
    """
    target = np.arange(step, len(rank) + step, dtype=np.int32)
    # A longer name's suffix keeps moving while a shorter one's may still want to jump over it.
    floor = needed.min()
    moving = np.flatnonzero(overlap >= floor)
    while len(moving := moving[rank[target[moving]] > rank[moving]]):
        passed = target[moving]
        overlap[moving] = np.minimum(overlap[moving], overlap[passed])
        target[moving] = target[passed]
        moving = moving[overlap[moving] >= floor]
    source = np.flatnonzero(overlap >= needed)
    return source, target[source]
