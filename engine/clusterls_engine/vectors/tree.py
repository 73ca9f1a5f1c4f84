"""The merge tree of a graph: groups join in order of `cut(A, B) / (volume(A) * volume(B))`.

The cut is the weight between two groups, and the volume the weight of all edges at a group's points. This is
the node-pair sampling ratio of Bonald et al. (2018). A merge never raises it, so following a chain of best
partners to a mutual pair builds the same tree as always taking the best pair of all.
"""

from typing import NamedTuple

import numpy as np

from clusterls_engine.vectors.compute import Integer, kernel
from clusterls_engine.vectors.graph import Graph
from clusterls_engine.vectors.points import Array


class Tree(NamedTuple):
    """One entry a node: the points first, then the merges, each after its children.

    Each connected part of the graph has its own root.
    """

    parent: Array
    """-1 for a root."""
    children: Array
    """Two columns, the one with more points first; -1 for a point."""
    size: Array
    volume: Array
    cut: Array
    """The weight between the node's children."""


def merge_tree(graph: Graph, volumes: Array | None = None) -> Tree:
    """Build the tree. The graph's edges are overwritten: they are the largest arrays of a run.

    `volumes` replaces the points' own. With all ones, this is average linkage.
    """
    count = len(graph.starts) - 1
    most = 2 * count - 1
    tree = Tree(
        np.full(most, -1), np.full((most, 2), -1), np.ones(most, np.int64), np.zeros(most), np.zeros(most)
    )
    tree.volume[:count] = np.add.reduceat(graph.weights, graph.starts[:-1]) if volumes is None else volumes
    group_of, following, last, node_of = np.tile(np.arange(count, dtype=np.int32), (4, 1))
    edge_count, group_volume, cuts = np.diff(graph.starts), tree.volume[:count].copy(), np.zeros(count)
    touched, chain = np.empty((2, count + 1), np.int32)
    used = _merge_all(
        *graph, *tree, group_of, following, last, node_of, edge_count, group_volume, cuts, touched, chain
    )
    return Tree(*(column[:used] for column in tree))


def merge_ratios(tree: Tree) -> Array:
    """The ratio at which each node was made; infinite for a point."""
    ratios = tree.cut / tree.volume[tree.children].prod(axis=1)
    return np.where(tree.children[:, 0] < 0, np.inf, ratios)


def groups_of(tree: Tree, made: Array) -> Array:
    """For each point, the node that it reaches if only the merges flagged in `made` take place."""
    above = np.where((tree.parent >= 0) & made[tree.parent], tree.parent, np.arange(len(made)))
    while ((higher := above[above]) != above).any():
        above = higher
    groups: Array = above[tree.children[:, 0] < 0]
    return groups


@kernel
def _gather(
    group: Integer, found: Integer, starts: Array, targets: Array, weights: Array, group_of: Array,
    following: Array, edge_count: Array, cuts: Array, touched: Array,
) -> Integer:  # fmt: skip
    """Add the group's edges to `cuts`, list each group newly met in `touched`, and return its length."""
    member, left = group, edge_count[group]
    while left > 0:
        stop = min(starts[member + 1], starts[member] + left)
        for edge in range(np.uint64(starts[member]), np.uint64(stop)):
            other = np.uint32(group_of[np.uint32(targets[edge])])
            touched[np.uint64(found)] = other
            found += cuts[other] == 0
            cuts[other] += weights[edge]
        left -= stop - starts[member]
        member = following[member]
    return found


@kernel
def _merge_all(
    starts: Array, targets: Array, weights: Array,
    parent: Array, children: Array, size: Array, volume: Array, cut: Array,
    group_of: Array, following: Array, last: Array, node_of: Array,
    edge_count: Array, group_volume: Array, cuts: Array, touched: Array, chain: Array,
) -> int:  # fmt: skip
    """Fill in the tree and return its number of nodes.

    A group is named by its first member, and `following` links its members. Its `edge_count` edges are
    packed into the slots that those members' own edges had, so merging allocates nothing.
    """
    count = len(group_of)
    nodes, depth, seed = count, 0, 0
    while seed < count:
        if depth == 0:
            if group_of[seed] != seed or edge_count[seed] == 0:
                seed += 1
                continue
            chain[0], depth = seed, 1
        group = np.int64(chain[depth - 1])
        previous = np.int64(chain[depth - 2]) if depth > 1 else -1
        found = _gather(
            group, np.int64(0), starts, targets, weights, group_of, following, edge_count, cuts, touched
        )
        # The slack stops rounding from leading the chain round a ring of equal partners.
        best = previous
        best_ratio = cuts[previous] / group_volume[previous] * (1 + 1e-5) if depth > 1 else 0.0
        for place in range(found):
            other = np.uint32(touched[place])
            ratio = cuts[other] / group_volume[other]
            if ratio > best_ratio:
                best, best_ratio = np.int64(other), ratio
        if best != previous:
            for place in range(found):
                cuts[np.uint32(touched[place])] = 0
            chain[depth] = best
            depth += 1
            continue

        depth -= 2
        kept, dropped = (group, best) if size[node_of[group]] >= size[node_of[best]] else (best, group)
        larger, smaller = node_of[kept], node_of[dropped]
        children[nodes, 0], children[nodes, 1] = larger, smaller
        parent[larger] = parent[smaller] = node_of[kept] = nodes
        size[nodes] = size[larger] + size[smaller]
        volume[nodes] = group_volume[kept] = volume[larger] + volume[smaller]
        cut[nodes] = cuts[best]
        nodes += 1

        found = _gather(best, found, starts, targets, weights, group_of, following, edge_count, cuts, touched)
        following[last[kept]], last[kept] = dropped, last[dropped]
        member = dropped
        for _ in range(size[smaller]):
            group_of[member] = kept
            member = following[member]
        member, edge, written = kept, starts[kept], 0
        for place in range(found):
            other = touched[place]
            if other != kept and other != dropped:
                if edge == starts[member + 1]:
                    member = following[member]
                    edge = starts[member]
                targets[edge], weights[edge] = other, cuts[other]
                edge += 1
                written += 1
            cuts[other] = 0
        edge_count[kept] = written
    return nodes
