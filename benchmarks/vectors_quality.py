"""B-Cubed F of HilbertClustering and its peers, all with default settings, as a Markdown table.

    python benchmarks/vectors_quality.py --data DIR [--peers] [--seeds 3] [--each]

DIR holds shapes/GROUP/NAME.{data,labels0}.gz and embeddings/NAME.npz. In each family, sorted by path, every
third set is held out: no constant of the method may be chosen by looking at those.
"""

import argparse
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn import datasets
from sklearn.cluster import HDBSCAN
from sklearn.neighbors import KNeighborsClassifier

from clusterls_engine import HilbertClustering, bcubed
from common import print_table

Method = Callable[[np.ndarray, int], np.ndarray]


class Labelled(NamedTuple):
    name: str
    points: np.ndarray
    gold: np.ndarray
    """Negative for noise, which is clustered but not scored."""


def shapes(data: Path) -> Iterator[Labelled]:
    for path in sorted(data.glob("shapes/*/*.data.gz")):
        name = path.name.removesuffix(".data.gz")
        gold = np.loadtxt(path.with_name(f"{name}.labels0.gz"), dtype=int)
        yield Labelled(name, np.loadtxt(path, ndmin=2), gold - 1)


def embeddings(data: Path) -> Iterator[Labelled]:
    for path in sorted(data.glob("embeddings/*.npz")):
        with np.load(path) as archive:
            yield Labelled(path.stem, archive["x"].astype(np.float32), archive["labels"])


def bundled(*names: str) -> Iterator[Labelled]:
    for name in names:
        yield Labelled(name, *getattr(datasets, f"load_{name}")(return_X_y=True))


def unequal_gaussians() -> Iterator[Labelled]:
    rng = np.random.default_rng(0)
    gold = np.repeat(np.arange(50), np.linspace(100, 5000, 50).astype(int))
    yield Labelled(
        "gaussians", 2 * rng.normal(size=(50, 100))[gold] + rng.normal(size=(len(gold), 100)), gold
    )


def peers() -> dict[str, Method]:
    import evoc
    import fast_hdbscan

    return {
        "scikit-learn HDBSCAN": lambda points, seed: HDBSCAN().fit_predict(points),
        "fast_hdbscan": lambda points, seed: fast_hdbscan.HDBSCAN().fit_predict(points),
        "PLSCAN": lambda points, seed: fast_hdbscan.PLSCAN().fit_predict(points),
        "EVoC": lambda points, seed: evoc.EVoC(random_state=seed).fit_predict(points.astype(np.float32)),
    }


def score(labels: np.ndarray, case: Labelled) -> float:
    """A peer's noise points count as singletons or join the nearest cluster, whichever serves it better."""
    noise, scored = labels < 0, case.gold >= 0
    readings = [np.where(noise, -1 - np.arange(len(labels)), labels)]
    if noise.any() and not noise.all():
        nearest = KNeighborsClassifier(1).fit(case.points[~noise], labels[~noise])
        readings.append(np.where(noise, nearest.predict(case.points), labels))
    return max(bcubed(reading[scored], case.gold[scored]).f for reading in readings)


def measure(name: str, method: Method, case: Labelled, seeds: int) -> float:
    ours = name in ("density", "single-link")
    # EVoC is for embeddings, and an exact HDBSCAN of 127,500 points in 100 dimensions is too slow.
    if (name == "EVoC" and case.points.shape[1] < 50) or (not ours and len(case.points) > 100_000):
        return np.nan
    repeats = seeds if ours or name == "EVoC" else 1
    return float(np.mean([score(method(case.points, seed), case) for seed in range(repeats)]))


def row_of(title: str, scores: np.ndarray) -> list[str]:
    return [title, *("" if np.isnan(mean) else f"{mean:.3f}" for mean in scores.mean(axis=0))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data", type=Path, required=True, metavar="DIR")
    parser.add_argument("--peers", action="store_true", help="also run HDBSCAN, PLSCAN and EVoC")
    parser.add_argument("--seeds", type=int, default=3, help="average random methods over this many")
    parser.add_argument("--each", action="store_true", help="also print a row for each set")
    args = parser.parse_args()
    warnings.simplefilter("ignore")

    methods: dict[str, Method] = {
        "density": lambda points, seed: HilbertClustering(random_state=seed).fit_predict(points),
        "single-link": lambda points, seed: HilbertClustering(
            method="single-link", random_state=seed
        ).fit_predict(points),
        **(peers() if args.peers else {}),
    }
    rows = []
    for family, cases in {
        "Shapes": list(shapes(args.data)),
        "Embeddings": list(embeddings(args.data)),
        "Digits": list(bundled("digits")),
        "Unscaled tables": list(bundled("breast_cancer", "iris", "wine")),
        "50 Gaussians": list(unequal_gaussians()),
    }.items():
        if not cases:
            parser.error(f"{args.data} has no {family.lower()}")
        scores = np.array(
            [[measure(*method, case, args.seeds) for method in methods.items()] for case in cases]
        )
        held_out = np.arange(len(cases)) % 3 == 2
        rows.append(row_of(f"**{family}** ({len(cases)})", scores))
        if held_out.any():
            rows.append(row_of(f"tuned on ({(~held_out).sum()})", scores[~held_out]))
            rows.append(row_of(f"held out ({held_out.sum()})", scores[held_out]))
        if args.each and len(cases) > 1:
            for case, row, held in zip(cases, scores, held_out, strict=True):
                rows.append(row_of(case.name + " (held out)" * int(held), row[None]))
    print_table(["Data", *methods], rows)


if __name__ == "__main__":
    main()
