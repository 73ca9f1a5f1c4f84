"""`clusterls check`"""

import argparse
import sys
from typing import get_args

from msgspec import structs

from clusterls.commands.projects import Projects, add_project_arguments, open_projects
from clusterls.config import FailOn, require_known
from clusterls.model import Finding, Skipped
from clusterls.output.findings import advice_lines, left_out_lines, print_findings, summary_line
from clusterls.paths import prefix_of
from clusterls.rules import RULE_NAMES
from clusterls.workspace import Workspace
from clusterls.workspace.left_out import LeftOut, left_out
from clusterls.workspace.project import git_root

_FAILING = {"warning": {"warning"}, "info": {"warning", "info"}, "never": set()}


def configure(parser: argparse.ArgumentParser) -> None:
    add_project_arguments(parser, "files or folders to report on; the whole project is learnt from")
    add_rule_arguments(parser)
    parser.add_argument("--hints", action="store_true", help="also print hints, the weakest suggestions")
    parser.add_argument(
        "--fail-on", choices=get_args(FailOn), help="the least severity that exits 1 (default: warning)"
    )
    parser.add_argument("--quiet", action="store_true", help="print no text if there are no findings")
    parser.add_argument("--format", choices=["text", "json", "sarif", "github"], default="text")


def add_rule_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--since", metavar="REF", help="report only classes added or renamed since a git revision"
    )
    parser.add_argument("--no-baseline", action="store_true", help="also report the findings in the baseline")
    for option, meaning in (("--select", "run only these rules"), ("--ignore", "do not run these rules")):
        parser.add_argument(
            option, metavar="RULES", action="extend", type=_rule_list, help=f"{meaning}, separated by commas"
        )


def run(args: argparse.Namespace) -> int:
    projects = open_projects(args)
    if args.format in ("sarif", "github"):  # Code hosts resolve paths from the top of the repository.
        projects.root = git_root(projects.root) or projects.root
    reported: list[Finding] = []
    failing: list[Finding] = []
    recorded = 0
    for workspace in projects.workspaces:
        everything = findings_for(workspace, args)
        findings = everything if args.no_baseline else workspace.unrecorded(everything)
        recorded += len(everything) - len(findings)
        if args.format == "text":
            print_findings(findings, workspace.root, workspace.read)
        prefix = prefix_of(workspace.root, projects.root)
        reported += [finding.under(prefix) for finding in findings]
        severities = _FAILING[args.fail_on or workspace.settings.fail_on]
        failing += [finding.under(prefix) for finding in findings if finding.severity in severities]

    if args.format != "text":
        _print_for_programs(args.format, reported, projects)
    elif reported or not args.quiet:
        classes = sum(workspace.count_in_focus() for workspace in projects.workspaces)
        lines = [
            *_left_out_lines(projects),
            summary_line(reported, classes, recorded),
        ]
        if failing:
            lines += advice_lines(failing, projects.root, _same_choice(args, projects.workspaces[0]))
        print(*lines, sep="\n")
    return int(bool(failing))


def _rule_list(text: str) -> list[str]:
    names = text.replace(",", " ").split()
    for name in names:
        require_known(name, RULE_NAMES, "rule")
    return names


def findings_for(workspace: Workspace, args: argparse.Namespace) -> list[Finding]:
    settings = workspace.settings
    if args.select is not None:
        severity = {rule: level for rule, level in settings.severity.items() if level != "off"}
        settings = structs.replace(settings, select=tuple(args.select), ignore=(), severity=severity)
    workspace.settings = structs.replace(settings, ignore=(*settings.ignore, *(args.ignore or ())))

    changes = None
    if args.since is not None:
        from clusterls.workspace.history import changes_since

        changes = changes_since(workspace, args.since)
        if changes and not changes.added:
            return []
    return workspace.findings(hints=args.hints, changes=changes, use_baseline=False)


def _same_choice(args: argparse.Namespace, workspace: Workspace) -> list[str]:
    """The options that make `fix` see the findings that this run saw, and no others."""
    options = ["--no-baseline"] if args.no_baseline else []
    for option, rules in (("--select", args.select), ("--ignore", args.ignore)):
        options += [option, ",".join(rules)] if rules else []
    if args.since is not None:
        from clusterls.workspace.history import revision_meant

        revision = revision_meant(workspace, args.since)
        options += ["--since", revision] if revision else []
    return options


def _left_out(projects: Projects) -> LeftOut:
    total = LeftOut()
    for workspace in projects.workspaces:
        part, prefix = left_out(workspace), prefix_of(workspace.root, projects.root)
        total.named += [Skipped(prefix + each.path, each.reason) for each in part.named]
        total.files += part.files
        total.folders += part.folders
    return total


def _left_out_lines(projects: Projects) -> list[str]:
    return left_out_lines(_left_out(projects), projects.root)


def _print_for_programs(form: str, findings: list[Finding], projects: Projects) -> None:
    from clusterls.output.data import finding_json, print_json

    if form == "json":
        print_json({"findings": list(map(finding_json, findings)), "left_out": _left_out(projects)})
        return
    from clusterls.output.annotations import github_command, sarif
    from clusterls.rules import load_rules

    if form == "sarif":
        print_json(sarif(findings, {name: rule.page for name, rule in load_rules().items()}))
    else:
        for finding in findings:
            print(github_command(finding))
    for line in _left_out_lines(projects):
        print(line, file=sys.stderr)
