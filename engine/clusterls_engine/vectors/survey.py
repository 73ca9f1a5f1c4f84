"""Each point's neighbours, once near copies count as one point."""

from typing import NamedTuple

import numpy as np

from clusterls_engine.progress import Progress
from clusterls_engine.vectors.curves import curve_orders
from clusterls_engine.vectors.joining import join
from clusterls_engine.vectors.linkage import step_lengths
from clusterls_engine.vectors.neighbours import Neighbours, search_curves
from clusterls_engine.vectors.points import Array
from clusterls_engine.vectors.reduction import Space

NEIGHBOURS = 20
_SMALL_SET_NEIGHBOURS = 12
_COPY_RATIO = 300
_RARE_COPY_RATIO = 30
_ROUNDING = 2e-6
"""Over the length of a typical point: what a few float32 operations lose."""
_HARMLESS_SHARE = 0.05
_HARMLESS_GROUP = 4


class Survey(NamedTuple):
    space: Space
    orders: list[Array]
    """The points along each curve."""
    neighbours: Neighbours

    @property
    def copies(self) -> Array:
        """How many input rows each point stands for."""
        return np.bincount(self.space.row_of)


def survey(
    space: Space, orders: list[Array], rng: np.random.Generator, progress: Progress, *, fold: bool
) -> Survey:
    while (count := len(space.points)) > 1:
        neighbours = search_curves(space.points, orders, _neighbours_among(count), rng, progress)
        groups = _near_copies(space.points, neighbours) if fold else np.arange(count)
        sizes = np.bincount(groups)
        # Near copies crowd out true neighbours, so if there are many, fold them and search again.
        if sizes.max() <= _HARMLESS_GROUP and np.count_nonzero(sizes) > (1 - _HARMLESS_SHARE) * count:
            return Survey(space, orders, neighbours)
        space = space.folded(groups)
        orders = curve_orders(space.points, len(orders), rng)
    return Survey(space, orders, Neighbours(np.zeros((1, 0), np.int32), np.zeros((1, 0), np.float32)))


def _neighbours_among(count: int) -> int:
    """Fewer in a small set, where twenty would reach across whole clusters."""
    if count <= NEIGHBOURS:
        return count - 1
    return min(NEIGHBOURS, count // 3, max(_SMALL_SET_NEIGHBOURS, count // 8))


def _near_copies(points: Array, neighbours: Neighbours) -> Array:
    """Groups of points, such as one text embedded twice, that are far closer than neighbours usually are."""
    indices, distances = neighbours
    usual = float(np.quantile(distances[:, -1 if len(points) > NEIGHBOURS else 0], 0.75))
    rounding = _ROUNDING * float(np.median(np.linalg.norm(points[:1000], axis=1))) * (points.shape[1] > 2)
    rows, places = np.nonzero(distances <= max(usual / 10, 1000 * rounding))
    others = indices[rows, places]
    # The search finds distances from products, which is too coarse for these.
    lengths = step_lengths(points, rows, others)
    # In many dimensions chance brings no points close. But if most are close, those are the clusters.
    rare = points.shape[1] > 16 and len(np.unique(rows)) < len(points) / 2
    limit = max(usual / (_RARE_COPY_RATIO if rare else _COPY_RATIO), rounding)
    groups = join(rows[lengths <= limit], others[lengths <= limit], np.ones(len(points), int))
    # The core of a very dense cluster also has such steps, but other points lie just beyond it.
    crowded = np.zeros(len(groups), bool)
    crowded[groups[others[(lengths <= 3 * limit) & (groups[rows] != groups[others])]]] = True
    return np.where(crowded[groups], np.arange(len(groups)), groups)
