"""B-Cubed F and steadiness of HilbertClustering and its peers, with default settings, as a Markdown table.

    python benchmarks/vectors_quality.py --data DIR [--peers] [--seeds 3] [--each]

DIR holds embeddings/NAME.npz, and GROUP/NAME.{data,labels0}.gz under shapes/ and tables/. Any may be absent.
Keep the sets that you tune on in one folder, and those that you report in another.
"""

import argparse
import warnings
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.cluster import HDBSCAN, AgglomerativeClustering
from sklearn.metrics import adjusted_rand_score
from sklearn.neighbors import KNeighborsClassifier

from clusterls_engine import HilbertClustering, bcubed
from common import print_table

Method = Callable[[np.ndarray, int], np.ndarray]
Measure = Callable[[Method, "Labelled", int], float]

SAMPLE_SIZES = (100, 200, 400)


class Labelled(NamedTuple):
    name: str
    points: np.ndarray
    gold: np.ndarray
    """Negative for noise, which is clustered but not scored."""


def point_sets(folder: Path) -> Iterator[Labelled]:
    for path in sorted(folder.glob("*/*.data.gz")):
        name = path.name.removesuffix(".data.gz")
        gold = np.loadtxt(path.with_name(f"{name}.labels0.gz"), dtype=int)
        yield Labelled(name, np.loadtxt(path, ndmin=2), gold - 1)


def embeddings(data: Path) -> Iterator[Labelled]:
    for path in sorted(data.glob("embeddings/*.npz")):
        with np.load(path) as archive:
            yield Labelled(path.stem, archive["x"].astype(np.float32), archive["labels"])


def peers() -> dict[str, Method]:
    import evoc
    import fast_hdbscan

    # One cut for all sets, about the best on samples of those that were tuned on.
    average = AgglomerativeClustering(None, metric="cosine", linkage="average", distance_threshold=0.8)
    return {
        "HDBSCAN": lambda points, seed: HDBSCAN().fit_predict(points),
        "PLSCAN": lambda points, seed: fast_hdbscan.PLSCAN().fit_predict(points),
        "EVoC": lambda points, seed: evoc.EVoC(random_state=seed).fit_predict(points),
        "Average linkage": lambda points, seed: average.fit_predict(points - points.mean(axis=0)),
    }


def score(labels: np.ndarray, case: Labelled) -> float:
    """A peer's noise points count as singletons or join the nearest cluster, whichever serves it better."""
    noise, scored = labels < 0, case.gold >= 0
    readings = [np.where(noise, -1 - np.arange(len(labels)), labels)]
    if noise.any() and not noise.all():
        nearest = KNeighborsClassifier(1).fit(case.points[~noise], labels[~noise])
        readings.append(np.where(noise, nearest.predict(case.points), labels))
    return max(bcubed(reading[scored], case.gold[scored]).f for reading in readings)


def whole_f(method: Method, case: Labelled, seed: int) -> float:
    return score(method(case.points, seed), case)


def sample_f(method: Method, case: Labelled, seed: int) -> float:
    drawn = (np.random.default_rng([seed, size]).permutation(len(case.gold))[:size] for size in SAMPLE_SIZES)
    samples = (Labelled(case.name, case.points[rows], case.gold[rows]) for rows in drawn)
    return float(np.mean([whole_f(method, sample, seed) for sample in samples]))


def between_seeds(method: Method, case: Labelled, seed: int) -> float:
    return float(adjusted_rand_score(method(case.points, seed), method(case.points, seed + 1)))


def after_dropping(method: Method, case: Labelled, seed: int) -> float:
    kept = np.random.default_rng(seed).permutation(len(case.gold))[len(case.gold) // 100 :]
    return float(adjusted_rand_score(method(case.points, seed)[kept], method(case.points[kept], seed)))


def remembering(name: str, method: Method) -> Method:
    """Several measures need the same run, and only two of the methods use their seed."""
    known: dict[tuple[int, int], np.ndarray] = {}

    def run(points: np.ndarray, seed: int) -> np.ndarray:
        key = hash(points.tobytes()), seed * (name.startswith("clusterls") or name == "EVoC")
        if key not in known:
            known[key] = method(points, seed)
        return known[key]

    return run


def measure_all(data: Path, methods: dict[str, Method], seeds: int, *, each: bool) -> Iterator[list[str]]:
    methods = {name: remembering(name, method) for name, method in methods.items()}
    texts, for_any_data = list(embeddings(data)), methods.keys() - {"EVoC", "Average linkage"}
    seeded = methods.keys() - {"HDBSCAN", "PLSCAN", "Average linkage"}
    plan: list[tuple[str, Measure, list[Labelled], Iterable[str]]] = [
        ("F, samples of 100, 200 and 400 embeddings", sample_f, texts, methods),
        ("F, whole sets of embeddings", whole_f, texts, methods),
        ("Adjusted Rand index between seeds", between_seeds, texts, seeded),
        ("Adjusted Rand index after dropping 1% of the rows", after_dropping, texts, seeded),
        ("F, shapes", whole_f, list(point_sets(data / "shapes")), for_any_data),
        ("F, tables", whole_f, list(point_sets(data / "tables")), for_any_data),
    ]
    for title, measure, cases, names in plan:
        scores = np.full((len(cases), len(methods), seeds), np.nan)
        for row, column, seed in np.ndindex(scores.shape):
            if (name := list(methods)[column]) in names:
                scores[row, column, seed] = measure(methods[name], cases[row], seed)
        if cases:
            yield row_of(f"{title} ({len(cases)} sets)", scores.mean(axis=(0, 2)))
        if each:
            yield from (row_of(case.name, row.mean(axis=1)) for case, row in zip(cases, scores, strict=True))


def row_of(title: str, means: np.ndarray) -> list[str]:
    return [title, *("" if np.isnan(mean) else f"{mean:.3f}" for mean in means)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data", type=Path, required=True, metavar="DIR")
    parser.add_argument(
        "--peers", action="store_true", help="also run HDBSCAN, PLSCAN, EVoC and average linkage"
    )
    parser.add_argument("--seeds", type=int, default=3, help="average over this many seeds and samples")
    parser.add_argument("--each", action="store_true", help="also print a row for each set")
    args = parser.parse_args()
    warnings.simplefilter("ignore")

    methods: dict[str, Method] = {
        "clusterls": lambda points, seed: HilbertClustering(random_state=seed).fit_predict(points),
        **(peers() if args.peers else {}),
    }
    if not (rows := list(measure_all(args.data, methods, args.seeds, each=args.each))):
        parser.error(f"{args.data} has no embeddings, shapes or tables")
    print_table(["Measure", *methods], rows)


if __name__ == "__main__":
    main()
