"""A partition of items that can be built and edited."""

from collections.abc import Hashable, Iterable, Iterator, KeysView
from typing import Generic, TypeVar

Item = TypeVar("Item", bound=Hashable)


class Clustering(Generic[Item]):
    """Items in disjoint, non-empty clusters.

    Iteration gives each cluster as a tuple. Clusters, and the items in them, keep the order in which
    they were added. A cluster is named by any of its members, so no edit makes a name stale.
    """

    def __init__(self, clusters: Iterable[Iterable[Item]] = ()) -> None:
        # The inner dicts are ordered sets.
        self._members: dict[int, dict[Item, None]] = {}
        self._key_of: dict[Item, int] = {}
        self._next_key = 0
        for cluster in clusters:
            key = self._new_key()
            for item in cluster:
                self._insert(item, key)

    @classmethod
    def from_labels(cls, items: Iterable[Item], labels: Iterable[Hashable]) -> "Clustering[Item]":
        """One cluster for each distinct label."""
        groups: dict[Hashable, list[Item]] = {}
        for item, label in zip(items, labels, strict=True):
            groups.setdefault(label, []).append(item)
        return cls(groups.values())

    def __iter__(self) -> Iterator[tuple[Item, ...]]:
        return map(tuple, self._members.values())

    def __len__(self) -> int:
        """The number of clusters."""
        return len(self._members)

    def __contains__(self, item: object) -> bool:
        return item in self._key_of

    def __eq__(self, other: object) -> bool:
        """Whether both group the same items in the same way, in any order."""
        if not isinstance(other, Clustering):
            return NotImplemented
        return set(map(frozenset, self)) == set(map(frozenset, other))

    def __repr__(self) -> str:
        return f"Clustering({[list(cluster) for cluster in self]!r})"

    def items(self) -> KeysView[Item]:
        """Every item, as a set-like view."""
        return self._key_of.keys()

    def labels(self) -> dict[Item, int]:
        """Each item's cluster, as its position in iteration order."""
        return {item: label for label, cluster in enumerate(self._members.values()) for item in cluster}

    def cluster_of(self, item: Item) -> tuple[Item, ...]:
        """The members of the cluster that holds `item`."""
        return tuple(self._members[self._key_of[item]])

    def together(self, first: Item, second: Item) -> bool:
        return self._key_of[first] == self._key_of[second]

    def add(self, item: Item) -> None:
        """Add `item` as a new cluster."""
        self._insert(item, self._new_key())

    def add_beside(self, item: Item, member: Item) -> None:
        """Add `item` to the cluster of `member`."""
        self._insert(item, self._key_of[member])

    def move(self, item: Item, member: Item) -> None:
        """Move `item` to the cluster of `member`."""
        if not self.together(item, member):
            self.remove(item)
            self.add_beside(item, member)

    def isolate(self, item: Item) -> None:
        """Move `item` to a new cluster."""
        self.remove(item)
        self.add(item)

    def remove(self, item: Item) -> None:
        """Remove `item`, and its cluster if that leaves it empty."""
        key = self._key_of.pop(item)
        del self._members[key][item]
        if not self._members[key]:
            del self._members[key]

    def merge(self, first: Item, second: Item) -> None:
        """Join the clusters of two items. The smaller is appended to the larger."""
        kept, dropped = self._key_of[first], self._key_of[second]
        if kept == dropped:
            return
        if len(self._members[kept]) < len(self._members[dropped]):
            kept, dropped = dropped, kept
        moved = self._members.pop(dropped)
        self._members[kept].update(moved)
        self._key_of.update(dict.fromkeys(moved, kept))

    def _new_key(self) -> int:
        self._next_key += 1
        return self._next_key

    def _insert(self, item: Item, key: int) -> None:
        if item in self._key_of:
            raise ValueError(f"{item!r} is already in a cluster")
        self._key_of[item] = key
        self._members.setdefault(key, {})[item] = None
