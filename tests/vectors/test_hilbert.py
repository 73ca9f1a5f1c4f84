import random

import numpy as np
import pytest
from hilbertcurve.hilbertcurve import HilbertCurve

from clusterls_engine import hilbert_index, hilbert_order, hilbert_point


@pytest.mark.parametrize(
    ("dimensions", "bits"), [(1, 1), (1, 9), (2, 1), (2, 8), (3, 5), (2, 64), (5, 33), (70, 3), (10_000, 2)]
)
def test_agrees_with_the_hilbertcurve_package(dimensions, bits):
    rng = random.Random(dimensions * bits)
    points = [[rng.getrandbits(bits) for _ in range(dimensions)] for _ in range(3 if dimensions > 99 else 40)]
    expected = HilbertCurve(bits, dimensions).distances_from_points(points)
    assert hilbert_index(points, bits) == expected
    assert hilbert_point(expected, dimensions, bits) == points
    assert hilbert_order(points, bits).tolist() == sorted(range(len(points)), key=expected.__getitem__)


@pytest.mark.parametrize(("dimensions", "bits"), [(1, 6), (2, 4), (3, 3), (6, 2)])
def test_visits_every_cell_by_unit_steps(dimensions, bits):
    path = np.array(hilbert_point(range(2 ** (dimensions * bits)), dimensions, bits))
    assert len(np.unique(path, axis=0)) == len(path)
    assert (np.abs(np.diff(path, axis=0)).sum(axis=1) == 1).all()


def test_one_point_gives_one_index():
    assert hilbert_index([1, 2], 2) == 7
    assert hilbert_point(7, 2, 2) == [1, 2]


def test_orders_points_that_differ_only_in_their_last_bits():
    points = np.random.default_rng(0).integers(3, size=(500, 6)) + 2**30
    indices = hilbert_index(points, 31)
    assert hilbert_order(points).tolist() == sorted(range(500), key=indices.__getitem__)


def test_a_permutation_gives_another_curve_and_leaves_the_input_alone():
    points = np.random.default_rng(0).integers(256, size=(3, 99), dtype=np.uint8).T
    before = points.copy()
    permuted = hilbert_order(points, permutation=[2, 0, 1]).tolist()
    assert permuted == hilbert_order(points[:, [2, 0, 1]]).tolist() != hilbert_order(points).tolist()
    assert (points == before).all()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: hilbert_index([4, 0], 2), "from 0 to 3"),
        (lambda: hilbert_index([-1, 0], 2), "from 0 to 3"),
        (lambda: hilbert_index([0.5, 0], 2), "integers"),
        (lambda: hilbert_index([0, 0], 65), "bits"),
        (lambda: hilbert_point(16, 2, 2), "index"),
        (lambda: hilbert_order([[0, 1]], permutation=[0, 0]), "permutation"),
    ],
)
def test_refuses(call, message):
    with pytest.raises(ValueError, match=message):
        call()
