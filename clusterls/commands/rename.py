"""`clusterls rename`"""

import argparse
import re
import sys
from difflib import get_close_matches
from pathlib import Path

from clusterls.errors import UserError
from clusterls.model import Declaration
from clusterls.output.data import declaration_json, print_json
from clusterls.output.diff import print_patch
from clusterls.output.findings import shown_path
from clusterls.output.progress import show_progress
from clusterls.output.terminal import printable
from clusterls.rename import Plan, RenameRefusedError, plan_rename
from clusterls.rename.apply import recover, rewrites_of, unfinished, write
from clusterls.text import counted
from clusterls.workspace import find_root
from clusterls.workspace.project import git_root, is_too_broad
from clusterls.workspace.workspace import Workspace, open_workspaces

_MOST_CANDIDATES = 20


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "old", metavar="OLD", help="the class: its name, a qualified name, or FILE:NAME or FILE:LINE"
    )
    parser.add_argument("new", metavar="NEW", help="its new name")
    parser.add_argument("--write", action="store_true", help="change the files instead of printing a diff")
    parser.add_argument("--format", choices=["text", "json"], default="text")


def run(args: argparse.Namespace) -> int:
    here = Path.cwd().resolve()
    root = find_root(here) or here
    if not find_root(here) and is_too_broad(root):
        raise UserError("run this inside a project, not in your home folder")
    _settle_earlier_rename(root, args.write)
    with show_progress() as progress:
        workspaces = list(open_workspaces([str(root)], use_cache=True, progress=progress))
    declaration = _choose(args.old, root, _declarations(root, workspaces))
    try:
        plan = plan_rename(workspaces[0], declaration, args.new)
        rewrites = rewrites_of(root, plan)
        if args.write:
            write(root, rewrites)
    except RenameRefusedError as error:
        raise UserError(
            printable(f"cannot rename `{declaration.name}`: {error}. Nothing was changed.")
        ) from None

    if args.format == "json":
        edits = [
            {"path": path, "line": edit.line, "column": edit.column, "old": edit.old, "new": edit.new}
            for path, edits in plan.edits.items()
            for edit in edits
        ]
        moves = [{"old": old, "new": new} for old, new in plan.moves.items()]
        summary = {"declaration": declaration_json(declaration), "new_name": args.new, "written": args.write}
        print_json(summary | {"edits": edits, "moves": moves, "mentions": plan.mentions})
        return 0
    if not args.write:
        print_patch(
            rewrites, root, "".join(f"{part}/" for part in root.relative_to(git_root(root) or root).parts)
        )
    _report(plan, root, f"`{declaration.name}` to `{args.new}`", args.write)
    return 0


def _settle_earlier_rename(root: Path, may_write: bool) -> None:
    if unfinished(root):
        if not may_write:
            raise UserError("an earlier rename was cut short; the next one with --write undoes it first")
        recover(root)
        print("Undid an earlier rename that was cut short.", file=sys.stderr)


def _declarations(root: Path, workspaces: list[Workspace]) -> list[Declaration]:
    return [
        found.under("".join(f"{part}/" for part in workspace.root.relative_to(root).parts))
        for workspace in workspaces
        for found in workspace.declarations()
    ]


def _choose(wanted: str, root: Path, declarations: list[Declaration]) -> Declaration:
    file, _, name = wanted.rpartition(":")
    if file and not file.endswith(":"):
        paths = {Path(file).resolve(), root / file}
        declarations = [found for found in declarations if root / found.path in paths]
    else:
        name = wanted
    dotted = re.sub(r"::|\\", ".", name)
    exact = [found for found in declarations if "." in dotted and found.qualified_name == dotted]
    matches = exact or [
        found
        for found in declarations
        if f".{found.qualified_name}".endswith(f".{dotted}") or name == str(found.line)
    ]
    if not matches:
        nearest = get_close_matches(dotted.rpartition(".")[2], {found.name for found in declarations}, n=1)
        advice = f"; did you mean `{nearest[0]}`?" if nearest else ""
        raise UserError(printable(f"no class `{wanted}` in {root}{advice}"))
    # A stub only describes a class, and follows its rename. Merged declarations share a file.
    stubs = {found for found in matches if found.kind == "class" and found.path.endswith((".pyi", ".d.ts"))}
    matches = [found for found in matches if found not in stubs] or matches
    if len({(found.path, found.qualified_name) for found in matches}) == 1:
        return matches[0]
    lines = [
        f"  {shown_path(root, found.path)}:{found.line}  {printable(found.qualified_name)}"
        for found in matches
    ]
    if len(lines) > _MOST_CANDIDATES:
        lines[_MOST_CANDIDATES:] = [f"  and {len(lines) - _MOST_CANDIDATES:,} more"]
    heading = f"{len(matches):,} classes match `{wanted}`; give one's qualified name, or its FILE:LINE:"
    raise UserError("\n".join([heading, *lines]))


def _report(plan: Plan, root: Path, what: str, written: bool) -> None:
    lines = []
    if plan.mentions:
        lines.append(f"Not changed, so check by hand: {counted(len(plan.mentions), 'mention')}")
    for mention in plan.mentions:
        path = plan.moves.get(mention.path, mention.path) if written else mention.path
        lines.append(f"  {shown_path(root, path)}:{mention.line}:{mention.column}: {printable(mention.text)}")
    for old, new in plan.moves.items():
        lines.append(
            f"{'Moved' if written else 'Would move'} {shown_path(root, old)} to {shown_path(root, new)}."
        )
    size = f"{counted(sum(map(len, plan.edits.values())), 'edit')} in {counted(len(plan.edits), 'file')}"
    lines.append(
        f"Renamed {what}: {size}." if written else f"Would rename {what}: {size}. Add --write to apply."
    )
    print(*lines, sep="\n", file=sys.stderr)
