"""Weighing every rule's candidates, and reporting the best one for each class."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec import Struct, structs

from clusterls.config import Level, Settings
from clusterls.model import Declaration, Finding, Severity
from clusterls.paths import folder_of
from clusterls.scoring.candidates import Candidate, Context
from clusterls.scoring.scorer import LEAST_PROBABILITY, load_model, probability_of
from clusterls.scoring.vetoes import impossibility, is_old_migration, silencer

_RELATED = 3
_RANK = {"warning": 0, "info": 1, "hint": 2, "off": 3}


class Rule(Struct, frozen=True):
    name: str
    severities: tuple[Severity, ...]
    """Those that its findings can have, most severe first."""
    candidates: Callable[[Sequence[Declaration], Context], Iterable[Candidate]]
    """Rules may share this function. A candidate then goes to the first that it is likely enough for."""
    page: str
    on_by_default: bool = True
    judges_old_classes: bool = False
    """Whether a comparison with a revision reports on classes that the change did not add."""

    def level(self, settings: Settings) -> Level:
        """The severity of its surest findings."""
        if self.name in settings.ignore or (settings.select is not None and self.name not in settings.select):
            return "off"
        is_on = settings.select is not None or self.on_by_default
        return settings.severity.get(self.name, self.severities[0] if is_on else "off")

    def level_at(self, probability: float, settings: Settings) -> Level | None:
        """None if that is too unlikely for this rule."""
        earned = next((each for each in self.severities if probability >= LEAST_PROBABILITY[each]), None)
        if earned is None:
            return None
        top = self.level(settings)
        return top if earned == self.severities[0] else max(earned, top, key=_RANK.__getitem__)


class Scored(Struct, frozen=True):
    rule: str
    candidate: Candidate
    probability: float
    level: Level
    veto: str | None
    """Why it is not reported."""


def judge(
    declarations: Sequence[Declaration], context: Context, rules: Sequence[Rule], *, hints: bool = False
) -> list[Finding]:
    """The findings on `declarations`, by place. Each is the same whatever else is judged with it."""
    shown = ("warning", "info", "hint") if hints else ("warning", "info")
    order = {rule.name: at for at, rule in enumerate(rules)}
    changes = context.changes
    added = [found for found in declarations if found in changes.added] if changes else declarations
    standing = []
    for sharing in by_source(rules):
        bars = [
            LEAST_PROBABILITY[severity]
            for rule in sharing
            for severity in rule.severities
            if rule.level_at(LEAST_PROBABILITY[severity], context.settings) in shown
        ]
        if bars:
            judged = declarations if sharing[0].judges_old_classes else added
            scored = score(judged, structs.replace(context, least_probability=min(bars)), sharing)
            standing += [each for each in scored if each.level in shown and not each.veto]
    standing.sort(
        key=lambda each: (
            _RANK[each.level],
            -each.probability if each.level == "hint" else 0,
            order[each.rule],
            -each.probability,
            each.candidate.suggestion or "",
            each.candidate.reason,
        )
    )
    best = {each.candidate.declaration: each for each in reversed(standing)}
    return [_finding(best[found], context) for found in sorted(best)]


def by_source(rules: Sequence[Rule]) -> list[list[Rule]]:
    """The rules, with those together that share their candidates."""
    sources = dict.fromkeys(rule.candidates for rule in rules)
    return [[rule for rule in rules if rule.candidates is source] for source in sources]


def score(declarations: Sequence[Declaration], context: Context, sharing: Sequence[Rule]) -> Iterator[Scored]:
    """Every candidate of rules that share one source of them."""
    for candidate in sharing[0].candidates(declarations, context):
        probability = min(probability_of(candidate.model, candidate.features), candidate.ceiling)
        for rule in sharing:
            if level := rule.level_at(probability, context.settings):
                break
        if not level or (candidate.model and probability < load_model(candidate.model).floor):
            yield Scored(rule.name, candidate, probability, "off", "that is too unlikely")
            continue
        veto = impossibility(candidate, context)
        if veto and not candidate.model and not candidate.declaration.foreign:
            # What the settings ask for still holds, though the name that would satisfy them is no option.
            veto, candidate = (
                None,
                structs.replace(candidate, suggestion=None, reason=f"{candidate.reason}, but {veto}"),
            )
        veto = veto or silencer(rule.name, candidate, context)
        if level != "off" and is_old_migration(candidate.declaration, context):
            level, veto = "hint", veto or ("an old migration keeps its name" if level == "hint" else None)
        yield Scored(rule.name, candidate, probability, level, "the rule is off" if level == "off" else veto)


def _finding(scored: Scored, context: Context) -> Finding:
    candidate, corpus = scored.candidate, context.corpus
    found = candidate.declaration
    vocabulary = corpus.vocabulary(found)
    in_folder = vocabulary.family("folder", folder_of(found.path)).names
    names = heapq.nsmallest(_RELATED, in_folder.intersection(candidate.related) or candidate.related)
    related = tuple(min(vocabulary.named(name) or corpus.named(name)) for name in names)
    advice = f"may be `{candidate.suggestion}`" if candidate.suggestion else "may need another name"
    message = f"`{found.name}` {advice}: {candidate.reason}"
    assert scored.level != "off"
    return Finding(
        found,
        scored.rule,
        scored.level,
        message,
        candidate.suggestion,
        candidate.word,
        related,
        round(scored.probability, 3),
    )
