"""`clusterls explain`"""

import argparse
from difflib import get_close_matches

from clusterls.errors import UserError
from clusterls.model import Declaration
from clusterls.output.findings import shown_path
from clusterls.output.progress import show_progress
from clusterls.output.terminal import BOLD, CYAN, DIM, YELLOW, paint, printable
from clusterls.rules import RULE_NAMES
from clusterls.rules.index import Index
from clusterls.rules.judge import judge, level_of, load_rule, objection, rule_page
from clusterls.text import counted
from clusterls.workspace import Workspace
from clusterls_engine.names.distance import lc_substring_distance

_MOST_CLASSES = 5
_MOST_NAMES = 6


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "subject",
        metavar="NAME_OR_RULE",
        help=f"a class, simple or qualified, or one of: {', '.join(RULE_NAMES)}",
    )
    parser.add_argument("--no-cache", action="store_true", help="neither read nor write the cache")


def run(args: argparse.Namespace) -> int:
    subject = args.subject
    if subject in RULE_NAMES:
        print(rule_page(subject))
        return 0
    with show_progress() as progress:
        workspace = Workspace.at(".", use_cache=not args.no_cache, progress=progress)
    index = workspace.index()
    declarations = index.declarations()
    matches = [found for found in declarations if f".{found.qualified_name}".endswith(f".{subject}")]
    if not matches:
        nearest = get_close_matches(subject, {*RULE_NAMES, *(found.name for found in declarations)}, n=1)
        advice = f"; did you mean `{nearest[0]}`?" if nearest else ""
        raise UserError(f"no class or rule is named `{subject}`{advice}")
    for number, found in enumerate(matches[:_MOST_CLASSES]):
        place = f"{shown_path(workspace.root, found.path)}:{found.line}:{found.column}"
        print("\n" * bool(number) + paint(printable(found.qualified_name), BOLD), f"({found.kind}, {place})")
        _print_cluster(found, index)
        _print_rules(found, index)
    if len(matches) > _MOST_CLASSES:
        print(f"\n{len(matches) - _MOST_CLASSES:,} more have this name. Give a qualified name to pick one.")
    return 0


def _print_cluster(found: Declaration, index: Index) -> None:
    clusters = index.clusters()
    members, labels = clusters.members(found.name), clusters.labels(found.name)[:_MOST_NAMES]
    nearest = clusters.nearest(found.name, _MOST_NAMES)
    if not nearest:  # Alone in its cluster, so look among the names that share a word.
        vocabulary = index.vocabulary(found)
        sharing = {name for word in vocabulary.words[found.name] for name in vocabulary.with_word[word]}
        nearest = sorted(sharing - {found.name}, key=lambda name: (abs(len(name) - len(found.name)), name))[
            :2000
        ]
    distances = sorted((lc_substring_distance(found.name, name), name) for name in nearest)[:_MOST_NAMES]
    rows = {
        "bases": ", ".join(found.bases),
        "cluster": counted(len(members), "name") if len(members) > 1 else "alone",
        "labels": ", ".join(f"{label} ({count:,})" for label, count in labels),
        "nearest": ", ".join(f"{name} ({distance:.2f})" for distance, name in distances),
    }
    for title, value in rows.items():
        print(f"  {title:<8} {printable(value) or paint('none', DIM)}")


def _print_rules(found: Declaration, index: Index) -> None:
    reported = {finding.rule: finding for finding in judge([found], index, hints=True)}
    for name in RULE_NAMES:
        rule, finding = load_rule(name), reported.get(name)
        verdict = "off" if level_of(name, index.settings) == "off" else "not reported"
        print(f"\n{paint(name, CYAN)}:", paint(finding.severity, YELLOW) if finding else paint(verdict, DIM))
        lines = [finding.message] if finding else []
        for proposal in sorted(rule.check([found], index), key=lambda each: (-each.odds, each.message))[:3]:
            if finding and proposal.suggestion == finding.suggestion:
                lines += [f"the odds are {proposal.odds:,.0f} to 1"] * (
                    len(lines) == 1 and proposal.odds < float("inf")
                )
            else:
                reason = objection(name, proposal, index) or (
                    "the rule is off" if verdict == "off" else "a better suggestion stands"
                )
                lines.append(f"not `{proposal.suggestion or 'shown'}`: {proposal.message}, but {reason}")
        for line in dict.fromkeys([*lines, *rule.explain(found, index)]):
            print(f"  {printable(line)}")
