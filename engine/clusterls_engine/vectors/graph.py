"""The weighted graph of neighbours: heavy inside a dense region, light across a gap or a valley."""

import math
from typing import NamedTuple

import numpy as np

from clusterls_engine.vectors.compute import in_threads, kernel, spans
from clusterls_engine.vectors.neighbours import Neighbours
from clusterls_engine.vectors.points import Array

_OVERLAP_POWER = 1.5
_DENSITY_RANGE = 10


class Graph(NamedTuple):
    """Undirected: the edges of point i are `starts[i]:starts[i + 1]` of `targets` and `weights`."""

    starts: Array
    targets: Array
    weights: Array


def edge_weights(neighbours: Neighbours) -> Array:
    """A weight for each neighbour: the product of three signs that the edge lies inside a cluster.

    Its ends share neighbours (Jaccard overlap), it is short next to their other edges, and they are dense.
    """
    indices, distances = neighbours
    k = indices.shape[1]
    radius = distances.mean(axis=1, dtype=np.float64) + 1e-30
    density = (np.median(radius) / radius).clip(1 / _DENSITY_RANGE, _DENSITY_RANGE)
    weights = np.empty(indices.shape, np.float32)
    # Two neighbourhoods of k + 1 points, each with its centre, can have 0 to k + 1 in common.
    common = np.arange(k + 2)
    overlap = (common / (2 * (k + 1) - common)) ** _OVERLAP_POWER

    def weigh(span: tuple[int, int]) -> None:
        _weigh(indices, distances, radius, density, overlap, *span, np.zeros(len(indices), np.uint8), weights)

    in_threads(weigh, spans(len(indices)))
    return weights


def symmetrise(indices: Array, weights: Array) -> Graph:
    """List each edge at both of its ends. Mutual neighbours thus have two edges."""
    count, k = indices.shape
    starts = np.concatenate([[0], np.cumsum(np.bincount(indices.ravel(), minlength=count) + k)])
    graph = Graph(starts, np.empty(starts[-1], np.int32), np.empty(starts[-1], np.float32))
    _list_both_ways(indices, weights, starts[:-1].copy(), graph.targets, graph.weights)
    return graph


def shake(weights: Array, seed: int) -> Array:
    """Each weight times a random factor of about 1."""
    noise = np.random.default_rng(seed).standard_exponential(weights.shape, dtype=np.float32)
    shaken: Array = weights * np.sqrt(noise + 1e-3)
    return shaken


def move_points(graph: Graph, labels: Array, price: float, rounds: int) -> Array:
    """Move each point, in place, to the cluster that has most of its weight, less `price` for each member."""
    sizes = np.bincount(labels)
    _move(*graph, labels, sizes, np.zeros(len(sizes)), float(price), rounds)
    return labels


@kernel
def _move(
    starts: Array, targets: Array, weights: Array,
    labels: Array, sizes: Array, tally: Array, price: float, rounds: int,
) -> None:  # fmt: skip
    for _ in range(rounds):
        moved = False
        for row in range(len(labels)):
            best = labels[row]
            sizes[best] -= 1
            for edge in range(starts[row], starts[row + 1]):
                tally[labels[targets[edge]]] += weights[edge]
            most = tally[best] - price * sizes[best]
            for edge in range(starts[row], starts[row + 1]):
                label = labels[targets[edge]]
                if tally[label] - price * sizes[label] > most:
                    best, most = label, tally[label] - price * sizes[label]
                tally[label] = 0
            moved |= best != labels[row]
            labels[row] = best
            sizes[best] += 1
        if not moved:
            break


@kernel
def _weigh(
    indices: Array, distances: Array, radius: Array, density: Array, overlap: Array,
    start: int, stop: int, marked: Array, weights: Array,
) -> None:  # fmt: skip
    k = indices.shape[1]
    for row in range(start, stop):
        marked[row] = 1
        for a in range(k):
            marked[indices[row, a]] = 1
        for a in range(k):
            other, common = np.uint32(indices[row, a]), 1
            for b in range(k):
                common += marked[np.uint32(indices[other, b])]
            # The cap keeps every weight above zero, however far the outlier.
            stretch = min(distances[row, a] / radius[row] * distances[row, a] / radius[other], 30.0)
            weights[row, a] = overlap[common] * math.exp(-stretch) * density[row] * density[other]
        marked[row] = 0
        for a in range(k):
            marked[indices[row, a]] = 0


@kernel
def _list_both_ways(indices: Array, directed: Array, free: Array, targets: Array, weights: Array) -> None:
    for row in range(len(indices)):
        for a in range(indices.shape[1]):
            other = indices[row, a]
            targets[free[row]], weights[free[row]] = other, directed[row, a]
            targets[free[other]], weights[free[other]] = row, directed[row, a]
            free[row] += 1
            free[other] += 1
