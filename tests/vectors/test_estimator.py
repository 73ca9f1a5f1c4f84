import pickle
import subprocess
import sys

import numpy as np
import pytest
from sklearn.base import clone, is_clusterer
from sklearn.datasets import make_moons
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from clusterls_engine import HilbertClustering, bcubed


@pytest.fixture(params=range(2))
def rng(request):
    return np.random.default_rng(request.param)


def blobs(rng, sizes, dimensions=2, gap=20, spreads=1):
    """Gaussians in a row, `gap` apart."""
    gold = np.repeat(np.arange(len(sizes)), sizes)
    points = rng.normal(size=(len(gold), dimensions)) * np.broadcast_to(spreads, len(sizes))[gold, None]
    return points + gap * gold[:, None] / np.sqrt(dimensions), gold


def polar(rng, radius, angle, noise):
    return np.c_[radius * np.cos(angle), radius * np.sin(angle)] + noise * rng.normal(size=(len(angle), 2))


def spirals(rng):
    gold, along = np.arange(1500) % 3, np.sqrt(np.linspace(4, 64, 1500))
    return polar(rng, along, along + gold * 2 * np.pi / 3, 0.12), gold


def sparse_spirals(rng):
    gold, along = np.arange(320) % 4, np.sqrt(np.linspace(4, 49, 320))
    return polar(rng, along, along + gold * np.pi / 2, 0.02), gold


def rings(rng):
    gold = np.repeat([0, 1, 2], [300, 600, 900])
    return polar(rng, gold + 1, rng.uniform(0, 2 * np.pi, len(gold)), 0.08), gold


def thin_rings(rng):
    gold = np.arange(6000) % 3
    return polar(rng, gold + 1, rng.uniform(0, 2 * np.pi, len(gold)), 0), gold


def many_in_high_dimensions(rng):
    gold = np.repeat(np.arange(30), rng.integers(25, 500, 30))
    return rng.normal(size=(30, 100))[gold] + rng.normal(size=(len(gold), 100)), gold


def many_tiny(rng):
    gold = np.arange(800) % 100
    return 3 * rng.normal(size=(100, 64))[gold] + rng.normal(size=(len(gold), 64)), gold


def f_of(points, gold, **parameters):
    return bcubed(HilbertClustering(**parameters).fit_predict(points), gold).f


@pytest.mark.parametrize(
    ("make", "least"),
    [
        (spirals, 0.99),
        (sparse_spirals, 0.99),
        (rings, 0.99),
        (thin_rings, 0.99),
        (many_in_high_dimensions, 1),
        (many_tiny, 0.95),
        pytest.param(lambda rng: blobs(rng, [400] * 4, gap=4.5), 0.93, id="overlap"),
        pytest.param(lambda rng: blobs(rng, [2000, 30, 300]), 1, id="sizes"),
        pytest.param(lambda rng: blobs(rng, [300] * 3, spreads=[0.01, 3, 0.3]), 1, id="densities"),
        pytest.param(lambda rng: blobs(rng, [100] * 3, 3000, gap=40), 1, id="wide"),
        pytest.param(lambda rng: blobs(rng, [1000] * 3, 32, gap=50_000), 1, id="far apart"),
        pytest.param(lambda rng: blobs(rng, [200] * 2, 1), 1, id="one dimension"),
        pytest.param(lambda rng: blobs(rng, [5000] * 4, 1, gap=10), 0.99, id="many in one dimension"),
        pytest.param(lambda rng: blobs(rng, [10] * 10), 0.95, id="small"),
    ],
)
def test_finds_the_clusters(rng, make, least):
    assert f_of(*make(rng)) >= least


@pytest.mark.parametrize("shape", [(300, 2), (3000, 2), (1000, 5), (500, 200)])
def test_one_blob_is_one_cluster(rng, shape):
    assert HilbertClustering().fit(rng.normal(size=shape)).n_clusters_ == 1


def test_one_large_blob_of_many_dimensions_is_one_cluster():
    points = np.random.default_rng(0).standard_normal((300_000, 32), dtype=np.float32)
    assert HilbertClustering().fit(points).n_clusters_ == 1


def test_rounded_points_keep_their_peaks(rng):
    points, gold = blobs(rng, [10_000] * 3, gap=6)
    assert f_of(points.round(), gold) > 0.95


@pytest.mark.parametrize("seed", range(3))
def test_a_hundred_points_show_their_shapes(seed):
    assert f_of(*make_moons(100, noise=0.05, random_state=seed)) == 1


def test_a_far_cluster_does_not_hide_the_near_ones(rng):
    points, gold = blobs(rng, [300] * 6, gap=5)
    points[gold == 5] += 1000
    assert f_of(points, gold) > 0.93


def test_noise_is_flagged_and_does_not_bridge(rng):
    points, gold = blobs(rng, [500] * 3, gap=12)
    model = HilbertClustering().fit(np.vstack([points, rng.uniform(-10, 27, size=(100, 2))]))
    assert bcubed(model.labels_[:1500], gold).f > 0.99
    assert model.outliers_[:1500].mean() < 0.05 < 0.6 < model.outliers_[1500:].mean()


@pytest.mark.parametrize("method", ["density", "single-link"])
@pytest.mark.parametrize("dimensions", [2, 200])
def test_a_wild_value_is_an_outlier_and_harms_nothing(rng, method, dimensions):
    points, gold = blobs(rng, [800] * 3, dimensions, gap=60)
    points[0, 0] = 3e38
    model = HilbertClustering(method=method).fit(points)
    assert model.outliers_[0]
    assert model.n_clusters_ == 3
    assert bcubed(model.labels_[1:], gold[1:]).f == 1


def test_single_link_takes_a_distance_in_the_units_of_the_input():
    points = np.concatenate([np.arange(30), np.arange(33, 63), np.arange(100, 130), [140]])[:, None] * 10
    for distance, sizes in ((20, [31, 30, 30]), (50, [60, 31])):
        model = HilbertClustering(method="single-link", linkage_distance=distance).fit(points)
        assert np.bincount(model.labels_).tolist() == sizes
        assert np.flatnonzero(model.outliers_).tolist() == [90]


@pytest.mark.parametrize(
    "change",
    [
        lambda points: points * 1e-200,
        lambda points: points * 1e200,
        lambda points: points + 1e9,
        lambda points: np.c_[points, np.full(len(points), 7.0)],
        lambda points: points.astype(np.float16),
        lambda points: np.asfortranarray(points * 100).astype(int),
        lambda points: points.tolist(),
    ],
)
def test_scale_offset_type_and_constant_columns_do_not_matter(rng, change):
    points, gold = blobs(rng, [100, 200, 50])
    assert f_of(change(points), gold) == 1


def test_duplicates_and_row_order_change_nothing(rng):
    points, _ = blobs(rng, [200] * 4, gap=3.5)
    rows = rng.permutation(np.repeat(np.arange(800), rng.integers(1, 30, 800)))
    assert f_of(points[rows], HilbertClustering().fit_predict(points)[rows]) == 1


def test_near_copies_are_not_clusters(rng):
    points, gold = blobs(rng, [150] * 3, 40)
    copies = points.repeat(8, axis=0)
    assert f_of(copies + 1e-6 * rng.normal(size=copies.shape), gold.repeat(8)) == 1


@pytest.mark.parametrize("noise", [0, 1e-7, 1e-5, 1e-3])
def test_near_copies_of_one_point_stay_in_its_cluster(rng, noise):
    points, gold = blobs(rng, [400] * 3, 64, gap=30)
    copies = points[0] + 10 * noise * rng.normal(size=(40, 64))
    assert f_of(np.r_[points, copies], np.r_[gold, [0] * 40]) == 1


@pytest.mark.parametrize("dimensions", [2, 5, 64])
@pytest.mark.parametrize("noise", [0, 1e-6])
def test_a_heap_of_copies_far_from_the_rest_is_a_cluster(rng, dimensions, noise):
    points, gold = blobs(rng, [100] * 3, dimensions, gap=30)
    points[gold == 2] = points[-1] + noise * rng.normal(size=(100, dimensions))
    assert f_of(points, gold) == 1


@pytest.mark.parametrize("size", [2, 3, 5, 8])
@pytest.mark.parametrize(("dimensions", "noise"), [(3, 0.005), (8, 0.05), (64, 0.05), (64, 0.3)])
def test_many_tiny_groups(rng, size, dimensions, noise):
    gold = np.arange(50 * size) % 50
    assert (
        f_of(rng.normal(size=(50, dimensions))[gold] + noise * rng.normal(size=(len(gold), dimensions)), gold)
        > 0.98
    )


@pytest.mark.parametrize("dimensions", [5, 10, 20, 50, 200])
def test_one_skewed_cloud_is_one_cluster(rng, dimensions):
    assert HilbertClustering().fit(rng.lognormal(size=(1000, dimensions))).n_clusters_ == 1


@pytest.mark.parametrize("dimensions", [1, 2, 10])
def test_two_overlapping_gaussians_are_two(rng, dimensions):
    assert HilbertClustering().fit(blobs(rng, [1000] * 2, dimensions, gap=3.3)[0]).n_clusters_ == 2


def topics(rng, count, kinds):
    """Unit vectors like text embeddings: an offset that all share, a topic, and more noise than either."""
    gold = rng.integers(kinds, size=count)
    points = 0.5 + rng.normal(size=(kinds, 200))[gold] + 1.2 * rng.normal(size=(count, 200))
    return points / np.linalg.norm(points, axis=1, keepdims=True), gold


@pytest.mark.parametrize(("count", "kinds"), [(100, 5), (100, 30), (100, 100), (400, 150), (2000, 40)])
def test_topics_are_found_however_few_points_each_has(rng, count, kinds):
    assert f_of(*topics(rng, count, kinds)) > 0.9


def test_the_lengths_of_embeddings_are_ignored(rng):
    points, gold = topics(rng, 300, 6)
    model = HilbertClustering().fit(points * rng.lognormal(size=(300, 1)))
    assert (model.metric_, bcubed(model.labels_, gold).f) == ("cosine", 1)
    assert HilbertClustering().fit(blobs(rng, [100] * 3, 200, gap=30)[0]).metric_ == "euclidean"


@pytest.mark.parametrize("method", ["density", "single-link"])
@pytest.mark.parametrize("wanted", [1, 2, 4, 9, 200])
def test_a_number_of_clusters_merges_or_splits_those_found(rng, method, wanted):
    points, gold = blobs(rng, [50] * 4, gap=100)
    points[gold > 1] += 500
    labels = HilbertClustering(n_clusters=wanted, method=method).fit_predict(points)
    assert labels.max() + 1 == wanted
    assert bcubed(labels, gold // 2 if wanted == 2 else gold).precision == (0.25 if wanted == 1 else 1)


def test_small_clusters_join_their_neighbours(rng):
    points, gold = blobs(rng, [200, 30, 200, 30], gap=30)
    points[gold > 1] += 100
    assert f_of(points, gold, min_cluster_size=30) == 1 == f_of(points, gold // 2, min_cluster_size=31)
    assert np.bincount(HilbertClustering(min_cluster_size=9).fit_predict(topics(rng, 200, 80)[0])).min() >= 9


def test_strength_is_lowest_at_borders_and_far_out(rng):
    points, _ = blobs(rng, [500] * 2, 1, gap=5)
    model = HilbertClustering().fit(np.r_[points, [[-30]]])
    assert model.strengths_[-1] < 0.01 < 0.99 < np.median(model.strengths_) <= model.strengths_.max() <= 1
    assert model.strengths_[np.abs(points[:, 0] - 2.5).argsort()[:10]].mean() < 0.6


def test_new_points_are_predicted_in_the_fitted_space(rng):
    points, gold = blobs(rng, [200] * 3, 3, gap=30)
    table = np.c_[points, rng.normal(50_000, 9000, 600)]
    model = HilbertClustering().fit(table[::2])
    assert model.predict(table[::2]).tolist() == model.labels_.tolist()
    assert bcubed(model.predict(table), gold).f == 1


@pytest.mark.filterwarnings("ignore")
def test_passes_scikit_learns_checks():
    check_estimator(HilbertClustering())


def test_a_few_values_repeated_are_the_clusters():
    assert f_of(np.eye(3)[np.arange(90) % 3], np.arange(90) % 3) == 1
    assert HilbertClustering().fit(np.zeros((50, 300))).n_clusters_ == 1


def test_mixed_units_are_scaled_unless_refused(rng):
    points, gold = blobs(rng, [150] * 2, 3)
    table = np.c_[points, rng.normal(50_000, 9000, len(gold))]
    assert HilbertClustering().fit(table).standardised_
    assert f_of(table, gold) == 1 > f_of(table, gold, scaling="none")


@pytest.mark.parametrize("zeros", [1, 10, 45])
def test_zeros_in_a_wide_column_do_not_switch_scaling_off(rng, zeros):
    points, gold = blobs(rng, [100] * 3, 4, gap=24)
    income = rng.exponential(5e4, 300)
    income[rng.permutation(300)[:zeros]] = 0
    assert f_of(np.c_[points - points.min(axis=0), income], gold) > 0.9


def test_components_and_columns_that_are_wide_with_clusters_are_not_scaled(rng):
    assert not HilbertClustering().fit(rng.normal(size=(300, 3)) * [100, 1, 1]).standardised_
    gold = np.arange(400) % 10
    assert not HilbertClustering().fit(rng.normal(size=(400, 2)) + gold[:, None] * [30, 0]).standardised_


def test_cosine_ignores_length(rng):
    gold = np.arange(300) % 3
    points = (np.eye(3, 8)[gold] + 0.05 * rng.normal(size=(300, 8))) * 10 ** rng.uniform(-4, 4, (300, 1))
    assert f_of(points, gold, metric="cosine") == 1 > f_of(points, gold, metric="euclidean")


@pytest.mark.parametrize("method", ["density", "single-link"])
def test_every_small_count_works(rng, method):
    assert HilbertClustering(method=method).fit_predict([[1, 2]]).tolist() == [0]
    assert HilbertClustering(method=method).fit_predict([[1, 2], [3, 4]]).tolist() == [0, 0]
    for count in range(4, 45):
        assert f_of(*blobs(rng, [count // 2, count - count // 2], gap=100), method=method) == 1, count


def test_the_seed_fixes_the_result_whatever_the_threads(rng, monkeypatch):
    points, _ = blobs(rng, [500] * 5, 150, gap=4)
    before = points.copy()
    results = []
    for threads in "13":
        monkeypatch.setenv("OMP_NUM_THREADS", threads)
        results.append(HilbertClustering(random_state=5).fit_predict(points).tolist())
    assert results[0] == results[1]
    assert (points == before).all()


def test_works_as_a_scikit_learn_estimator(rng):
    points, gold = blobs(rng, [50, 80])
    model = clone(HilbertClustering(n_curves=3).set_params(random_state=np.random.RandomState(1)))
    assert is_clusterer(model)
    assert model.get_params()["n_curves"] == 3
    assert make_pipeline(StandardScaler(), model).fit_predict(points).tolist() == (1 - gold).tolist()
    assert pickle.loads(pickle.dumps(model)).n_features_in_ == 2


@pytest.mark.parametrize(
    ("points", "parameters", "message"),
    [
        ([[1, 2], [3, np.nan]], {}, r"points\[1, 1\]"),
        ([1, 2, 3], {}, "shape"),
        (np.empty((0, 3)), {}, "shape"),
        ([["a"]], {}, "real numbers"),
        ([[1]], {"metric": "manhattan"}, "metric"),
        ([[1], [1]], {"n_clusters": 2}, "1 distinct"),
        ([[1]], {"min_cluster_size": 0}, "whole number"),
        ([[1]], {"linkage_distance": 1}, "single-link"),
    ],
)
def test_refuses(points, parameters, message):
    with pytest.raises(ValueError, match=message):
        HilbertClustering(**parameters).fit(points)


def test_the_curve_and_bcubed_need_only_numpy():
    script = (
        "import sys; from clusterls_engine import bcubed, hilbert_order, Quantiser, analyse_linkage;"
        "import clusterls.commands.bcubed; print(*{'numba', 'scipy', 'matplotlib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b""
