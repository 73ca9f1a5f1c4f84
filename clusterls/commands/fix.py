"""`clusterls fix`"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from msgspec import structs

from clusterls.commands.check import add_rule_arguments, findings_for
from clusterls.commands.projects import add_project_arguments, open_projects
from clusterls.commands.renaming import add_plan_arguments, carry_out, settle_earlier_rename
from clusterls.errors import UserError
from clusterls.model import Finding
from clusterls.output.findings import shown_path
from clusterls.output.progress import show_progress
from clusterls.output.terminal import printable
from clusterls.paths import prefix_of
from clusterls.rename import Edit, Plan, Rename, RenameRefusedError, plan_renames, renames_for
from clusterls.server.suppressing import with_ignore_comment
from clusterls.text import counted
from clusterls.workspace import Workspace
from clusterls.workspace.project import group_by_root, is_too_broad

_SEVERITIES = ("warning", "info", "hint")
_QUESTION = "[y]es, [e]dit the name, [n]o, [i]gnore for good, [a]ll the rest, [q]uit? "


def configure(parser: argparse.ArgumentParser) -> None:
    add_project_arguments(parser, "files or folders whose classes to rename; references change anywhere")
    add_rule_arguments(parser)
    parser.add_argument(
        "--severity",
        choices=_SEVERITIES,
        default="warning",
        help="the least severity to fix (default: warning)",
    )
    parser.add_argument(
        "--interactive", action="store_true", help="accept, edit, skip or ignore each finding, then write"
    )
    add_plan_arguments(parser)


def run(args: argparse.Namespace) -> int:
    args.hints = args.severity == "hint"
    if args.hints and args.write and not (args.interactive or args.select):
        raise UserError("hints are often wrong, so choose among them with --interactive or --select")
    args.write |= args.interactive
    roots = sorted(group_by_root(args.paths))
    if not all(root.is_relative_to(roots[0]) for root in roots):
        raise UserError("these paths lie in separate projects; fix one at a time")
    if is_too_broad(roots[0]) and not (roots[0] / ".git").exists():
        raise UserError("run this inside a project, not in your home folder")
    settle_earlier_rename(roots[0], args.write)
    projects = open_projects(args)
    workspace, root = projects.workspaces[0], projects.root
    found = [
        finding.under(prefix_of(each.root, root))
        for each in projects.workspaces
        for finding in (list if args.no_baseline else each.unrecorded)(findings_for(each, args))
    ]
    findings = [
        each for each in found if each.severity in _SEVERITIES[: _SEVERITIES.index(args.severity) + 1]
    ]
    renames, ignored = _ask(findings, root) if args.interactive else (renames_for(findings), [])
    try:
        with show_progress() as progress:
            plan = plan_renames(workspace, renames, progress=progress)
        carry_out(_with_ignores(plan, ignored, workspace), root, args)
    except RenameRefusedError as error:
        raise UserError(printable(f"cannot rename: {error}. Nothing was changed.")) from None
    if args.format == "text":
        for line in _closing_lines(found, findings, ignored):
            print(line, file=sys.stderr)
    return 0


def _ask(findings: list[Finding], root: Path) -> tuple[list[Rename], list[Finding]]:
    """The renames to make, and the findings to silence. The end of the input counts as `q`."""
    renames: list[Rename] = []
    ignored: list[Finding] = []
    pending = renames_for(findings)
    for done, rename in enumerate(pending):
        found = rename.declaration
        own = [each for each in findings if each.declaration == found and each.suggestion == rename.new]
        place = f"[{done + 1}/{len(pending)}] {shown_path(root, found.path)}:{found.line}"
        print(f"{place}: {own[0].severity}[{own[0].rule}] {printable(own[0].message)}", file=sys.stderr)
        answer = ""
        while answer not in ("y", "e", "n", "i", "a", "q"):
            answer = _answer(printable(f"Rename `{found.name}` to `{rename.new}`: {_QUESTION}"), "q")[
                :1
            ].lower()
        if answer in ("a", "q"):
            return renames + pending[done:] * (answer == "a"), ignored
        new = _answer("New name (empty to skip): ", "") if answer == "e" else rename.new * (answer == "y")
        renames += [Rename(found, new, unattended=answer == "y")] * bool(new)
        ignored += own[:1] * (answer == "i")
    return renames, ignored


def _answer(question: str, at_end: str) -> str:
    print(question, end="", file=sys.stderr, flush=True)
    return line.strip() if (line := sys.stdin.readline()) else at_end


def _with_ignores(plan: Plan, ignored: list[Finding], workspace: Workspace) -> Plan:
    """The comments are written in the same transaction as the renames."""
    edits, texts = dict(plan.edits), dict(plan.texts)
    for finding in ignored:
        found = finding.declaration
        text = texts.setdefault(found.path, workspace.read(found.path))
        column, comment = with_ignore_comment(text, found, finding.rule)
        edits[found.path] = sorted([*edits.get(found.path, ()), Edit(found.line, column, "", comment)])
    return structs.replace(plan, edits=edits, texts=texts)


def _closing_lines(found: list[Finding], findings: list[Finding], ignored: list[Finding]) -> Iterator[str]:
    if ignored:
        yield f"Added {counted(len(ignored), 'ignore comment')}."
    if bare := sum(not each.suggestion for each in findings):
        yield f"No name is suggested for {counted(bare, 'finding')}; `clusterls check` shows them."
    if weaker := len(renames_for(found)) - len(renames_for(findings)):
        yield f"`--severity info` would rename {weaker:,} more."
