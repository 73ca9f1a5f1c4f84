"""Joining groups along edges (union-find)."""

import numpy as np

from clusterls_engine.vectors.compute import kernel
from clusterls_engine.vectors.points import Array


def join(first: Array, second: Array, sizes: Array, *, enough: int = 2**62, most_joins: int = 2**62) -> Array:
    """Join the ends of each edge in turn, unless both groups have `enough` in `sizes`.

    Returns, for each item, one member that stands for its group.
    """
    parent = np.arange(len(sizes))
    _join(first.astype(np.int64), second.astype(np.int64), parent, sizes.astype(np.int64), enough, most_joins)
    return parent


@kernel
def _root(parent: Array, row: int) -> int:
    while parent[row] != row:
        parent[row] = parent[parent[row]]
        row = parent[row]
    return row


@kernel
def _join(first: Array, second: Array, parent: Array, sizes: Array, enough: int, joins_left: int) -> None:
    for edge in range(len(first)):
        one, other = _root(parent, first[edge]), _root(parent, second[edge])
        if joins_left > 0 and one != other and min(sizes[one], sizes[other]) < enough:
            parent[one] = other
            sizes[other] += sizes[one]
            joins_left -= 1
    for row in range(len(parent)):
        parent[row] = _root(parent, row)
