"""Whole-process times of HilbertClustering and its peers, its growth, and the speed of B-Cubed, as Markdown.

    python benchmarks/vectors_speed.py --warm    # once: the peers compile for several minutes
    python benchmarks/vectors_speed.py

Needs Linux, and 1 GB of temporary space.
"""

import argparse
import os
import statistics
import sys
import tempfile
import timeit
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from clusterls_engine import bcubed
from common import measure, print_table, program

SHAPES = [(4_000, 384), (20_000, 384), (100_000, 128), (5_000, 10_000)]
OURS = "HilbertClustering"
ESTIMATORS = {
    OURS: "from clusterls_engine import HilbertClustering as Model",
    "fast_hdbscan": "from fast_hdbscan import HDBSCAN as Model",
    "EVoC": "from evoc import EVoC as Model",
}
COMMAND = "clusterls hilbert"


def write_mixture(folder: Path, rows: int, dimensions: int) -> tuple[Path, np.ndarray]:
    """50 Gaussians of unit variance around standard normal centres, and each row's Gaussian."""
    rng = np.random.default_rng(0)
    gold = rng.integers(50, size=rows)
    points = rng.standard_normal((50, dimensions), dtype=np.float32)[gold]
    for part in np.array_split(points, 20):
        part += rng.standard_normal(part.shape, dtype=np.float32)
    path = folder / f"{rows}x{dimensions}.npy"
    np.save(path, points)
    return path, gold


def run(name: str, path: Path, repeats: int = 1) -> tuple[float, float]:
    """The seconds and peak MB to start Python, load the file, cluster it, save the labels and exit."""
    if name == COMMAND:
        command = [program("clusterls"), "hilbert", path, "-o", path.with_suffix(".csv")]
    else:
        work = "np.save(sys.argv[2], Model().fit_predict(np.load(sys.argv[1])))"
        script = f"import sys, numpy as np; {ESTIMATORS[name]}; {work}"
        command = [sys.executable, "-c", script, path, labels_of(path)]
    return measure(command, repeats=repeats, statuses=(0,))


def labels_of(path: Path) -> Path:
    return path.with_suffix(".labels.npy")


def quality(path: Path, gold: np.ndarray) -> str:
    return f"F {bcubed(np.load(labels_of(path)), gold).f:.2f}"


def compare_with_peers(folder: Path, repeats: int) -> Iterator[list[str]]:
    for shape in SHAPES:
        path, gold = write_mixture(folder, *shape)
        row, seconds = [f"{shape[0]:,} x {shape[1]:,}", f"{run(COMMAND, path, repeats)[0]:.2f}"], {}
        for name in ESTIMATORS:
            seconds[name], _ = run(name, path, repeats)
            row.append(f"{seconds[name]:.2f} ({quality(path, gold)})")
        yield [*row, f"{seconds[OURS] / min(seconds['fast_hdbscan'], seconds['EVoC']):.2f}"]


def measure_alone(folder: Path, repeats: int) -> Iterator[tuple[str, str]]:
    path, _ = write_mixture(folder, 100_000, 128)
    os.environ["NUMBA_CACHE_DIR"] = str(folder / "empty-cache")
    (first, _), (usual, _) = run(OURS, path), run(OURS, path, repeats)
    yield "First run, with nothing compiled", f"{first - usual:.1f} s longer"

    path, gold = write_mixture(folder, 1_000_000, 128)
    seconds, peak = run(OURS, path, repeats)
    yield "1,000,000 x 128", f"{seconds:.1f} s, {seconds / usual:.1f} times 100,000 ({quality(path, gold)})"
    yield "Its peak memory", f"{peak:,.0f} MB, {peak * 2**20 / path.stat().st_size:.1f} times the input"

    for clusters in (100, 10_000, 1_000_000):
        seconds, unique = time_bcubed(clusters, repeats)
        title = f"B-Cubed, 10 million labels in {clusters:,} clusters"
        yield title, f"{seconds:.2f} s, {seconds / unique:.1f} times one `numpy.unique`"


def time_bcubed(clusters: int, repeats: int) -> tuple[float, float]:
    """The times of bcubed and of numpy.unique, with a fifth of the items misplaced."""
    rng = np.random.default_rng(0)
    gold, wrong = rng.integers(clusters, size=(2, 10_000_000))
    solution = np.where(rng.random(len(gold)) < 0.2, wrong, gold)
    return (
        statistics.median(timeit.repeat(lambda: bcubed(solution, gold), number=1, repeat=repeats)),
        statistics.median(timeit.repeat(lambda: np.unique(solution), number=1, repeat=repeats)),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--warm", action="store_true", help="only fill the compile caches")
    parser.add_argument("--repeats", type=int, default=3, help="report the median of this many runs")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        if args.warm:
            for shape in SHAPES:
                path, _ = write_mixture(folder, *shape)
                for name in ESTIMATORS:
                    print(f"{name}, {path.stem}: {run(name, path)[0]:.0f} s", flush=True)
        else:
            header = ["Seconds", f"`{COMMAND}`", *ESTIMATORS, f"{OURS} / faster peer"]
            print_table(header, compare_with_peers(folder, args.repeats))
            print_table(["Measure", "Result"], measure_alone(folder, args.repeats))


if __name__ == "__main__":
    main()
