"""What `rename` and `fix` share: carrying out a plan, and reporting it."""

import argparse
import sys
from collections.abc import Mapping
from pathlib import Path

from clusterls.errors import UserError
from clusterls.output.data import print_json
from clusterls.output.diff import print_patch
from clusterls.output.renames import closing_line, mention_lines, move_lines, refusal_lines, rename_line
from clusterls.paths import prefix_of
from clusterls.rename import Plan, plan_json
from clusterls.rename.apply import recover, rewrites_of, unfinished, write
from clusterls.text import counted
from clusterls.workspace.project import git_root


def add_plan_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--write", action="store_true", help="change the files instead of printing a diff")
    parser.add_argument("--format", choices=["text", "json"], default="text")


def settle_earlier_rename(root: Path, may_write: bool) -> None:
    if unfinished(root):
        if not may_write:
            raise UserError("an earlier rename was cut short; the next one with --write undoes it first")
        recover(root)
        print("Undid an earlier rename that was cut short.", file=sys.stderr)


def carry_out(plan: Plan, root: Path, args: argparse.Namespace, extra: Mapping[str, object] = {}) -> None:
    """Write the plan or print its diff, then report. `extra` is added to the JSON."""
    rewrites = rewrites_of(root, plan)
    if args.write and rewrites:
        write(root, rewrites)
    if args.format == "json":
        print_json({**extra, **plan_json(plan, written=args.write)})
        return
    if not args.write:
        print_patch(rewrites, root, prefix_of(root, git_root(root) or root))
    lines = [*mention_lines(plan, root, args.write), *move_lines(plan, root, args.write)]
    lines += refusal_lines(plan, root)
    if len(plan.renamed) == 1:
        (only,) = plan.renamed
        lines.append(closing_line(plan, f"`{only.declaration.name}` to `{only.new}`", args.write))
    elif plan.renamed:
        lines += ["Renamed:" if args.write else "Would rename:"]
        lines += [f"  {rename_line(each, root)}" for each in plan.renamed]
        lines.append(closing_line(plan, counted(len(plan.renamed), "class"), args.write))
    print(*lines or ["Nothing to rename."], sep="\n", file=sys.stderr)
