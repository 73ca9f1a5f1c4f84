"""`clusterls clusters`"""

import argparse
import sys
from pathlib import Path

from clusterls.advice.families import families_of
from clusterls.config import Settings
from clusterls.errors import UserError
from clusterls.model import place_json
from clusterls.output.clusters import Cluster, print_clusters, print_clusters_csv
from clusterls.output.data import print_json
from clusterls.output.families import print_families
from clusterls.output.progress import show_progress
from clusterls.scan.screening import MAX_NAME_LENGTH
from clusterls.text import decode, split_lines
from clusterls.workspace import Workspace
from clusterls_engine.names.clusters import clusters_of, cut_forest, default_k
from clusterls_engine.names.forest import spanning_forest
from clusterls_engine.names.labels import recommend_labels, typical_words

MAX_LIST_BYTES = 256 << 20


def configure(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "path", nargs="?", default=".", metavar="PATH", help="the folder or file (default: .)"
    )
    source.add_argument("--names", metavar="FILE", help="cluster these names, one a line; - reads stdin")
    parser.add_argument("--qualified", action="store_true", help="cluster fully qualified names")
    parser.add_argument(
        "--threshold", type=float, help="ignore pairs further apart than this (default: 0.35)"
    )
    parser.add_argument(
        "-k", type=int, help="stop at this many clusters (default: the square root of the names)"
    )
    parser.add_argument("--typical-words", metavar="FILE", help="the words that may be labels")
    parser.add_argument("--locations", action="store_true", help="in JSON, also say where each class is")
    parser.add_argument("--no-cache", action="store_true", help="neither read nor write the cache")
    parser.add_argument("--format", choices=["text", "json", "csv"], default="text")


def run(args: argparse.Namespace) -> int:
    if args.threshold is not None and not 0 <= args.threshold <= 1:
        raise UserError(f"--threshold must be between 0 and 1, not {args.threshold}")
    if args.k is not None and args.k < 1:
        raise UserError(f"-k must be at least 1, not {args.k}")
    extra, families = {}, []
    if args.names:
        settings, names = Settings(), _read_names(args.names)
    else:
        with show_progress() as progress:
            workspace = Workspace.at(args.path, use_cache=not args.no_cache, progress=progress)
        declarations = workspace.declarations_in_focus()
        names = [found.qualified_name if args.qualified else found.name for found in declarations]
        settings = workspace.settings
        if args.format == "text":
            families = families_of(workspace.corpus(), settings, workspace.in_focus)
        if args.locations:
            extra = {"root": str(workspace.root), "declarations": list(map(place_json, declarations))}

    forest = spanning_forest(names, settings.threshold if args.threshold is None else args.threshold)
    chosen = (
        " ".join(_read_list(args.typical_words)).split() if args.typical_words else settings.typical_words
    )
    typical = typical_words(forest.names, chosen)
    groups = clusters_of(cut_forest(forest, args.k))
    clusters = [Cluster(members=members, labels=recommend_labels(members, typical)) for members in groups]
    k = args.k or default_k(len(forest.names))
    if args.format == "json":
        print_json({"k": k, "clusters": clusters, **extra})
    elif args.format == "csv":
        print_clusters_csv(clusters)
    else:
        print_families(families)
        print_clusters(clusters, k)
    return 0


def _read_list(source: str) -> list[str]:
    with sys.stdin.buffer if source == "-" else Path(source).open("rb") as file:
        data = file.read(MAX_LIST_BYTES + 1)
    if len(data) > MAX_LIST_BYTES:
        raise UserError(f"{source}: larger than {MAX_LIST_BYTES >> 20} MiB")
    lines = split_lines(decode(data, source))
    if max(map(len, lines)) > MAX_NAME_LENGTH:
        number = next(number for number, line in enumerate(lines, 1) if len(line) > MAX_NAME_LENGTH)
        raise UserError(f"{source}:{number}: a name is longer than {MAX_NAME_LENGTH:,} characters")
    return list(filter(None, map(str.strip, lines)))


def _read_names(source: str) -> list[str]:
    names = _read_list(source)
    for separator in ",;\t":
        if len(names) > 1 and all(separator in name for name in names[-100:][1:]):
            raise UserError(f"{source}: expected one name a line, but the lines have columns ({separator!r})")
    return names
