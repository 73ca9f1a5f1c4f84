"""`clusterls baseline`"""

import argparse
from collections import Counter

from clusterls.commands.projects import add_project_arguments, open_projects
from clusterls.errors import UserError
from clusterls.output.findings import shown_path
from clusterls.text import counted
from clusterls.workspace import Workspace
from clusterls.workspace.baseline import BASELINE_NAME, Entry, save_baseline
from clusterls.workspace.listing import ABSENT


def configure(parser: argparse.ArgumentParser) -> None:
    add_project_arguments(parser, "files or folders to record; entries for other files stay")


def run(args: argparse.Namespace) -> int:
    workspaces = open_projects(args).workspaces
    for workspace in workspaces:
        if workspace.baseline.problem:
            raise UserError(workspace.baseline.problem)
    for workspace in workspaces:
        _record(workspace)
    return 0


def _record(workspace: Workspace) -> None:
    old, listing = workspace.baseline.entries, workspace.snapshot.listing
    new = [Entry.of(finding) for finding in workspace.findings(use_baseline=False)]
    new += [
        each for each in old if not workspace.in_focus(each.path) or listing.reason_for(each.path) == ABSENT
    ]
    save_baseline(workspace.root, new)
    before, after = (Counter((each.name, each.rule) for each in entries) for entries in (old, new))
    change = f" ({(after - before).total():,} added, {(before - after).total():,} dropped)" if old else ""
    place = shown_path(workspace.root, BASELINE_NAME)
    print(f"Recorded {counted(len(new), 'finding')} in {place}{change}. Commit it to report only later ones.")
