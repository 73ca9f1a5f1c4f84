"""The algorithms of clusterls. Nothing here reads files, prints or knows about editors."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from clusterls_engine.names.clusters import cluster_names as cluster_names
    from clusterls_engine.names.distance import lc_substring_distance as lc_substring_distance
    from clusterls_engine.names.labels import recommend_labels as recommend_labels

# Loaded on first use, so that the hook never pays for NumPy or SciPy.
_MODULE_OF = {
    "cluster_names": "names.clusters",
    "lc_substring_distance": "names.distance",
    "recommend_labels": "names.labels",
}

__all__ = sorted(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    value = globals()[name] = getattr(importlib.import_module(f"{__name__}.{_MODULE_OF[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__
