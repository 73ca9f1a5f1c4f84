"""The results of `hilbert` and `bcubed` as text and CSV."""

import csv
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import IO, Any

from clusterls.output.clusters import as_cell
from clusterls.output.terminal import printable
from clusterls.text import counted

_LISTED = 20


def write_assignments(file: IO[str], ids: Sequence[str] | None, columns: Mapping[str, Sequence[int]]) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(["id", *columns])
    names: Iterable[object] = range(len(columns["cluster"])) if ids is None else map(as_cell, ids)
    writer.writerows(zip(names, *columns.values(), strict=True))


def print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        print(printable(f"clusterls: note: {note}"), file=sys.stderr)


def describe_clustering(summary: Mapping[str, Any]) -> str:
    clusters = summary["clusters"]
    lines = [
        f"{counted(summary['points'], 'point')} in {counted(summary['dimensions'], 'dimension')}: "
        f"{counted(len(clusters), 'cluster')}, {counted(summary['outliers'], 'outlier')}.",
        f"Linkage distance {summary['linkage_distance']:.4g}, "
        f"density threshold {summary['density_threshold']}.",
        "",
        "cluster     size  outliers" + "  labels" * any(cluster["labels"] for cluster in clusters),
    ]
    for cluster in clusters[:_LISTED]:
        numbers = f"{cluster['cluster']:>7} {cluster['size']:>8,} {cluster['outliers']:>9,}"
        lines.append(f"{numbers}  {printable(', '.join(cluster['labels']))}".rstrip())
    if rest := clusters[_LISTED:]:
        lines.append(f"and {len(rest):,} more, of {rest[-1]['size']:,} to {rest[0]['size']:,} points")
    if written := [printable(summary[key]) for key in ("output", "plot") if summary[key]]:
        lines += ["", f"Wrote {' and '.join(written)}."]
    return "\n".join(lines)


def describe_comparison(result: Mapping[str, Any]) -> str:
    lines = [
        f"precision  {result['precision']:.4f}",
        f"recall     {result['recall']:.4f}",
        f"F          {result['f']:.4f}  (alpha {result['alpha']:g}, {counted(result['items'], 'item')})",
    ]
    for key, title, other in (
        ("mixed", "Solution clusters that cost the most precision", "gold"),
        ("split", "Gold clusters that cost the most recall", "solution"),
    ):
        if result[key]:
            lines += ["", f"{title}:"]
        for cost in result[key]:
            examples = f"  ({', '.join(cost['examples'])})" if cost["examples"] else ""
            spread = f"{counted(cost['size'], 'item')} in {cost['parts']:,} {other} clusters"
            lines.append(printable(f"  {cost['loss']:.4f}  {cost['cluster']}: {spread}{examples}"))
    return "\n".join(lines)
