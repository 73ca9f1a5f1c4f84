"""From the rules' proposals to findings: settings applied, and one suggestion a class."""

import heapq
import importlib
import inspect
import keyword
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Protocol, cast

from clusterls.config import Level, Settings, path_matcher
from clusterls.model import Changes, Declaration, Finding, Severity
from clusterls.rules import RULE_NAMES
from clusterls.rules.evidence import REPORT_ODDS, WARNING_ODDS, Proposal
from clusterls.rules.index import Index, remembered
from clusterls.rules.kinship import neighbours
from clusterls.rules.origins import is_augmentation
from clusterls.rules.vocabulary import simple_name

_RELATED = 3
_RANK = {"warning": 0, "info": 1, "hint": 2}


class Rule(Protocol):
    SEVERITY: Severity

    def check(self, declarations: Sequence[Declaration], index: Index) -> Iterator[Proposal]: ...

    def explain(self, declaration: Declaration, index: Index) -> Iterator[str]: ...


def load_rule(name: str) -> Rule:
    return cast(Rule, importlib.import_module(f"clusterls.rules.{name.replace('-', '_')}"))


def rule_page(name: str) -> str:
    return inspect.getdoc(load_rule(name)) or ""


def level_of(name: str, settings: Settings) -> Level:
    rule = load_rule(name)
    if name in settings.ignore or (settings.select is not None and name not in settings.select):
        return "off"
    asked_for = settings.select is not None or getattr(rule, "ON_BY_DEFAULT", True)
    return settings.severity.get(name, rule.SEVERITY if asked_for else "off")


def judge(
    declarations: Sequence[Declaration],
    index: Index,
    *,
    hints: bool = False,
    changes: Changes | None = None,
    rules: Sequence[str] = RULE_NAMES,
) -> list[Finding]:
    """The findings on `declarations`, by place. Each is the same whatever else is judged with it."""
    index.changes = changes or Changes()
    added = [found for found in declarations if found in changes.added] if changes else declarations
    findings = []
    for name in rules:
        level = level_of(name, index.settings)
        if level == "off" or (level == "hint" and not hints):
            continue
        rule = load_rule(name)
        proposals = rule.check(declarations if name == "stale-test-name" else added, index)
        standing = [proposal for proposal in proposals if not objection(name, proposal, index)]
        # Worst first, so that the best for each class is the one left in the table.
        standing.sort(
            key=lambda each: (-each.reach, -each.odds, each.suggestion or "", each.message), reverse=True
        )
        for proposal in {proposal.declaration: proposal for proposal in standing}.values():
            # A rule that warns by nature does so only when nearly sure. One that the user raised always does.
            is_doubtful = level == rule.SEVERITY == "warning" and proposal.odds < WARNING_ODDS
            findings.append(_finding(name, "info" if is_doubtful else level, proposal, index))
    return merged(findings)


def merged(findings: Iterable[Finding]) -> list[Finding]:
    """For each class, its label hint and the most severe of its other findings."""
    best: dict[tuple[Declaration, bool], Finding] = {}
    for finding in sorted(findings, key=lambda each: (_RANK[each.severity], RULE_NAMES.index(each.rule))):
        best.setdefault((finding.declaration, finding.rule == "cluster-label"), finding)
    return [best[key] for key in sorted(best)]


def objection(rule: str, proposal: Proposal, index: Index) -> str | None:
    """Why a proposal is not reported."""
    settings, declaration = index.settings, proposal.declaration
    if proposal.odds < REPORT_ODDS:
        return f"the odds are {proposal.odds:.1f} to 1, short of {REPORT_ODDS}"
    if rule in declaration.ignores or "*" in declaration.ignores:
        return "a comment ignores it"
    if declaration.name in settings.allow_names or declaration.qualified_name in settings.allow_names:
        return "the name is in `allow-names`"
    if proposal.word and proposal.word.lower() in map(str.lower, settings.allow_words):
        return f"`{proposal.word}` is in `allow-words`"
    if settings.per_path_ignores and _path_ignores(index, rule)(declaration.path):
        return "`per-path-ignores` covers the file"
    if (new := proposal.suggestion) is not None:
        if is_augmentation(declaration, index):
            return "it adds to an interface that is declared elsewhere"
        if new == declaration.name or not new.replace("$", "_").isidentifier() or keyword.iskeyword(new):
            return f"`{new}` cannot be its name"
        if new in map(simple_name, declaration.bases) or any(
            _shares_scope(declaration, other) for other in index.vocabulary(declaration).named.get(new, ())
        ):
            return f"`{new}` is taken"
    return None


def _shares_scope(declaration: Declaration, other: Declaration) -> bool:
    same_file = other.path == declaration.path
    encloses = (
        f"{declaration.scope}.".startswith(f"{other.scope}.") or other.scope == declaration.qualified_name
    )
    return other.scope == declaration.scope or (same_file and (encloses or not other.scope))


@remembered
def _path_ignores(index: Index, rule: str) -> Callable[[str], bool]:
    ignores = index.settings.per_path_ignores.items()
    return path_matcher([pattern for pattern, rules in ignores if rule in rules or "*" in rules])


def _finding(rule: str, severity: Severity, proposal: Proposal, index: Index) -> Finding:
    declaration, message = proposal.declaration, proposal.message
    if proposal.suggestion:
        message = f"`{declaration.name}` may be `{proposal.suggestion}`: {message}"
    vocabulary = index.vocabulary(declaration)
    local = neighbours(index, declaration)
    names = heapq.nsmallest(_RELATED, local.intersection(proposal.related) or proposal.related)
    related = tuple(min(vocabulary.named.get(name) or index.named(name)) for name in names)
    return Finding(declaration, rule, severity, message, proposal.suggestion, proposal.word, related)
