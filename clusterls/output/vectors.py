"""The results of `hilbert` and `bcubed` as text and CSV."""

import csv
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import IO, Any

from clusterls.output.clusters import as_cell
from clusterls.output.terminal import printable
from clusterls.text import counted

_LISTED = 20


def write_assignments(
    file: IO[str], ids: Sequence[str] | None, columns: Mapping[str, Sequence[float]]
) -> None:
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
        *_sources(summary),
        *[f"Linkage distance {summary['linkage_distance']:.4g}."] * (summary["method"] == "single-link"),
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


def _sources(summary: Mapping[str, Any]) -> list[str]:
    """Which columns or arrays were read. A bare matrix has no names to give."""
    names = list(map(repr, summary["columns"]))
    if len(names) > _LISTED:
        names = [*names[:3], f"{len(names) - 6:,} more", *names[-3:]]
    ids = f"ids from {summary['id_column']!r}" if summary["id_column"] else "the ids are row numbers from 0"
    return [printable(f"Clustered {', '.join(names)}; {ids}.")] if names else []


def describe_comparison(result: Mapping[str, Any]) -> str:
    lines = [
        f"precision  {result['precision']:.4f}",
        f"recall     {result['recall']:.4f}",
        f"F          {result['f']:.4f}  (alpha {result['alpha']:g}, {counted(result['items'], 'item')})",
        f"F would be {result['all_alone']['f']:.4f} with each item alone, "
        f"and {result['all_together']['f']:.4f} with all together.",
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
