"""`clusterls hilbert`"""

import argparse
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from clusterls.atomic import replacing
from clusterls.commands.outputs import output_path
from clusterls.errors import UserError
from clusterls.output.data import print_json
from clusterls.output.progress import show_progress
from clusterls.output.terminal import printable
from clusterls.output.vectors import describe_clustering, print_notes, write_assignments
from clusterls.text import counted
from clusterls.vectors.extra import require
from clusterls.vectors.summary import ClusterSummary, summarise
from clusterls.vectors.table import Reading
from clusterls.vectors.vector_files import read_vectors
from clusterls_engine.vectors.points import Array

if TYPE_CHECKING:
    from clusterls_engine.vectors.estimator import HilbertClustering

MAX_PLOTTED = 20_000


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        help="the vectors: NumPy, CSV, a spreadsheet, JSON, Parquet, word2vec or safetensors",
    )
    parser.add_argument(
        "-o", "--output", metavar="OUT.csv", help="where to write id,cluster (default: stdout)"
    )
    parser.add_argument("--outliers", action="store_true", help="add a column that is 1 for an outlier")
    parser.add_argument(
        "--strength", action="store_true", help="add a column of how firmly each belongs, 0 to 1"
    )
    parser.add_argument(
        "--plot", metavar="FILE", help="draw a 2-D map, as .png, or as .svg with a tooltip a point"
    )
    parser.add_argument("--format", choices=["text", "json"], default="text", help="of the summary")

    method = parser.add_argument_group("clustering")
    level = method.add_mutually_exclusive_group()
    level.add_argument("-k", type=int, metavar="N", help="make exactly this many clusters")
    level.add_argument(
        "--min-cluster-size", type=int, metavar="N", help="merge smaller clusters into a neighbour"
    )
    method.add_argument("--method", choices=["density", "single-link"], default="density")
    method.add_argument(
        "--metric",
        choices=["auto", "euclidean", "cosine"],
        default="auto",
        help="auto is euclidean, but cosine for embeddings of varied length",
    )
    method.add_argument(
        "--scaling",
        choices=["auto", "standard", "none"],
        default="auto",
        help="give the columns equal spreads; auto does if they seem to be in different units",
    )
    method.add_argument("--curves", type=int, default=8, help="more find more true neighbours (default: 8)")
    method.add_argument("--linkage-distance", type=float, help="for single-link, in place of the one found")
    method.add_argument("--seed", type=int, default=0, help="(default: 0)")

    table = parser.add_argument_group("reading", "A COLUMN is a name or a number from 1.")
    table.add_argument("--id-column", metavar="COLUMN", help="the column or array of ids, or none")
    table.add_argument(
        "--vectors",
        metavar="COLUMN",
        action="append",
        default=[],
        help="a column or array to cluster; may be repeated",
    )
    table.add_argument(
        "--ignore", metavar="COLUMN", action="append", default=[], help="leave out; may be repeated"
    )
    table.add_argument(
        "--header", choices=["auto", "yes", "no"], default="auto", help="whether a table has one"
    )
    table.add_argument("--sheet", metavar="NAME", help="of a spreadsheet that has several")


def run(args: argparse.Namespace) -> int:
    model = _model_for(args)
    reading = Reading(Path(args.file), args.id_column, args.vectors, args.ignore, args.header, args.sheet)
    output = args.output and output_path(args.output, source=reading.path)
    plot = args.plot and output_path(args.plot, ".png", ".svg", source=reading.path)
    if plot and plot == output:
        raise UserError("--output and --plot name the same file")

    # Neither file takes its place until both are whole.
    with show_progress() as progress, ExitStack() as files:
        progress("Reading", 0, 1)
        points, ids, used, id_column = read_vectors(reading)
        try:
            model.fit(points, progress=progress)
        except ValueError as error:  # The level asked for is beyond what these points allow.
            raise reading.error(str(error)) from error
        clusters = summarise(model.labels_, model.outliers_, model.strengths_, ids)
        columns = {"cluster": model.labels_.tolist()}
        if args.outliers:
            columns["outlier"] = model.outliers_.astype(int).tolist()
        if args.strength:
            columns["strength"] = model.strengths_.round(3).tolist()
        if plot:
            progress("Drawing", 0, 1)
            _draw(files.enter_context(replacing(plot)), reading.path.name, points, ids, model, clusters)
        if output:
            with files.enter_context(replacing(output)).open(
                "w", encoding="utf-8", errors="replace", newline=""
            ) as file:
                write_assignments(file, ids, columns)

    if model.standardised_ and args.scaling == "auto":
        reading.notes.append(
            "the columns look like different units, so each was scaled; --scaling none keeps them"
        )
    if args.metric == "auto" and model.metric_ == "cosine":
        reading.notes.append(
            "the rows look like embeddings, so their lengths were ignored; --metric euclidean keeps them"
        )
    summary = {
        "points": len(points),
        "dimensions": points.shape[1],
        "columns": list(used),
        "id_column": id_column,
        "method": args.method,
        "metric": model.metric_,
        "k": model.n_clusters_,
        "outliers": int(model.outliers_.sum()),
        "linkage_distance": model.linkage_.distance
        if args.linkage_distance is None
        else args.linkage_distance,
        "density_threshold": model.linkage_.density_threshold,
        "standardised": model.standardised_,
        "notes": reading.notes,
        "output": str(output) if output else None,
        "plot": str(plot) if plot else None,
        "clusters": clusters,
    }
    if args.format == "json":
        if not output:
            summary["rows"] = {"id": ids or [str(row) for row in range(len(points))], **columns}
        print_json(summary)
        return 0
    print_notes(reading.notes)
    if not output:
        write_assignments(
            sys.stdout, ids and list(map(printable, ids)) if sys.stdout.isatty() else ids, columns
        )
    print(describe_clustering(summary), file=sys.stdout if output else sys.stderr)
    return 0


def _model_for(args: argparse.Namespace) -> "HilbertClustering":
    require("hilbert", "numba", "threadpoolctl", *["matplotlib"] * bool(args.plot))
    from clusterls_engine.vectors.estimator import HilbertClustering

    if args.seed < 0:
        raise UserError(f"--seed must be 0 or more, not {args.seed}")
    model = HilbertClustering(
        method=args.method,
        metric=args.metric,
        scaling=args.scaling,
        n_clusters=args.k,
        min_cluster_size=args.min_cluster_size,
        n_curves=args.curves,
        linkage_distance=args.linkage_distance,
        random_state=args.seed,
    )
    try:
        model.check_parameters()
    except ValueError as error:
        raise UserError(str(error)) from error
    return model


def _draw(
    path: Path,
    name: str,
    points: Array,
    ids: list[str] | None,
    model: "HilbertClustering",
    clusters: list[ClusterSummary],
) -> None:
    from clusterls.output.plot import draw_map
    from clusterls_engine.vectors.layout import map_points

    rows = np.sort(np.random.default_rng(0).permutation(len(points))[:MAX_PLOTTED])
    places = map_points(
        points[rows], metric=model.metric_, scaling=model.scaling, random_state=model.random_state
    )
    title = f"{name}: {counted(len(points), 'point')} in {counted(len(clusters), 'cluster')}"
    if len(rows) < len(points):
        title += f" ({len(rows):,} drawn)"
    captions = [
        " ".join([str(each["cluster"]), *(each["labels"][:2] or each["examples"][:1])]) for each in clusters
    ]
    names = [ids[row] if ids else f"row {row}" for row in rows.tolist()]
    draw_map(path, title, places, model.labels_[rows], model.outliers_[rows], names, captions)
