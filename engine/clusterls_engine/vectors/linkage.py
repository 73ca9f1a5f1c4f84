"""Linkage analysis: what the gaps between neighbours on one Hilbert curve say about the clusters."""

import math
from dataclasses import dataclass

import numpy as np

from clusterls_engine.vectors.points import Array, row_chunks

OUTLIER_SIZE = 10
_NOISE_SKIP = 5
_NEIGHBOURHOOD = 0.4
_DENSITY_SAMPLE = 200


@dataclass(frozen=True)
class Linkage:
    distance: float
    """Points this close belong together."""
    density_threshold: int
    """The median number of points within 0.4 of `distance`, in a window of sqrt(N/2) along the curve."""
    estimated_clusters: int
    """Runs along the curve with no gap above `distance`. The curve may visit a cluster more than once."""
    estimated_outliers: int
    """Points in runs too short to count as clusters."""


def outlier_size(count: int) -> int:
    """The largest group that is too small to be a cluster among `count` points."""
    return min(OUTLIER_SIZE, count // 10)


def analyse_linkage(points: Array, order: Array) -> Linkage:
    """Analyse `points` along the curve that visits their rows in `order`."""
    gaps = curve_gaps(points, order)
    distance = linkage_distance(gaps)
    runs = np.diff(np.flatnonzero(np.concatenate([[True], gaps > distance, [True]])))
    small = runs <= outlier_size(len(points))

    reach = math.ceil(math.sqrt(len(points) / 2) / 2)
    densities = []
    for place in range(0, len(order), 1 + len(order) // _DENSITY_SAMPLE):
        window = order[max(0, place - reach) : place + reach + 1]
        densities.append((_lengths(points, window, order[place]) <= _NEIGHBOURHOOD * distance).sum() - 1)
    return Linkage(distance, int(np.median(densities)), int((~small).sum()), int(runs[small].sum()))


def curve_gaps(points: Array, order: Array) -> Array:
    """The distance from each point on the curve to the next."""
    return step_lengths(points, order[1:], order[:-1])


def step_lengths(points: Array, rows: Array, others: Array) -> Array:
    """The distance from each of `rows` to its partner in `others`."""
    parts = row_chunks((len(rows) + 1, points.shape[1]))
    return np.concatenate([_lengths(points, rows[part], others[part]) for part in parts])


def linkage_distance(gaps: Array) -> float:
    """The gap just before the first sharp jump in the upper half of the sorted gaps, or else the longest."""
    ordered = np.sort(gaps)
    if len(ordered) < 2:
        return float(ordered.sum())
    # Cutting any earlier would leave the average run too short to be a cluster.
    middle = len(ordered) - 1 - len(ordered) // max(2, outlier_size(len(ordered) + 1))
    # A few stray gaps inside a jump would hide it, so it is measured across several positions.
    skip = min(_NOISE_SKIP, 1 + len(ordered) // 20)
    before = ordered[middle:]
    jumps = np.append(before[skip:], np.full(min(skip, len(before)), before[-1])) - before
    # Sharp is against the spread of the gaps so far, and against what chance does to a small sample.
    spread = before - ordered[len(ordered) // 4]
    sharp = np.flatnonzero(jumps > np.maximum(spread / 2, before * 6 / math.sqrt(len(ordered))))
    if not len(sharp):
        return float(ordered[-1])
    steps = before[sharp[0] : sharp[0] + skip + 1]
    return float(steps[np.diff(steps).argmax()])


def _lengths(points: Array, rows: Array, others: Array) -> Array:
    steps = np.subtract(points[rows], points[others], dtype=np.result_type(points, np.float32))
    lengths: Array = np.sqrt(np.einsum("ij,ij->i", steps, steps))
    return lengths
