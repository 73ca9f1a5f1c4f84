"""`clusterls check`"""

import argparse
from typing import get_args

from msgspec import structs

from clusterls.commands.projects import Projects, add_project_arguments, open_projects
from clusterls.config import FailOn, require_known
from clusterls.model import Finding
from clusterls.output.data import finding_json, print_json
from clusterls.output.findings import print_findings, summary_line
from clusterls.paths import prefix_of
from clusterls.rules import RULE_NAMES
from clusterls.workspace import Workspace
from clusterls.workspace.project import git_root

_FAILING = {"warning": {"warning"}, "info": {"warning", "info"}, "never": set()}


def configure(parser: argparse.ArgumentParser) -> None:
    add_project_arguments(parser, "files or folders to report on; the whole project is learnt from")
    parser.add_argument(
        "--since", metavar="REF", help="report only classes added or renamed since a git revision"
    )
    for option, meaning in (("--select", "run only these rules"), ("--ignore", "do not run these rules")):
        parser.add_argument(
            option, metavar="RULES", action="extend", type=_rule_list, help=f"{meaning}, separated by commas"
        )
    parser.add_argument("--hints", action="store_true", help="also print hints, such as each class's labels")
    parser.add_argument(
        "--fail-on", choices=get_args(FailOn), help="the least severity that exits 1 (default: warning)"
    )
    parser.add_argument("--format", choices=["text", "json", "sarif", "github"], default="text")


def run(args: argparse.Namespace) -> int:
    projects = open_projects(args)
    if args.format in ("sarif", "github"):  # Code hosts resolve paths from the top of the repository.
        projects.root = git_root(projects.root) or projects.root
    reported: list[Finding] = []
    failed = False
    for workspace in projects.workspaces:
        findings = _findings(workspace, args)
        failing = _FAILING[args.fail_on or workspace.settings.fail_on]
        failed |= any(finding.severity in failing for finding in findings)
        if args.format == "text":
            print_findings(findings, workspace.root, workspace.read)
        prefix = prefix_of(workspace.root, projects.root)
        reported += [finding.under(prefix) for finding in findings]
    _finish(args.format, reported, projects)
    return int(failed)


def _rule_list(text: str) -> list[str]:
    names = text.replace(",", " ").split()
    for name in names:
        require_known(name, RULE_NAMES, "rule")
    return names


def _findings(workspace: Workspace, args: argparse.Namespace) -> list[Finding]:
    settings = workspace.settings
    if args.select is not None:
        severity = {rule: level for rule, level in settings.severity.items() if level != "off"}
        settings = structs.replace(settings, select=tuple(args.select), ignore=(), severity=severity)
    workspace.settings = structs.replace(settings, ignore=(*settings.ignore, *(args.ignore or ())))

    changes = None
    if args.since is not None:
        from clusterls.workspace.history import changes_since

        changes = changes_since(workspace, args.since)
        if not changes.added:
            return []
    if not (args.hints or changes):
        return [finding for finding in workspace.findings() if workspace.in_focus(finding.declaration.path)]

    from clusterls.rules.judge import judge

    index = workspace.index()
    declarations = [found for found in index.declarations() if workspace.in_focus(found.path)]
    return judge(declarations, index, hints=args.hints, changes=changes)


def _finish(form: str, findings: list[Finding], projects: Projects) -> None:
    if form == "json":
        print_json({"findings": list(map(finding_json, findings))})
    elif form == "text":
        print(summary_line(findings, sum(workspace.count_in_focus() for workspace in projects.workspaces)))
    else:
        from clusterls.output.annotations import github_command, sarif
        from clusterls.rules.judge import rule_page

        if form == "sarif":
            print_json(sarif(findings, {name: rule_page(name) for name in RULE_NAMES}))
        else:
            for finding in findings:
                print(github_command(finding))
