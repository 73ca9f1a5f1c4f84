import math
import random
from fractions import Fraction
from itertools import combinations

import pytest

from clusterls_engine import cluster_names, lc_substring_distance
from clusterls_engine.names.forest import spanning_forest

ALPHABETS = [
    list("ab"),
    ["User", "Order", "Test", "Case", "Impl", "s", "2"],
    ["é", "😀", "名前", "Öl", "\0", "\ud800"],
    ["Ab", "aaaaaaaaaaaaaaaaaaaaaaa", "B"],
]


def exact_distance(first, second):
    shared = max(
        end - start
        for start in range(len(first) + 1)
        for end in range(start, len(first) + 1)
        if first[start:end] in second
    )
    return 1 - Fraction(shared, max(len(first), len(second)))


def all_pairs_kruskal(names, threshold):
    """The clusters after each join, with the join's weight."""
    cluster = {name: frozenset([name]) for name in names}
    steps = [(None, set(cluster.values()))]
    for distance, a, b in sorted((exact_distance(a, b), a, b) for a, b in combinations(sorted(cluster), 2)):
        if distance <= Fraction(str(threshold)) and cluster[a] is not cluster[b]:
            joined = cluster[a] | cluster[b]
            cluster.update(dict.fromkeys(joined, joined))
            steps.append((float(distance), set(cluster.values())))
    return steps


@pytest.mark.parametrize("seed", range(120))
def test_equals_all_pairs_kruskal_in_any_order(seed):
    rng = random.Random(seed)
    parts = ALPHABETS[seed % len(ALPHABETS)]
    longest = 3 if seed % 4 == 3 else 7
    names = ["".join(rng.choices(parts, k=rng.randint(0, longest))) for _ in range(rng.randint(2, 40))]
    threshold = rng.choice([0.35, 0.35, 0.35, 0, 0.2, 0.5, 1])
    steps = all_pairs_kruskal(names, threshold)

    forest = spanning_forest(names, threshold)
    assert forest.distance.tolist() == [weight for weight, _ in steps[1:]]
    for a, b, distance in zip(forest.first, forest.second, forest.distance, strict=True):
        assert lc_substring_distance(forest.names[a], forest.names[b]) == distance

    count = len(set(names))
    for k in (None, rng.randint(1, count + 1)):
        joins = min(max(count - (k or math.isqrt(count)), 0), len(steps) - 1)
        result = [list(cluster) for cluster in cluster_names(names, threshold, k)]
        assert set(map(frozenset, result)) == steps[joins][1]
        rng.shuffle(names)
        assert [list(cluster) for cluster in cluster_names(names, threshold, k)] == result


def test_a_distance_of_exactly_the_threshold_joins():
    assert len(cluster_names(["x" * 13 + "a" * 7, "x" * 13 + "b" * 7])) == 1
    assert len(cluster_names(["x" * 12 + "a" * 8, "x" * 12 + "b" * 8])) == 2


def test_more_characters_than_fit_in_a_byte():
    stems = ["".join(chr(0x4E00 + 10 * row + column) for column in range(10)) for row in range(40)]
    clusters = cluster_names([stem + tail for stem in stems for tail in "AB"])
    assert [list(cluster) for cluster in clusters] == [[stem + "A", stem + "B"] for stem in stems]


@pytest.mark.parametrize(("names", "count"), [([], 0), (["A"], 1), (["A", "A"], 1), (["", "A"], 2)])
def test_tiny_inputs(names, count):
    assert len(cluster_names(names)) == count


def test_distance_is_a_substring_not_a_subsequence():
    assert lc_substring_distance("abcd", "axcd") == 0.5
    assert lc_substring_distance("Foo", "fOO") == 1
    assert lc_substring_distance("", "") == 0


@pytest.mark.parametrize("options", [{"threshold": 1.5}, {"threshold": math.nan}, {"k": 0}])
def test_bad_options_are_refused(options):
    with pytest.raises(ValueError, match="must be"):
        cluster_names(["A", "B"], **options)
