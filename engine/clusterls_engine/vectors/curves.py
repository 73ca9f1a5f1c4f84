"""Many Hilbert curves through one set of real-valued points."""

import numpy as np

from clusterls_engine.vectors.components import principal_axes
from clusterls_engine.vectors.compute import in_threads
from clusterls_engine.vectors.hilbert import hilbert_order
from clusterls_engine.vectors.points import Array, row_chunks
from clusterls_engine.vectors.preparation import Quantiser

_COMPONENTS = 24
_AXES_PER_CURVE = 16
_KEY_BITS = 128
_SAMPLE = 8192


def curve_orders(points: Array, count: int, rng: np.random.Generator) -> list[Array]:
    """The order of centred `points` along `count` curves, each through another random rotation of them.

    A curve keeps most neighbours close and parts a few. Another rotation parts other ones.
    """
    if points.shape[1] > _COMPONENTS:
        sample = points[:_SAMPLE]
        points = points @ principal_axes(sample.__getitem__, sample.shape, _COMPONENTS, rng)
    width = min(_AXES_PER_CURVE, points.shape[1])
    bits = min(24, _KEY_BITS // width)
    typical = float(np.quantile(np.abs(points[:_SAMPLE]).max(axis=1), 0.9)) or 1.0

    def order_along(rng: np.random.Generator) -> Array:
        rotation = np.linalg.qr(rng.standard_normal((points.shape[1], width))).Q / typical
        turned = (rotation.T.astype(np.float32) @ points.T).T
        chunks = [turned[rows] for rows in row_chunks(turned.shape)]
        for chunk in chunks:
            # Squashing the tails keeps a far outlier from crowding the rest into one cell.
            chunk /= np.sqrt(np.sqrt(1 + np.square(chunk.clip(-4, 4, out=chunk))))
        quantiser = Quantiser.fit(turned, bits)
        return hilbert_order(np.concatenate([quantiser.transform(chunk) for chunk in chunks]), bits)

    return in_threads(order_along, [np.random.default_rng(seed) for seed in rng.integers(2**63, size=count)])


def places_in(order: Array) -> Array:
    """The inverse of `order`: each row's place on the curve."""
    places = np.empty(len(order), np.int32)
    places[order] = np.arange(len(order), dtype=np.int32)
    return places
