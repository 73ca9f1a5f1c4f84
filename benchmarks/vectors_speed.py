"""Whole-process times of HilbertClustering and its peers, its growth, and the speed of B-Cubed, as Markdown.

    python benchmarks/vectors_speed.py --warm    # once: the peers compile for several minutes
    python benchmarks/vectors_speed.py

Needs Linux or macOS, and 1 GB of temporary space.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
import timeit
from pathlib import Path
from typing import NamedTuple

import numpy as np

from clusterls_engine import bcubed

SHAPES = [(20_000, 384), (100_000, 128), (5_000, 10_000)]
OURS = "HilbertClustering"
ESTIMATORS = {
    OURS: "from clusterls_engine import HilbertClustering as Model",
    "fast_hdbscan": "from fast_hdbscan import HDBSCAN as Model",
    "EVoC": "from evoc import EVoC as Model",
}
COMMAND = "clusterls hilbert"


class Run(NamedTuple):
    seconds: float
    peak_bytes: int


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


def run(name: str, path: Path, **environment: str) -> Run:
    """Start Python, load the file, cluster it, save the labels and exit."""
    if name == COMMAND:
        arguments = ["-m", "clusterls", "hilbert", str(path), "-o", str(path.with_suffix(".csv"))]
    else:
        work = "np.save(sys.argv[2], Model().fit_predict(np.load(sys.argv[1])))"
        arguments = [
            "-c",
            f"import sys, numpy as np; {ESTIMATORS[name]}; {work}",
            str(path),
            str(labels_of(path)),
        ]
    start = time.perf_counter()
    child = subprocess.Popen(
        [sys.executable, "-W", "ignore", *arguments], stdout=subprocess.DEVNULL, env=os.environ | environment
    )
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"{name} failed on {path.name}")
    return Run(time.perf_counter() - start, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))


def labels_of(path: Path) -> Path:
    return path.with_suffix(".labels.npy")


def compare_with_peers(folder: Path, repeats: int) -> None:
    names = [COMMAND, *ESTIMATORS]
    print("| Seconds (F) |", " | ".join(names), "| Estimator / faster peer |\n|---|" + "---:|" * 5)
    for shape in SHAPES:
        path, gold = write_mixture(folder, *shape)
        best, cells = {}, []
        for name in names:
            best[name] = min(run(name, path).seconds for _ in range(repeats))
            quality = "" if name == COMMAND else f" ({bcubed(np.load(labels_of(path)), gold).f:.2f})"
            cells.append(f"{best[name]:.2f}{quality}")
        ratio = best[OURS] / min(best["fast_hdbscan"], best["EVoC"])
        print(f"| {shape[0]:,} x {shape[1]:,} |", " | ".join(cells), f"| {ratio:.2f} |", flush=True)


def measure_alone(folder: Path, repeats: int) -> None:
    print("\n| Measure | Result |\n|---|---|")
    path, _ = write_mixture(folder, 100_000, 128)
    cache = {"NUMBA_CACHE_DIR": str(folder / "empty-cache")}
    first = run(OURS, path, **cache).seconds
    usual = min(run(OURS, path, **cache).seconds for _ in range(repeats))
    print(f"| First run, with nothing compiled | {first - usual:.1f} s longer |", flush=True)

    path, gold = write_mixture(folder, 1_000_000, 128)
    large = run(OURS, path)
    print(
        f"| 1,000,000 x 128 | {large.seconds:.1f} s, {large.seconds / usual:.1f} times 100,000; "
        f"peak memory {large.peak_bytes / path.stat().st_size:.1f} times the input; "
        f"F {bcubed(np.load(labels_of(path)), gold).f:.2f} |",
        flush=True,
    )

    for clusters in (100, 10_000, 1_000_000):
        seconds, unique = time_bcubed(clusters, repeats)
        print(
            f"| B-Cubed, 10 million labels in {clusters:,} clusters | "
            f"{seconds:.2f} s, {seconds / unique:.1f} times one `numpy.unique` |",
            flush=True,
        )


def time_bcubed(clusters: int, repeats: int) -> tuple[float, float]:
    """The times of bcubed and of numpy.unique, with a fifth of the items misplaced."""
    rng = np.random.default_rng(0)
    gold, wrong = rng.integers(clusters, size=(2, 10_000_000))
    solution = np.where(rng.random(len(gold)) < 0.2, wrong, gold)
    return (
        min(timeit.repeat(lambda: bcubed(solution, gold), number=1, repeat=repeats)),
        min(timeit.repeat(lambda: np.unique(solution), number=1, repeat=repeats)),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--warm", action="store_true", help="only fill the compile caches")
    parser.add_argument("--repeats", type=int, default=3, help="report the best of this many runs")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        if args.warm:
            for shape in SHAPES:
                path, _ = write_mixture(folder, *shape)
                for name in ESTIMATORS:
                    print(f"{name}, {path.stem}: {run(name, path).seconds:.0f} s", flush=True)
        else:
            compare_with_peers(folder, args.repeats)
            measure_alone(folder, args.repeats)


if __name__ == "__main__":
    main()
