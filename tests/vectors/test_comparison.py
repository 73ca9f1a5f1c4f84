import numpy as np
import pandas as pd
import pytest

from clusterls_engine import Clustering, Comparison, bcubed

HOMOGENEITY, COMPLETENESS = "abcde fgilmn h j k", "abcdefg h ilmn j k"
RAG_BAG, QUANTITY = "a b c d e fghi", "abcde fg hi jk lm"


@pytest.mark.parametrize(
    ("solution", "gold", "precision", "recall"),
    [
        ("abcd efg hijklmn", HOMOGENEITY, 0.60, 0.70),
        ("abcd e fg hijklmn", HOMOGENEITY, 0.69, 0.70),
        ("abcd e fg hijklmn", COMPLETENESS, 0.69, 0.71),
        ("abcd efg hijklmn", COMPLETENESS, 0.69, 0.76),
        ("abcd efghi", RAG_BAG, 0.49, 1),
        ("abcde fghi", RAG_BAG, 0.56, 1),
        ("abcde f g h i j k l m", QUANTITY, 1, 0.69),
        ("abcd e fg hi jk lm", QUANTITY, 1, 0.88),
    ],
)
def test_the_constraints_of_amigo_et_al(solution, gold, precision, recall):
    score = bcubed(Clustering(solution.split()), Clustering(gold.split()))
    assert (score.precision, score.recall) == pytest.approx((precision, recall), abs=0.006)


@pytest.mark.parametrize("clusters", [1, 3, 40, 400])
@pytest.mark.parametrize(
    "encode",
    [
        np.asarray,
        lambda labels: labels - 7,
        lambda labels: labels * 2**53 - 2**62,
        lambda labels: 2**64 - 1 - labels.astype(np.uint64),
        lambda labels: labels / 4,
        lambda labels: labels.astype(str),
        lambda labels: [b"x" * int(label) for label in labels],
    ],
)
def test_equals_the_definition_item_by_item(clusters, encode):
    solution, gold = np.random.default_rng(clusters).integers(clusters, size=(2, 300))
    ours, theirs = solution[:, None] == solution, gold[:, None] == gold
    precision, recall = (np.mean((ours & theirs).sum(1) / side.sum(1)) for side in (ours, theirs))
    score = bcubed(encode(solution), encode(gold), alpha=0.3)
    assert (score.precision, score.recall) == pytest.approx((precision, recall))
    assert 1 / score.f == pytest.approx(0.3 / precision + 0.7 / recall)


def test_a_series_is_matched_by_its_index():
    ours = pd.Series([1, 1, 2, 2], list("abcd"))
    assert bcubed(ours, ours[list("acbd")]).f == bcubed(ours[list("acbd")], dict(ours)).f == 1
    assert bcubed(ours, [5, 5, 6, 6]).f == 1
    with pytest.raises(ValueError, match="missing from the gold: 'd'"):
        bcubed(ours, ours.rename({"d": "e"}))


@pytest.mark.parametrize(
    "labels", [[("a", "b"), ("c", "d")], [{"a"}, {"b"}], {"x": ["a"], "y": ["b"]}, "ab", {1, 2}]
)
def test_what_may_not_be_labels_is_refused(labels):
    with pytest.raises(TypeError):
        bcubed(labels, labels)


def test_the_baselines_are_the_scores_of_the_trivial_solutions():
    gold = [7, 7, 7, 9, 9, 12]
    comparison = Comparison([1, 2, 1, 2, 1, 2], np.array(gold))
    assert comparison.all_alone(0.3).f == pytest.approx(bcubed(range(6), gold, 0.3).f)
    assert comparison.all_together(0.3).f == pytest.approx(bcubed([0] * 6, gold, 0.3).f)


def test_costs_name_the_worst_clusters_and_add_up():
    comparison = Comparison(np.array([9, 9, 9, 9, 500, 500, 7]), list("aabbcdd"))
    assert [(cost.label, cost.size, cost.parts) for cost in comparison.mixed(9)] == [(9, 4, 2), (500, 2, 2)]
    assert [cost.label for cost in comparison.split(9)] == ["d"]
    assert sum(cost.loss for cost in comparison.mixed(9)) == pytest.approx(1 - comparison.score().precision)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([1, 2], [1]), "2 labels and the gold has 1"),
        (([], []), "no items"),
        (({"a": 1, "b": 1}, {"a": 1, "c": 1}), "gold: 'b'; missing from the solution: 'c'"),
        ((np.array([np.nan]), [1]), "NaN"),
        ((np.eye(2), [1, 2]), "one dimension"),
        (([1], [1], 2), "alpha"),
    ],
)
def test_refuses(arguments, message):
    with pytest.raises(ValueError, match=message):
        bcubed(*arguments)
