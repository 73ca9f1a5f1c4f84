"""The algorithms of clusterls. Nothing here reads files, prints or knows about editors."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from clusterls_engine.clustering import Clustering as Clustering
    from clusterls_engine.comparison import BCubed as BCubed
    from clusterls_engine.comparison import Comparison as Comparison
    from clusterls_engine.comparison import bcubed as bcubed
    from clusterls_engine.names.clusters import cluster_names as cluster_names
    from clusterls_engine.names.distance import lc_substring_distance as lc_substring_distance
    from clusterls_engine.names.labels import recommend_labels as recommend_labels
    from clusterls_engine.vectors.estimator import HilbertClustering as HilbertClustering
    from clusterls_engine.vectors.hilbert import hilbert_index as hilbert_index
    from clusterls_engine.vectors.hilbert import hilbert_order as hilbert_order
    from clusterls_engine.vectors.hilbert import hilbert_point as hilbert_point
    from clusterls_engine.vectors.layout import map_points as map_points
    from clusterls_engine.vectors.linkage import Linkage as Linkage
    from clusterls_engine.vectors.linkage import analyse_linkage as analyse_linkage
    from clusterls_engine.vectors.neighbours import nearest_neighbours as nearest_neighbours
    from clusterls_engine.vectors.points import squared_distances as squared_distances
    from clusterls_engine.vectors.preparation import Quantiser as Quantiser
    from clusterls_engine.vectors.preparation import bag_of_words as bag_of_words

# Loaded on first use, so that the hook never pays for NumPy or SciPy.
_MODULE_OF = {
    "cluster_names": "names.clusters",
    "lc_substring_distance": "names.distance",
    "recommend_labels": "names.labels",
    "Clustering": "clustering",
    "BCubed": "comparison",
    "Comparison": "comparison",
    "bcubed": "comparison",
    "HilbertClustering": "vectors.estimator",
    "hilbert_index": "vectors.hilbert",
    "hilbert_order": "vectors.hilbert",
    "hilbert_point": "vectors.hilbert",
    "map_points": "vectors.layout",
    "Linkage": "vectors.linkage",
    "analyse_linkage": "vectors.linkage",
    "nearest_neighbours": "vectors.neighbours",
    "squared_distances": "vectors.points",
    "Quantiser": "vectors.preparation",
    "bag_of_words": "vectors.preparation",
}

__all__ = sorted(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    value = globals()[name] = getattr(importlib.import_module(f"{__name__}.{_MODULE_OF[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__
