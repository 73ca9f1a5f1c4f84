"""Clustering names: against all pairs on a real project, and from 100,000 names to a million."""

import argparse
import random
import tempfile
import time
from pathlib import Path

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import SmithWaterman
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components, minimum_spanning_tree

from clusterls.workspace import Workspace
from clusterls_engine import Clustering, cluster_names
from clusterls_engine.names.words import split_words
from common import measure, print_table, program

BLOCK = 1000


def all_pairs(names):
    """RapidFuzz on every core, each pair once, then SciPy's spanning tree over the pairs within 0.35."""
    lengths = np.array([len(name) for name in names])
    scores = {"weights": (1, -1000, -1000)}
    edges = []
    for start in range(0, len(names), BLOCK):
        block, rest = names[start : start + BLOCK], names[start:]
        shared = process.cdist(block, rest, scorer=SmithWaterman.similarity, scorer_kwargs=scores, workers=-1)
        longer = np.maximum(lengths[start : start + BLOCK, None], lengths[None, start:])
        rows, columns = np.nonzero(np.triu(20 * shared >= 13 * longer, 1))
        edges.append((1 - shared[rows, columns] / longer[rows, columns], rows + start, columns + start))
    weights, rows, columns = map(np.concatenate, zip(*edges, strict=True))
    tree = minimum_spanning_tree(coo_array((weights, (rows, columns)), shape=(len(names),) * 2))
    count, labels = connected_components(tree, directed=False)
    assert count >= int(len(names) ** 0.5), "k binds, which this peer does not handle"
    return Clustering.from_labels(names, labels.tolist())


def timed(function, *arguments):
    start = time.perf_counter()
    return function(*arguments), time.perf_counter() - start


def invented_names(models, count):
    """The project's names with a word or two swapped, so that they share parts as real ones do."""
    rng = random.Random(0)
    split = [words for name in models if (words := split_words(name))]
    vocabulary = [word for words in split for word in words]
    names = {"".join(rng.choices(vocabulary, k=400))[:1000]}
    while len(names) < count:
        words = list(rng.choice(split))
        for _ in range(rng.randint(1, 2)):
            words[rng.randrange(len(words))] = rng.choice(vocabulary)
        names.add("".join(words))
    return rng.sample(sorted(names), count)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    args = parser.parse_args()
    names = sorted({found.name for found in Workspace(args.project.resolve()).declarations()})
    ours, seconds = sorted((timed(cluster_names, names) for _ in range(5)), key=lambda run: run[1])[2]
    theirs, their_seconds = timed(all_pairs, names)
    row = (
        f"{len(names):,}",
        f"{seconds:.3f} s",
        f"{their_seconds:.1f} s",
        f"{their_seconds / seconds:.0f}x",
        ours == theirs,
    )
    print_table(("Names", "`cluster_names`", "All pairs", "Ratio", "Same clusters"), [row])

    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for count in (100_000, 1_000_000):
            listing = Path(folder, "names.txt")
            listing.write_text("\n".join(invented_names(names, count)), encoding="utf-8")
            command = [program("clusterls"), "clusters", "--names", listing, "--format", "json"]
            rows.append((count, *measure(command, repeats=3, statuses=(0,))))
    table = [
        (f"{count:,}", f"{wall:.2f} s", f"{wall / rows[0][1]:.1f}x", f"{peak:,.0f} MB")
        for count, wall, peak in rows
    ]
    print_table(("Names", "`clusters --names`", "Ratio", "Peak memory"), table)


if __name__ == "__main__":
    main()
