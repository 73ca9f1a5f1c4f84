"""`HilbertClustering`: the whole method, behind scikit-learn's estimator interface."""

import dataclasses
import numbers
import sys
from typing import Any, Literal, Self, get_args

import numpy as np
from numpy.typing import ArrayLike

from clusterls_engine.progress import Progress, no_progress
from clusterls_engine.vectors.compute import one_blas_thread
from clusterls_engine.vectors.curves import curve_orders
from clusterls_engine.vectors.discovery import discover, link
from clusterls_engine.vectors.levels import with_count, with_least_size
from clusterls_engine.vectors.linkage import analyse_linkage
from clusterls_engine.vectors.neighbours import compare_all
from clusterls_engine.vectors.outliers import membership
from clusterls_engine.vectors.points import Array, Seed, as_points
from clusterls_engine.vectors.reduction import Metric, Scaling, reduce_points
from clusterls_engine.vectors.survey import survey

Method = Literal["density", "single-link"]

_MOST_CURVES = 256


@dataclasses.dataclass(eq=False, kw_only=True)
class HilbertClustering:
    """Puts each point in exactly one cluster, without being told how many there are.

    `fit` sets `labels_` (from 0, the largest cluster first), `strengths_` and `outliers_`,
    `n_clusters_`, `linkage_`, `metric_`, `standardised_` and `n_features_in_`.
    """

    method: Method = "density"
    metric: Metric = "auto"
    """"auto" is Euclidean, but ignores the lengths of embeddings that were not normalised."""
    scaling: Scaling = "auto"
    """Whether to give the columns equal spreads. "auto" does, as far as their units seem to differ."""
    n_clusters: int | None = None
    """Merge or split the clusters found, until there are this many."""
    min_cluster_size: int | None = None
    """Merge each cluster of fewer rows into a neighbour."""
    n_curves: int = 8
    linkage_distance: float | None = None
    """For single-link, a distance to use in place of the one found."""
    random_state: Seed = 0

    def fit(self, X: ArrayLike, y: object = None, *, progress: Progress = no_progress) -> Self:  # noqa: N803
        """Cluster the rows of `X`. `y` is ignored."""
        self.check_parameters()
        given, rng = as_points(X), np.random.default_rng(self.random_state)
        if (self.min_cluster_size or 0) > len(given):
            raise ValueError(f"a cluster of {self.min_cluster_size:,} needs more than {len(given):,} points")
        with one_blas_thread():
            progress("Sorting along curves", 0, 2)
            space = reduce_points(given, self.metric, self.scaling)
            progress("Sorting along curves", 1, 2)
            orders = curve_orders(space.points, self.n_curves, rng)
            linkage = analyse_linkage(space.points, orders[0])
            near = survey(space, orders, rng, progress, fold=self.method == "density")
            progress("Clustering", 0, 1)
            if self.method == "density":
                found = discover(given, near, rng)
            else:
                chosen = self.linkage_distance
                found = link(near, linkage.distance if chosen is None else chosen / space.unit)
            labels = found.labels
            if self.n_clusters:
                labels = with_count(near, found, self.n_clusters)
            if self.min_cluster_size:
                labels = with_least_size(near, found, self.min_cluster_size)
        strengths, outliers = membership(near, labels)
        row_of = near.space.row_of
        self.labels_ = _number_by_size(labels[row_of])
        self.strengths_ = strengths[row_of]
        self.outliers_ = (outliers if found.outliers is None else found.outliers)[row_of]
        self.n_clusters_ = int(self.labels_.max()) + 1
        self.n_features_in_ = given.shape[1]
        self.linkage_ = dataclasses.replace(linkage, distance=linkage.distance * space.unit)
        self.metric_: Metric = "cosine" if space.projection.cosine else "euclidean"
        self.standardised_ = space.standardised
        self._projection, self._points = space.projection, space.points
        self._point_labels = self.labels_[space.source]
        return self

    def fit_predict(self, X: ArrayLike, y: object = None) -> Array:  # noqa: N803
        return self.fit(X).labels_

    def predict(self, X: ArrayLike) -> Array:  # noqa: N803
        """For each row, the cluster of the nearest point that was fitted."""
        if not hasattr(self, "labels_"):
            # scikit-learn expects its own kind of ValueError, and has loaded it if it is the caller.
            error = getattr(sys.modules.get("sklearn.exceptions"), "NotFittedError", ValueError)
            raise error("this HilbertClustering is not fitted yet; call fit first")
        given = as_points(X)
        if given.shape[1] != self.n_features_in_:
            raise ValueError(
                f"X has {given.shape[1]} features, but HilbertClustering is expecting "
                f"{self.n_features_in_} features as input"
            )
        with one_blas_thread():
            nearest = compare_all(self._projection(given, np.arange(len(given))), self._points, 1)
        labels: Array = self._point_labels[nearest.indices[:, 0]]
        return labels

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
        for noun, value in (("number of clusters", self.n_clusters), ("least size", self.min_cluster_size)):
            if value is not None and not (isinstance(value, numbers.Integral) and value >= 1):
                raise ValueError(f"the {noun} must be a whole number from 1, not {value}")
        if self.n_clusters and self.min_cluster_size:
            raise ValueError("give either a number of clusters or a least size, not both")


def _number_by_size(labels: Array) -> Array:
    """Labels from 0: the largest cluster first, and equal ones in order of appearance."""
    _, first, cluster, sizes = np.unique(labels, return_index=True, return_inverse=True, return_counts=True)
    numbered: Array = np.argsort(np.lexsort((first, -sizes)))[cluster]
    return numbered
