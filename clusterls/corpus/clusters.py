"""The clusters of a project's names, looked up one name at a time."""

from bisect import bisect_left
from collections.abc import Collection, Iterable

import numpy as np

from clusterls_engine.names.clusters import components_of, cut_forest
from clusterls_engine.names.forest import spanning_forest
from clusterls_engine.names.labels import count_labels, typical_words


class NameClusters:
    def __init__(self, names: Collection[str], threshold: float, chosen_words: Iterable[str] | None) -> None:
        self.forest = cut_forest(spanning_forest(names, threshold))
        self.typical = typical_words(names, chosen_words)
        self._component = components_of(self.forest)
        self._clusters: dict[int, tuple[list[str], list[tuple[str, int]]]] = {}

    def members(self, name: str) -> list[str]:
        """The sorted names in the cluster of `name`, itself included."""
        return self._cluster(name)[0]

    def labels(self, name: str) -> list[tuple[str, int]]:
        return self._cluster(name)[1]

    def nearest(self, name: str, count: int) -> list[str]:
        """Other members, by how few edges of the spanning tree lie between and then by distance."""
        forest, start = self.forest, self._position(name)
        found = [] if start is None else [start]
        for node in found:
            if len(found) > count:
                break
            edges = np.flatnonzero((forest.first == node) | (forest.second == node))[: count + 1]
            others = (forest.first[edges] + forest.second[edges] - node).tolist()
            found += [other for other in others if other not in found]
        return [forest.names[node] for node in found[1 : count + 1]]

    def _position(self, name: str) -> int | None:
        at = bisect_left(self.forest.names, name)
        return at if self.forest.names[at : at + 1] == [name] else None

    def _cluster(self, name: str) -> tuple[list[str], list[tuple[str, int]]]:
        position = self._position(name)
        if position is None:
            return [name], count_labels([name], self.typical)
        component = int(self._component[position])
        if component not in self._clusters:
            members = [self.forest.names[at] for at in np.flatnonzero(self._component == component).tolist()]
            self._clusters[component] = members, count_labels(members, self.typical)
        return self._clusters[component]
