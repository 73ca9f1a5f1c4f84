"""Whether the lengths of rows, or the units of columns, would hide the clusters."""

import numpy as np

from clusterls_engine.vectors.points import Array, unit_rows
from clusterls_engine.vectors.topics import MANY_DIRECTIONS, direction_count, similarities

_UNEQUAL_UNITS = (6, 12)
"""Scaling begins when one column is the first multiple of a typical one, and is complete at the second."""
_TYPICAL_RANK = 16
_OFF_CENTRE = (0.25, 0.5)


def lengths_are_noise(sample: Array) -> bool:
    """Whether the rows are directions of arbitrary length, as embeddings that were not normalised are.

    Such a row's values grow together, so shuffling each column evens the lengths out. And where length means
    something, it goes with the angle to the nearest direction, or with that row's length.
    """
    sample = sample[sample.any(axis=1)]
    if min(sample.shape) <= MANY_DIRECTIONS:
        return False
    logs = _log_lengths(sample)
    spread = np.ptp(np.quantile(logs, [0.1, 0.9]))
    if spread < 0.2:
        return False
    shuffled = _log_lengths(np.random.default_rng(0).permuted(sample, axis=0))
    if spread < 1.5 * np.ptp(np.quantile(shuffled, [0.1, 0.9])):
        return False
    directions = unit_rows(sample.astype(np.float64))
    cosines = directions @ directions.T
    np.fill_diagonal(cosines, -1)
    ranks = np.argsort(np.argsort([logs, cosines.max(axis=1), logs[cosines.argmax(axis=1)]], kind="stable"))
    related = np.abs(np.atleast_2d(np.corrcoef(ranks))[0, 1:]).max() > 0.6
    # A few tight topics span few directions, but what sets their members apart spans many.
    steps = directions - directions[cosines.argmax(axis=1)]
    return not related and direction_count(similarities(steps)) >= MANY_DIRECTIONS


def _log_lengths(rows: Array) -> Array:
    logs: Array = np.log(np.einsum("ij,ij->i", unit_rows(rows.copy()), rows, dtype=np.float64) + 1e-300)
    return logs


def column_spreads(deviations: Array) -> Array:
    """Each column's mean deviation, with the largest 1% capped so that a wild value cannot set the scale."""
    rank = len(deviations) - 1 - max(len(deviations) // 100, len(deviations) > 20)
    caps = np.partition(deviations, rank, axis=0)[rank]
    capped = np.minimum(deviations, np.where(caps > 0, caps, np.inf))
    spreads: Array = (capped / len(deviations)).sum(axis=0, dtype=np.float64)
    return spreads


def unit_corrections(sample: Array, spreads: Array) -> Array:
    """What to divide each column by: 1 if all seem to be in one unit, up to its width if plainly not.

    Columns that are all centred on zero, as principal components are, differ in width for a reason.
    """
    corrections, varying = np.ones(len(spreads)), spreads > 0
    if varying.sum() < 2 or _log_ratio(spreads[varying]) <= np.log(_UNEQUAL_UNITS[0]):
        return corrections
    ordered, spreads = np.sort(sample[:, varying], axis=0), spreads[varying]
    covered, pieces = _coverage(ordered, spreads)
    # A column that is wide only because its clusters lie far apart is in no other unit.
    ratio = min(_log_ratio(spreads), _log_ratio(covered / pieces))
    off_centre = (np.abs((ordered / len(ordered)).sum(axis=0)) / spreads).max()
    power = np.interp(ratio, np.log(_UNEQUAL_UNITS), [0, 1])
    power *= np.interp(off_centre, _OFF_CENTRE, [0, 1])
    corrections[varying] = (np.sqrt(covered) * np.sqrt(spreads)) ** power
    return corrections


def _log_ratio(widths: Array) -> float:
    """Of the widest column to a typical one."""
    logs = np.sort(np.log(widths))[::-1]
    return float(logs[0] - logs[min(len(logs) // 2, _TYPICAL_RANK)])


def _coverage(ordered: Array, spreads: Array) -> tuple[Array, Array]:
    """For each sorted column, its spread without the empty stretches, and how many pieces those leave."""
    lag = max(2, len(ordered) // 40) if len(ordered) > 2 else 1
    steps = ordered[lag:] - ordered[:-lag]
    steps = np.sort(np.where(steps > 0, steps, np.inf), axis=0)
    short = steps[np.isfinite(steps).sum(axis=0) // 3, np.arange(len(spreads))]
    edge = len(ordered) // 20
    gaps = np.diff(ordered[edge : len(ordered) - edge], axis=0) > 10 * short
    # For a normal distribution, the two spreads are about equal.
    return np.minimum(spreads, short * (len(ordered) / lag / 3)), 1 + gaps.sum(axis=0)
