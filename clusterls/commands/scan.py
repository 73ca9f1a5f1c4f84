"""`clusterls scan`"""

import argparse

from clusterls.commands.projects import add_project_arguments, open_projects
from clusterls.model import Declaration, Skipped
from clusterls.output.data import declaration_json, print_json
from clusterls.output.findings import shown_path
from clusterls.output.terminal import BOLD, CYAN, DIM, paint, printable
from clusterls.paths import prefix_of
from clusterls.text import counted


def configure(parser: argparse.ArgumentParser) -> None:
    add_project_arguments(parser, "files or folders to list")
    parser.add_argument("--format", choices=["text", "json"], default="text")


def run(args: argparse.Namespace) -> int:
    projects = open_projects(args)
    declarations: list[Declaration] = []
    skipped: list[Skipped] = []
    for workspace in projects.workspaces:
        prefix = prefix_of(workspace.root, projects.root)
        declarations += [found.under(prefix) for found in workspace.declarations_in_focus()]
        skipped += [
            Skipped(prefix + entry.path, entry.reason)
            for entry in workspace.skipped()
            if workspace.in_focus(entry.path) or any(path.startswith(entry.path) for path in workspace.focus)
        ]
    if args.format == "json":
        print_json({"declarations": list(map(declaration_json, declarations)), "skipped": skipped})
        return 0
    for found in declarations:
        place = f"{paint(shown_path(projects.root, found.path), BOLD)}:{found.line}:{found.column}:"
        bases = paint(printable(f" ({', '.join(found.bases)})"), DIM) if found.bases else ""
        print(place, found.kind, paint(printable(found.qualified_name), CYAN) + bases)
    for entry in skipped:
        print(f"{paint(shown_path(projects.root, entry.path), BOLD)}: skipped, {entry.reason}")
    print(f"{counted(len(declarations), 'declaration')}, {len(skipped):,} skipped.")
    return 0
