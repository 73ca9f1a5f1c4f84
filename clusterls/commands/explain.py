"""`clusterls explain`"""

import argparse
from difflib import get_close_matches

from clusterls.advice.conventions import convention_for
from clusterls.corpus.traits import words_of
from clusterls.errors import UserError
from clusterls.model import Declaration
from clusterls.output.findings import shown_path
from clusterls.output.progress import show_progress
from clusterls.output.terminal import BOLD, CYAN, DIM, YELLOW, paint, printable
from clusterls.rules import RULE_NAMES, load_rules
from clusterls.scoring.judge import Scored, by_source, judge, score
from clusterls.scoring.scorer import load_model
from clusterls.text import counted
from clusterls.workspace import Workspace
from clusterls.workspace.judging import context_for
from clusterls_engine.names.distance import lc_substring_distance

_MOST_CLASSES = 5
_MOST_NAMES = 6
_MOST_CANDIDATES = 3
_MOST_FEATURES = 4
_LEAST_PROBABILITY = 0.03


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
        print(load_rules()[subject].page)
        return 0
    with show_progress() as progress:
        workspace = Workspace.at(".", use_cache=not args.no_cache, progress=progress)
    declarations = workspace.corpus().declarations
    matches = [found for found in declarations if f".{found.qualified_name}".endswith(f".{subject}")]
    if not matches:
        nearest = get_close_matches(subject, {*RULE_NAMES, *(found.name for found in declarations)}, n=1)
        advice = f"; did you mean `{nearest[0]}`?" if nearest else ""
        raise UserError(f"no class or rule is named `{subject}`{advice}")
    for number, found in enumerate(matches[:_MOST_CLASSES]):
        place = f"{shown_path(workspace.root, found.path)}:{found.line}:{found.column}"
        print("\n" * bool(number) + paint(printable(found.qualified_name), BOLD), f"({found.kind}, {place})")
        _print_cluster(found, workspace)
        _print_rules(found, workspace)
    if len(matches) > _MOST_CLASSES:
        print(f"\n{len(matches) - _MOST_CLASSES:,} more have this name. Give a qualified name to pick one.")
    return 0


def _print_cluster(found: Declaration, workspace: Workspace) -> None:
    corpus, settings = workspace.corpus(), workspace.settings
    clusters = corpus.clusters(settings.threshold, settings.typical_words)
    members, labels = clusters.members(found.name), clusters.labels(found.name)[:_MOST_NAMES]
    nearest = clusters.nearest(found.name, _MOST_NAMES)
    if not nearest:  # Alone in its cluster, so look among the names that share a word.
        families = [corpus.vocabulary(found).family("word", word) for word in words_of(found.name)]
        sharing = {name for family in families for name in family.names} - {found.name}
        nearest = sorted(sharing, key=lambda name: (abs(len(name) - len(found.name)), name))[:2000]
    distances = sorted((lc_substring_distance(found.name, name), name) for name in nearest)[:_MOST_NAMES]
    convention = convention_for(found, corpus, settings)
    rows = {
        "convention": convention.sentence if convention else "",
        "bases": ", ".join(found.bases),
        "cluster": counted(len(members), "name") if len(members) > 1 else "alone",
        "labels": ", ".join(f"{label} ({count:,})" for label, count in labels),
        "nearest": ", ".join(f"{name} ({distance:.2f})" for distance, name in distances),
    }
    for title, value in rows.items():
        print(f"  {title:<10} {printable(value) or paint('none', DIM)}")


def _print_rules(found: Declaration, workspace: Workspace) -> None:
    context = context_for([found], workspace.corpus(), workspace.settings, workspace.read)
    rules = list(load_rules().values())
    reported = judge([found], context, rules, hints=True)
    candidates = [each for sharing in by_source(rules) for each in score([found], context, sharing)]
    candidates = [each for each in candidates if each.probability >= _LEAST_PROBABILITY]
    candidates.sort(key=lambda each: (-each.probability, each.candidate.suggestion or ""))
    for rule in rules:
        finding = next((each for each in reported if each.rule == rule.name), None)
        own = [each for each in candidates if each.rule == rule.name][:_MOST_CANDIDATES]
        if finding:
            is_recorded = not workspace.unrecorded([finding])
            verdict = paint(finding.severity + ", but in the baseline" * is_recorded, YELLOW)
        else:
            is_off = rule.level(workspace.settings) == "off"
            verdict = paint("off" if is_off else "not reported" if own else "nothing to suggest", DIM)
        print(f"\n{paint(rule.name, CYAN)}:" if own else f"{paint(rule.name, CYAN)}:", verdict)
        for each in own:
            is_reported = bool(finding and finding.suggestion == each.candidate.suggestion)
            print(*map(printable, _lines(each, is_reported)), sep="\n")
        print(end="\n" * bool(own))


def _lines(scored: Scored, is_reported: bool) -> list[str]:
    candidate = scored.candidate
    lines = [
        f"  {candidate.suggestion or 'another name'}, {scored.probability:.0%} likely: {candidate.reason}"
    ]
    if not is_reported:
        lines.append(f"    not reported: {scored.veto or 'a better suggestion stands'}")
    if candidate.model:
        terms = load_model(candidate.model).contributions(candidate.features)
        for title, sign in (("for", 1), ("against", -1)):
            weightiest = [(name, term) for name, term in terms if sign * term >= 0.1][:_MOST_FEATURES]
            lines += [f"    {title:<7} {term:+5.1f}  {name}" for name, term in weightiest]
    return lines
