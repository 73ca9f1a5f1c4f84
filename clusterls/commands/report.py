"""`clusterls report`"""

import argparse
import sys
from pathlib import Path

from clusterls.atomic import replacing
from clusterls.commands.outputs import output_path
from clusterls.errors import UserError
from clusterls.output.data import print_json
from clusterls.output.map.content import MapContent, map_content
from clusterls.output.map.page import render_page
from clusterls.output.progress import show_progress
from clusterls.output.terminal import printable
from clusterls.text import counted
from clusterls.workspace import Workspace
from clusterls_engine.names.clusters import cluster_names


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "path", nargs="?", default=".", metavar="PATH", help="the folder or file to map (default: .)"
    )
    parser.add_argument("-o", "--output", metavar="FILE.html", help="where to write the page; - is stdout")
    parser.add_argument("--no-cache", action="store_true", help="neither read nor write the cache")
    parser.add_argument(
        "--format", choices=["text", "json"], default="text", help="json without -o holds the page itself"
    )


def run(args: argparse.Namespace) -> int:
    if args.output is None and args.format == "text":
        raise UserError("say where to write the page, as in `clusterls report -o map.html`")
    output = None if args.output in (None, "-") else _writable(args.output)
    with show_progress() as progress:
        workspace = Workspace.at(args.path, use_cache=not args.no_cache, progress=progress)
    (focus,) = workspace.focus
    content = map_content(
        printable(f"{workspace.root.name}/{focus}".strip("/")),
        workspace.corpus(),
        workspace.findings(),
        workspace.settings,
        workspace.in_focus,
        workspace.snapshot.listing.nested_roots(),
    )
    page = render_page(content)
    if output:
        with replacing(output) as scratch:
            scratch.write_bytes(page.encode())

    counts = _counts(content)
    if args.format == "json":
        where = {"output": str(output)} if output else {"output": None, "html": page}
        print_json({"root": str(workspace.root), **counts, **where})
    elif output:
        nouns = {"classes": "class", "conventions": "convention", "splits": "split", "findings": "finding"}
        summary = ", ".join(counted(counts[key], noun) for key, noun in nouns.items())
        print(f"Wrote {printable(args.output)}: {summary}.", file=sys.stderr)
        for folder in content.nested_projects:
            print(f"Left out {printable(folder)}, which is a project of its own.", file=sys.stderr)
    else:
        sys.stdout.buffer.write(page.encode())
    return 0


def _counts(content: MapContent) -> dict[str, int]:
    names = {found.name for found in content.classes}
    return {
        "classes": len(content.classes),
        "names": len(names),
        "clusters": len(cluster_names(names, content.threshold)),
        "families": sum(not family.is_rest for family in content.families),
        "conventions": len(content.conventions),
        "splits": len(content.splits),
        "findings": len(content.findings),
    }


def _writable(given: str) -> Path:
    """Never let a slip such as `-o models.py` cost a file."""
    output = output_path(given)
    if output.is_file() and output.stat().st_size and output.suffix.lower() not in (".html", ".htm"):
        raise UserError(f"{given}: exists and is not an .html file, so it was left alone")
    return output
