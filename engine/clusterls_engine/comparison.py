"""B-Cubed (Bagga and Baldwin 1998): how well one clustering matches another, without visiting pairs."""

import itertools
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clusterls_engine.clustering import Clustering

Labels = Clustering[Any] | Mapping[Any, Hashable] | Iterable[Hashable]
"""A clustering, a mapping or Series from item to label, or one label for each of the items 0, 1, 2..."""

_Integers = NDArray[np.int64]
_NAMED_IN_ERRORS = 5


@dataclass(frozen=True)
class BCubed:
    precision: float
    recall: float
    f: float
    alpha: float


@dataclass(frozen=True)
class Cost:
    """What one cluster takes from the score."""

    label: Hashable
    size: int
    loss: float
    """A solution cluster's share of `1 - precision`, or a gold cluster's share of `1 - recall`."""
    parts: int
    """How many clusters of the other side its items are in."""


class _Side(NamedTuple):
    labels: NDArray[Any]
    """The label that each number stands for. Some numbers may be unused."""
    cells: _Integers
    """For each non-zero count of the contingency table, the number of its cluster on this side."""


class Comparison:
    """The contingency table of two clusterings of the same items."""

    def __init__(self, solution: Labels, gold: Labels) -> None:
        (rows, row_labels), (columns, column_labels) = map(_numbered, _aligned(solution, gold))
        if len(rows) != len(columns):
            raise ValueError(f"the solution has {len(rows):,} labels and the gold has {len(columns):,}")
        pairs = rows * len(column_labels)
        pairs += columns
        cells, counts = _count(pairs)
        cell_rows, cell_columns = np.divmod(cells, len(column_labels))
        self._counts = counts.astype(np.float64)
        self._solution, self._gold = _Side(row_labels, cell_rows), _Side(column_labels, cell_columns)
        self.items = len(rows)

    def score(self, alpha: float = 0.5) -> BCubed:
        """`alpha` is the weight of precision in F: `1/F = alpha/precision + (1 - alpha)/recall`."""
        precision, recall = (
            float(self._earned(side)[1].sum()) / self.items for side in (self._solution, self._gold)
        )
        return _with_f(precision, recall, alpha)

    def all_alone(self, alpha: float = 0.5) -> BCubed:
        """The score of a solution with each item in a cluster of its own."""
        return _with_f(1, np.count_nonzero(self._earned(self._gold)[0]) / self.items, alpha)

    def all_together(self, alpha: float = 0.5) -> BCubed:
        """The score of a solution with one cluster."""
        return _with_f(np.square(self._earned(self._gold)[0] / self.items).sum(), 1, alpha)

    def mixed(self, count: int) -> list[Cost]:
        """The solution clusters that cost the most precision."""
        return self._costliest(self._solution, count)

    def split(self, count: int) -> list[Cost]:
        """The gold clusters that cost the most recall."""
        return self._costliest(self._gold, count)

    def _earned(self, side: _Side) -> tuple[NDArray[Any], NDArray[Any]]:
        """Each cluster's size, and the sum of its items' scores."""
        sizes = np.bincount(side.cells, self._counts)
        return sizes, np.bincount(side.cells, self._counts**2) / np.maximum(sizes, 1)

    def _costliest(self, side: _Side, count: int) -> list[Cost]:
        sizes, earned = self._earned(side)
        parts, losses = np.bincount(side.cells), (sizes - earned) / self.items
        impure = np.flatnonzero(parts > 1)
        worst = impure[np.argsort(-losses[impure], kind="stable")[:count]]
        return [
            Cost(label, int(sizes[number]), float(losses[number]), int(parts[number]))
            for number, label in zip(worst, side.labels[worst].tolist(), strict=True)
        ]


def bcubed(solution: Labels, gold: Labels, alpha: float = 0.5) -> BCubed:
    """The precision, recall and F of `solution` against `gold`."""
    return Comparison(solution, gold).score(alpha)


def _with_f(precision: float, recall: float, alpha: float) -> BCubed:
    if not 0 <= alpha <= 1:
        raise ValueError(f"alpha must be between 0 and 1, not {alpha}")
    return BCubed(
        float(precision), float(recall), float(1 / (alpha / precision + (1 - alpha) / recall)), alpha
    )


def _aligned(solution: Labels, gold: Labels) -> tuple[Iterable[Hashable], Iterable[Hashable]]:
    """Both sides' labels, with the items in one order."""
    solution, gold = _without_doubt(solution, gold), _without_doubt(gold, solution)
    if not isinstance(solution, Clustering | Mapping) and not isinstance(gold, Clustering | Mapping):
        return solution, gold
    ours, theirs = _by_item(solution), _by_item(gold)
    if ours.keys() != theirs.keys():
        raise ValueError("; ".join(_missing(ours, theirs, "gold") + _missing(theirs, ours, "solution")))
    return ours.values(), map(theirs.__getitem__, ours)


def _without_doubt(labels: Any, other: Any) -> Any:
    """A pandas Series as a mapping, where its index matters. Refuses what could be read in two ways."""
    if isinstance(labels, str | bytes | Set):
        raise TypeError(
            f"labels must be a sequence, a mapping or a Clustering, not a {type(labels).__name__}"
        )
    if _is_series(labels):
        # Beside a plain sequence, a Series is read by position, as scikit-learn reads it.
        named = (
            not labels.index.equals(other.index)
            if _is_series(other)
            else isinstance(other, Clustering | Mapping)
        )
        if not named:
            return labels
        if not labels.index.is_unique:
            raise ValueError("the index of a Series names an item twice")
        return dict(zip(labels.index, labels, strict=True))
    if isinstance(labels, Clustering) or hasattr(labels, "__array__"):
        return labels
    labels = labels if isinstance(labels, Mapping | Sequence) else list(labels)
    first = next(iter(labels.values() if isinstance(labels, Mapping) else labels), None)
    if isinstance(first, tuple | list | Set):
        raise TypeError(
            f"{first!r:.40} could be a label or a cluster's members; "
            "pass Clustering(clusters) for members, or turn each label into a string"
        )
    return labels


def _is_series(labels: object) -> bool:
    return hasattr(labels, "iloc") and getattr(labels, "ndim", 0) == 1


def _by_item(labels: Labels) -> Mapping[Any, Hashable]:
    if isinstance(labels, Clustering):
        return labels.labels()
    return labels if isinstance(labels, Mapping) else dict(enumerate(labels))


def _missing(items: Iterable[Hashable], others: Mapping[Any, Hashable], side: str) -> list[str]:
    absent = [item for item in items if item not in others]
    named = ", ".join(map(repr, absent[:_NAMED_IN_ERRORS]))
    more = f" and {len(absent) - _NAMED_IN_ERRORS:,} more" if len(absent) > _NAMED_IN_ERRORS else ""
    return [f"missing from the {side}: {named}{more}"] if absent else []


def _count(keys: _Integers) -> tuple[_Integers, _Integers]:
    """The distinct non-negative `keys`, and how often each occurs."""
    if keys.max() >= 2 * len(keys):
        # For a table this sparse, NumPy's vectorised sort measures several times faster than a hash table
        # or a radix sort, although only those are strictly linear.
        return np.unique(keys, return_counts=True)
    counts = np.bincount(keys)
    return np.flatnonzero(counts), counts[counts > 0]


def _numbered(labels: Iterable[Hashable]) -> tuple[_Integers, NDArray[Any]]:
    """A small number for each label, and the label of each number."""
    if hasattr(labels, "__array__"):
        array = np.asarray(labels)
        if array.ndim != 1:
            raise ValueError(f"labels must have one dimension, not the shape {array.shape}")
        if array.dtype.kind in "biu" and len(array):
            numbers, values = _number_integers(array.astype(np.int64, copy=False))
            return numbers, values.astype(array.dtype)
        labels = array.tolist()
    first_at: dict[Hashable, int] = {}
    firsts = np.fromiter(map(first_at.setdefault, labels, itertools.count()), np.int64)
    if not first_at:
        raise ValueError("there are no items to compare")
    if any(isinstance(label, float | np.floating) and np.isnan(label) for label in first_at):
        raise ValueError("a label is NaN")
    number_at = np.empty(len(firsts), np.int64)
    number_at[list(first_at.values())] = np.arange(len(first_at))
    return number_at[firsts], np.fromiter(first_at, object)


def _number_integers(keys: _Integers) -> tuple[_Integers, _Integers]:
    """`_numbered` for integers, without sorting: by offset if they are dense, and otherwise by hashing."""
    low, high = int(keys.min()), int(keys.max())
    if high - low < len(keys):
        return keys - low if low else keys, np.arange(high - low + 1) + low
    # Every key is written to its slot. Those that another key overwrote try again in a new table.
    bits = len(keys).bit_length()
    multiplier = np.random.default_rng(len(keys)).integers(2**63, dtype=np.uint64) * 2 + 1
    hashes = keys.view(np.uint64) * multiplier
    hashes >>= 64 - bits
    slots = hashes.view(np.int64)
    table = np.zeros(1 << bits, np.int64)
    table[slots] = keys
    lost = np.flatnonzero(table[slots] != keys)
    taken = np.zeros(len(table), bool)
    taken[slots] = True
    used = np.flatnonzero(taken)
    values = table[used]
    table[used] = np.arange(len(used))
    numbers = table[slots]
    if len(lost):
        later_numbers, later_values = _number_integers(keys[lost])
        numbers[lost] = later_numbers + len(values)
        values = np.concatenate([values, later_values])
    return numbers, values
