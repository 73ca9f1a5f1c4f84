"""Each stage of the method, against its definition."""

import itertools

import numpy as np
import pytest

from clusterls_engine import (
    Quantiser,
    analyse_linkage,
    bag_of_words,
    hilbert_order,
    map_points,
    nearest_neighbours,
    squared_distances,
)
from clusterls_engine.vectors.graph import symmetrise
from clusterls_engine.vectors.tree import merge_tree


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_quantiser_shifts_scales_weighs_and_clips():
    points = [[-10, 0.0, 5], [20, 1.0, 5], [0, 0.4, 5]]
    assert Quantiser.fit(points, 4).transform(points).tolist() == [[0, 0, 0], [15, 0, 0], [5, 0, 0]]
    stretched = Quantiser.fit(points, 4, shared_scale=False, weights=[0.2, 1, 1])
    assert stretched.transform([*points[1:], [999, -1, 5]]).tolist() == [[3, 15, 0], [1, 6, 0], [15, 0, 0]]
    with pytest.raises(ValueError, match="range"):
        Quantiser.from_ranges([1], [0], 8)


def test_bag_of_words_marks_absence_at_random():
    documents = [["b", "a", "b"], [], [f"w{number}" for number in range(50)]]
    rows, vocabulary = bag_of_words(documents)
    for row, document in zip(rows, documents, strict=True):
        assert set(itertools.compress(vocabulary, row == 1)) == set(document)
    assert set(rows[1]) == {0, 2}
    assert (rows == bag_of_words(documents)[0]).all()


@pytest.mark.parametrize("dtype", [np.uint8, np.int16, np.int32, np.uint64])
def test_integer_distances_are_exact(rng, dtype):
    points = rng.integers(np.iinfo(dtype).min, np.iinfo(dtype).max, size=(4, 500), dtype=dtype)
    rows = points.tolist()
    expected = [[sum((a - b) ** 2 for a, b in zip(p, q, strict=True)) for q in rows] for p in rows]
    assert squared_distances(points, points).tolist() == expected


@pytest.mark.parametrize(("count", "dimensions", "recall"), [(300, 40, 1), (3000, 2, 0.99), (3000, 8, 0.93)])
def test_neighbours_match_a_full_search(rng, count, dimensions, recall):
    points = rng.normal(size=(count, dimensions)) + 1e6
    squares = squared_distances(points, points) + np.diag(np.full(count, np.inf))
    indices, distances = nearest_neighbours(points, 15)
    true_squares = np.take_along_axis(squares, indices, axis=1)
    np.testing.assert_allclose(distances, np.sqrt(true_squares), atol=1e-4)
    assert (np.diff(distances) >= 0).all()
    assert (np.diff(np.sort(indices)) > 0).all()
    assert np.mean(true_squares <= np.partition(squares, 14)[:, 14:15]) >= recall


def test_linkage_finds_the_gap_between_clusters(rng):
    corners = np.array([[0, 0], [0, 900], [900, 0], [900, 900]])
    points = np.vstack([corners.repeat(200, axis=0) + rng.integers(40, size=(800, 2)), [[700, 300]]])
    linkage = analyse_linkage(points, hilbert_order(points))
    assert 3 < linkage.distance < 57
    # The curve may leave a cluster and come back, so both counts err upward.
    assert 4 <= linkage.estimated_clusters <= 12
    assert 1 <= linkage.estimated_outliers <= 16
    assert 1 <= linkage.density_threshold <= 22


@pytest.mark.parametrize("seed", range(5))
def test_the_tree_is_the_one_that_greedy_merging_builds(seed):
    rng = np.random.default_rng(seed)
    indices = nearest_neighbours(rng.normal(size=(30, 2)), 2).indices
    weights = rng.uniform(0.1, 1, indices.shape).astype(np.float32)
    matrix = np.zeros((30, 30))
    np.put_along_axis(matrix, indices, weights, axis=1)
    matrix += matrix.T

    def ratio(pair):
        one, other = map(list, pair)
        return matrix[one][:, other].sum() / matrix[one].sum() / matrix[other].sum()

    groups = {frozenset([point]) for point in range(30)}
    expected = set(groups)
    while len(groups) > 1 and ratio(pair := max(itertools.combinations(groups, 2), key=ratio)):
        groups = groups - set(pair) | {pair[0] | pair[1]}
        expected |= groups

    nodes = [frozenset([point]) for point in range(30)]
    for larger, smaller in merge_tree(symmetrise(indices, weights)).children[30:]:
        nodes.append(nodes[larger] | nodes[smaller])
    assert set(nodes) == expected


def test_the_map_keeps_clusters_apart(rng):
    gold = np.arange(600) % 20
    places = map_points(2 * rng.normal(size=(20, 50))[gold] + rng.normal(size=(600, 50)))
    assert np.mean(gold[nearest_neighbours(places, 5).indices] == gold[:, None]) > 0.97


def test_a_text_is_a_bag_of_its_words():
    assert bag_of_words(["The cat sat.", "the dog"])[1] == ["cat", "dog", "sat", "the"]
