"""Telling one peak of density from several, where the graph of near neighbours cannot."""

import numpy as np

from clusterls_engine.vectors.components import principal_axes
from clusterls_engine.vectors.neighbours import Neighbours, compare_all
from clusterls_engine.vectors.points import Array

_SAMPLE = 3000
_LEAST_POINTS = 100
_STANDARD_ERRORS = 3.0


def share_one_peak(neighbours: Neighbours, labels: Array) -> bool:
    """Whether most clusters are slopes of another, as the arms of one skewed cloud are.

    The densest point of a slope has a denser neighbour, which lies in another cluster.
    """
    radius = neighbours.distances.mean(axis=1)
    by_density = np.argsort(radius)
    _, first, sizes = np.unique(labels[by_density], return_index=True, return_counts=True)
    densest = by_density[first]
    slopes = radius[neighbours.indices[densest]].min(axis=1) < radius[densest]
    return bool(sizes[slopes].sum() > 0.75 * sizes[first > 0].sum())


def broad_peaks(points: Array) -> Array:
    """Labels by the peaks of a much smoothed density, which shows the valley between overlapping clouds.

    `points` are in random order. The density is that of two principal components. A peak counts if
    it stands higher above its pass than chance allows (Chazal et al. 2013).
    """
    if len(points) < _LEAST_POINTS:
        return np.zeros(len(points), int)
    centred = points[:_SAMPLE] - np.median(points[:_SAMPLE], axis=0)
    axes = principal_axes(centred.__getitem__, centred.shape, 16, np.random.default_rng(0))
    flat = points @ axes[:, :2]
    sample = flat[:_SAMPLE]
    k = round(len(sample) ** 0.7)
    indices, distances = compare_all(sample, sample, k)
    height = -flat.shape[1] * np.log(distances.mean(axis=1) + 1e-30)
    prominent = _STANDARD_ERRORS * np.sqrt(2 / k)

    # From the top down, each point joins its highest neighbour, and low peaks that meet there are absorbed.
    peak_of = np.full(len(sample), -1)
    for row in np.argsort(-height).tolist():
        above = indices[row, :20][peak_of[indices[row, :20]] >= 0]
        peak_of[row] = peak_of[above[height[above].argmax()]] if len(above) else row
        met = sorted(set(peak_of[above].tolist()), key=height.__getitem__)
        for peak in met[:-1]:
            if height[peak] - height[row] < prominent:
                peak_of[peak_of == peak] = met[-1]
    kept = np.bincount(peak_of)[peak_of] >= k
    if len(set(peak_of[kept].tolist())) < 2:
        return np.zeros(len(points), int)
    labels: Array = peak_of[kept][compare_all(flat, sample[kept], 1).indices[:, 0]]
    return labels
