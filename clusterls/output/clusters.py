"""Cluster listings as text and CSV."""

import csv
import sys
from typing import TypedDict

from clusterls.output.terminal import BOLD, CYAN, DIM, paint, printable
from clusterls.text import counted

_LARGE = 20
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class Cluster(TypedDict):
    members: list[str]
    labels: list[str]


def print_clusters(clusters: list[Cluster], k: int) -> None:
    groups = [cluster for cluster in clusters if len(cluster["members"]) > 1]
    alone = [cluster["members"][0] for cluster in clusters[len(groups) :]]
    names = counted(sum(len(cluster["members"]) for cluster in clusters), "name")
    summary = f"{names} in {counted(len(clusters), 'cluster')} (k = {k}); {len(alone):,} alone."
    print(paint(summary, BOLD))
    if len(groups) > _LARGE:
        print("\nLargest:")
        for cluster in groups[:10]:
            print(f"{len(cluster['members']):>7,}  {_labels(cluster)}")
    for cluster in groups:
        print(f"\n{_labels(cluster)} ({len(cluster['members']):,})\n{wrapped(cluster['members'])}")
    if alone:
        print(f"\n{paint('alone', DIM)} ({len(alone):,})\n{wrapped(alone)}")


def print_clusters_csv(clusters: list[Cluster]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(["id", "cluster", "labels"])
    for number, cluster in enumerate(clusters):
        labels = " ".join(cluster["labels"][:10])
        writer.writerows((as_cell(name), number, labels) for name in cluster["members"])


def as_cell(text: str) -> str:
    """Keep a spreadsheet from running `text` as a formula."""
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text


def _labels(cluster: Cluster) -> str:
    labels = cluster["labels"]
    more = paint(f" +{len(labels) - 5}", DIM) if len(labels) > 5 else ""
    return paint(", ".join(labels[:5]), CYAN) + more if labels else paint("no label", DIM)


def wrapped(names: list[str]) -> str:
    lines = [""]
    for name in map(printable, names):
        if lines[-1] and len(lines[-1]) + len(name) > 98:
            lines.append("")
        lines[-1] += f"  {name}"
    return "\n".join(lines)
