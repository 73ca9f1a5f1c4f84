"""What a rename plan does, for people."""

import shlex
from itertools import groupby
from pathlib import Path

from clusterls.output.findings import shown_path
from clusterls.output.terminal import printable
from clusterls.rename import Mention, Plan, Rename
from clusterls.text import counted
from clusterls.workspace.project import git_root

_MOST_IN_A_FILE = 3


def mention_lines(plan: Plan, root: Path, written: bool) -> list[str]:
    """Every file with a mention is named, but only its first few places are."""
    lines = [f"Check by hand: {counted(len(plan.mentions), 'mention')}"] * bool(plan.mentions)
    for path, in_file in groupby(sorted(plan.mentions), lambda mention: mention.path):
        shown = shown_path(root, plan.moves.get(path, path) if written else path)
        by_line = [*{(each.line, each.note): each for each in [*in_file][::-1]}.values()][::-1]
        noted, plain = ([each for each in by_line if bool(each.note) == has] for has in (True, False))
        rest = plain[_MOST_IN_A_FILE - 1 :] if len(plain) > _MOST_IN_A_FILE else []
        lines += [_mention_line(shown, each) for each in sorted({*noted, *plain}.difference(rest))]
        if rest:
            numbers = ", ".join(str(each.line) for each in rest[:12]) + ", ..." * (len(rest) > 12)
            lines.append(f"  {shown}: {len(rest):,} more, on lines {numbers}")
    return lines


def move_lines(plan: Plan, root: Path, written: bool) -> list[str]:
    moves = [(shown_path(root, old), shown_path(root, new)) for old, new in plan.moves.items()]
    lines = [f"{'Moved' if written else 'Would move'} {old} to {new}." for old, new in moves]
    if written and moves and git_root(root):
        paths = shlex.join(new.replace("\\", "/") for _, new in moves)
        lines.append(f"Moved files need staging, or `git commit -a` will leave them out: git add -- {paths}")
    return lines


def rename_line(rename: Rename, root: Path) -> str:
    found = rename.declaration
    return f"{shown_path(root, found.path)}:{found.line}: {printable(f'`{found.name}` to `{rename.new}`')}"


def refusal_lines(plan: Plan, root: Path) -> list[str]:
    lines = [f"  {rename_line(each, root)}: {printable(reason)}" for each, reason in plan.refused.items()]
    return [f"Refused {counted(len(lines), 'rename')}:", *lines] if lines else []


def closing_line(plan: Plan, what: str, written: bool) -> str:
    size = f"{counted(sum(map(len, plan.edits.values())), 'edit')} in {counted(len(plan.edits), 'file')}"
    return f"Renamed {what}: {size}." if written else f"Would rename {what}: {size}. Add --write to apply."


def _mention_line(path: str, mention: Mention) -> str:
    note = f"  ({mention.note})" * bool(mention.note)
    return f"  {path}:{mention.line}:{mention.column}: {printable(mention.text + note)}"
