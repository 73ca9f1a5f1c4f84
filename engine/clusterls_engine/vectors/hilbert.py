"""The Hilbert curve in any number of dimensions.

The transform is John Skilling's ("Programming the Hilbert curve", 2004). It turns a point's coordinates into
the "transposed" index, whose bits, read across the axes from the top level down, are the position on the
curve. Arrays here hold one row an axis, so that each step handles every point at once.
"""

import itertools
import operator
from collections.abc import Sequence
from typing import overload

import numpy as np
from numpy.typing import ArrayLike

from clusterls_engine.vectors.points import Array, as_points

MAX_BITS = 64


def hilbert_index(point: ArrayLike, bits: int) -> int | list[int]:
    """The position on the curve of a point with `bits` bits a coordinate; a list for a matrix of points."""
    single = np.ndim(point) == 1
    axes = _axes_of([point] if single else point, bits)
    keys = _keys(_to_transposed(axes, bits), bits)
    padding = 8 * keys.shape[1] - len(axes) * bits
    indices = [int.from_bytes(key.tobytes()) >> padding for key in keys]
    return indices[0] if single else indices


@overload
def hilbert_point(index: int, dimensions: int, bits: int) -> list[int]: ...
@overload
def hilbert_point(index: Sequence[int], dimensions: int, bits: int) -> list[list[int]]: ...
def hilbert_point(index: int | Sequence[int], dimensions: int, bits: int) -> list[int] | list[list[int]]:
    """The inverse of `hilbert_index`: the point at a position, or a list of points for several."""
    dtype = _coordinate_type(bits)
    if dimensions < 1:
        raise ValueError(f"dimensions must be at least 1, not {dimensions}")
    given = np.asarray(index, dtype=object)
    indices = [operator.index(value) for value in given.flat]
    length = dimensions * bits
    if any(value < 0 or value.bit_length() > length for value in indices):
        raise ValueError(f"an index must be from 0 to 2**{length} - 1")
    size = (length + 7) // 8
    packed = np.frombuffer(b"".join(value.to_bytes(size) for value in indices), np.uint8)
    levels = np.unpackbits(packed.reshape(-1, size), axis=1)[:, -length:].T.reshape(bits, dimensions, -1)
    axes = np.zeros((dimensions, len(indices)), dtype)
    for level in levels:
        axes = axes << 1 | level
    points: list[list[int]] = _from_transposed(axes, bits).T.tolist()
    return points if given.ndim else points[0]


def hilbert_order(points: ArrayLike, bits: int | None = None, permutation: ArrayLike | None = None) -> Array:
    """The row numbers of non-negative integer `points` in the order that the curve visits them.

    `bits` defaults to what the largest coordinate needs. Each `permutation` of the axes gives another curve.
    Equal points keep their order.
    """
    if bits is None:
        bits = max(1, int(as_points(points).max()).bit_length())
    axes = _axes_of(points, bits)
    if permutation is not None:
        if not np.array_equal(np.sort(permutation), np.arange(len(axes))):
            raise ValueError(f"the permutation must hold each of 0 to {len(axes) - 1} once")
        axes = axes[np.asarray(permutation)]
    keys = _keys(_to_transposed(axes, bits), bits)
    # Sorting integers is many times faster than sorting strings, and the first 64 bits settle most points.
    leading = keys.view(">u8")[:, 0].astype(np.uint64)
    order = np.argsort(leading)
    same = np.diff(leading[order]) == 0
    tied = np.append(same, False) | np.append(False, same)
    rows = np.sort(order[tied])
    order[tied] = rows[np.argsort(keys[rows].view(f"S{keys.shape[1]}")[:, 0], kind="stable")]
    return order


def _coordinate_type(bits: int) -> np.dtype:
    if not 1 <= bits <= MAX_BITS:
        raise ValueError(f"bits must be from 1 to {MAX_BITS}, not {bits}")
    return np.min_scalar_type(2**bits - 1)


def _axes_of(points: object, bits: int) -> Array:
    dtype = _coordinate_type(bits)
    # Left to itself, NumPy reads a list that mixes small integers with those past 2**63 as floats.
    matrix = points if isinstance(points, np.ndarray) else np.array(points, dtype=object)
    if matrix.ndim != 2 or not matrix.size:
        raise ValueError(f"points must have the shape (rows, dimensions), not {matrix.shape}")
    if matrix.dtype.kind not in "biu" and not all(isinstance(x, int | np.integer) for x in matrix.flat):
        raise ValueError("coordinates must be integers; Quantiser makes them from real numbers")
    if matrix.min() < 0 or int(matrix.max()) >> bits:
        raise ValueError(f"coordinates of {bits} bits must be from 0 to {2**bits - 1}")
    return np.array(matrix.T, dtype=dtype, order="C")


def _reflect_or_swap(first: Array, axis: Array, level: int) -> None:
    """Below `level`: invert `first` where `axis` has that bit set, and elsewhere swap the two."""
    below = (1 << level) - 1
    invert = (axis >> level & 1) * below
    swap = (first ^ axis) & (invert ^ below)
    first ^= invert | swap
    axis ^= swap


def _to_transposed(axes: Array, bits: int) -> Array:
    for level in range(bits - 1, 0, -1):
        for axis in axes:
            _reflect_or_swap(axes[0], axis, level)
    for previous, axis in itertools.pairwise(axes):
        axis ^= previous
    carry = np.zeros_like(axes[-1])
    for shift in range(1, bits):
        carry ^= axes[-1] >> shift
    axes ^= carry
    return axes


def _from_transposed(axes: Array, bits: int) -> Array:
    carry = axes[-1] >> 1
    axes[1:] ^= axes[:-1].copy()
    axes[0] ^= carry
    for level in range(1, bits):
        for axis in axes[::-1]:
            _reflect_or_swap(axes[0], axis, level)
    return axes


def _keys(transposed: Array, bits: int) -> Array:
    """Each point's index as a row of big-endian bytes, padded on the right to whole 64-bit words."""
    dimensions, count = transposed.shape
    packed = np.zeros(((dimensions * bits + 63) // 64 * 8, count), np.uint8)
    for place, (level, axis) in enumerate(itertools.product(reversed(range(bits)), transposed)):
        packed[place // 8] |= (axis & 1 << level != 0) * np.uint8(128 >> place % 8)
    return np.ascontiguousarray(packed.T)
