"""The `PATH...` arguments, which may reach into several projects."""

import argparse
import os
import sys
from pathlib import Path

from msgspec import Struct

from clusterls.output.progress import show_progress
from clusterls.output.terminal import printable
from clusterls.workspace.workspace import Workspace, open_workspaces


class Projects(Struct):
    root: Path
    """What reported paths are relative to: the project, or the folder that holds all of several."""
    workspaces: list[Workspace]


def add_project_arguments(parser: argparse.ArgumentParser, meaning: str) -> None:
    parser.add_argument("paths", nargs="*", default=["."], metavar="PATH", help=f"{meaning} (default: .)")
    parser.add_argument("--no-cache", action="store_true", help="neither read nor write the cache")


def open_projects(args: argparse.Namespace) -> Projects:
    with show_progress() as progress:
        workspaces = list(open_workspaces(args.paths, use_cache=not args.no_cache, progress=progress))
    for problem in {workspace.snapshot.listing.git_problem for workspace in workspaces} - {None}:
        effect = "tracked files that match .gitignore are not read"
        print(printable(f"clusterls: warning: {effect}, because {problem}"), file=sys.stderr)
    return Projects(Path(os.path.commonpath([workspace.root for workspace in workspaces])), workspaces)
