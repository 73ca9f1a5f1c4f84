"""`HilbertClustering`: the whole method, behind scikit-learn's estimator interface."""

import dataclasses
from typing import Any, Literal, Self, get_args

import numpy as np
from numpy.typing import ArrayLike

from clusterls_engine.progress import Progress, no_progress
from clusterls_engine.vectors.compute import one_blas_thread
from clusterls_engine.vectors.curves import curve_orders, places_in
from clusterls_engine.vectors.density import density_clusters
from clusterls_engine.vectors.growth import originals
from clusterls_engine.vectors.linkage import OUTLIER_SIZE, analyse_linkage
from clusterls_engine.vectors.neighbours import Neighbours, search_curves
from clusterls_engine.vectors.outliers import sparse_points
from clusterls_engine.vectors.points import Array, Seed, as_points
from clusterls_engine.vectors.reduction import Metric, Scaling, reduce_points
from clusterls_engine.vectors.single_link import single_link_clusters

Method = Literal["density", "single-link"]

_MOST_CURVES = 256
_NEIGHBOURS = 20
_SMALL_SET_NEIGHBOURS = 12
_TOLERATED_COPIES = 0.05


@dataclasses.dataclass(eq=False, kw_only=True)
class HilbertClustering:
    """Puts each point in exactly one cluster, without being told how many there are.

    `fit` sets `labels_` (from 0, the largest cluster first), `outliers_` (a flag for each point),
    `n_clusters_`, `linkage_`, `standardised_` and `n_features_in_`.
    """

    method: Method = "density"
    metric: Metric = "euclidean"
    scaling: Scaling = "auto"
    """Whether to give the columns equal spreads. "auto" does if they are plainly in different units."""
    n_curves: int = 8
    linkage_distance: float | None = None
    """For single-link, a distance to use in place of the one found."""
    random_state: Seed = 0

    def fit(self, X: ArrayLike, y: object = None, *, progress: Progress = no_progress) -> Self:  # noqa: N803
        """Cluster the rows of `X`. `y` is ignored."""
        self.check_parameters()
        points = as_points(X)
        with one_blas_thread():
            labels, outliers, row_of = self._cluster(
                points, np.random.default_rng(self.random_state), progress
            )
        self.labels_ = _number_by_size(labels[row_of])
        self.outliers_ = outliers[row_of]
        self.n_clusters_ = int(self.labels_.max()) + 1
        self.n_features_in_ = points.shape[1]
        return self

    def fit_predict(self, X: ArrayLike, y: object = None) -> Array:  # noqa: N803
        return self.fit(X).labels_

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}

    def set_params(self, **parameters: Any) -> Self:
        if unknown := parameters.keys() - self.get_params().keys():
            raise ValueError(f"HilbertClustering has no parameter {min(unknown)!r}")
        vars(self).update(parameters)
        return self

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import Tags, TargetTags  # Only scikit-learn calls this, so it is installed.

        return Tags(estimator_type="clusterer", target_tags=TargetTags(required=False))

    def check_parameters(self) -> None:
        """Raise the ValueError that `fit` would."""
        for name, kind in (("method", Method), ("metric", Metric), ("scaling", Scaling)):
            if getattr(self, name) not in get_args(kind):
                raise ValueError(f"{name} must be one of {get_args(kind)}, not {getattr(self, name)!r}")
        if not 1 <= self.n_curves <= _MOST_CURVES:
            raise ValueError(f"the number of curves must be from 1 to {_MOST_CURVES}, not {self.n_curves}")
        if self.linkage_distance is not None and not (
            self.method == "single-link" and 0 <= self.linkage_distance < np.inf
        ):
            raise ValueError("a linkage distance must be 0 or more, and needs the method single-link")

    def _cluster(
        self, given: Array, rng: np.random.Generator, progress: Progress
    ) -> tuple[Array, Array, Array]:
        """Labels and outlier flags for the distinct points, and each given row's place among them."""
        progress("Sorting along curves", 0, 2)
        points, row_of, unit, self.standardised_ = reduce_points(given, self.metric, self.scaling, rng)
        progress("Sorting along curves", 1, 2)
        orders = curve_orders(points, self.n_curves, rng)
        linkage = analyse_linkage(points, orders[0])
        self.linkage_ = dataclasses.replace(linkage, distance=linkage.distance * unit)

        while True:
            count = len(points)
            few = count <= _NEIGHBOURS  # So few points have no density to estimate.
            if count == 1 or (
                few and self.method == "density" and np.median(np.bincount(row_of)) >= OUTLIER_SIZE
            ):
                return np.arange(count), np.zeros(count, bool), row_of
            neighbours = search_curves(
                points, orders, count - 1 if few else _neighbours_among(count), rng, progress
            )
            if few or self.method == "single-link":
                distance = linkage.distance if self.linkage_distance is None else self.linkage_distance / unit
                return *single_link_clusters(points, orders, neighbours, distance), row_of
            # Near copies crowd out true neighbours, so if there are many, fold them and search again.
            kept, folded = np.unique(originals(neighbours), return_inverse=True)
            if len(kept) > (1 - _TOLERATED_COPIES) * count:
                break
            points, row_of = points[kept], folded[row_of]
            orders = curve_orders(points, self.n_curves, rng)

        progress("Clustering", 0, 1)
        order, place = orders[0], places_in(orders[0])
        del points, orders  # The graph needs their memory.
        # In curve order, neighbours are close in memory too.
        neighbours = Neighbours(place[neighbours.indices[order]], neighbours.distances[order])
        labels = density_clusters(neighbours, np.bincount(row_of)[order], rng)
        return labels, sparse_points(neighbours.distances, labels), place[row_of]


def _neighbours_among(count: int) -> int:
    """Fewer in a small set, where twenty would reach across whole clusters."""
    return min(_NEIGHBOURS, count // 3, max(_SMALL_SET_NEIGHBOURS, count // 8))


def _number_by_size(labels: Array) -> Array:
    """Labels from 0: the largest cluster first, and equal ones in order of appearance."""
    _, first, cluster, sizes = np.unique(labels, return_index=True, return_inverse=True, return_counts=True)
    numbers: Array = np.argsort(np.lexsort((first, -sizes)))[cluster]
    return numbers
