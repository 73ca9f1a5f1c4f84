"""Judging a whole project, with the spelling on a core of its own."""

from msgspec import msgpack

from clusterls.rules import RULE_NAMES
from clusterls.rules.index import Index
from clusterls.rules.judge import judge, merged
from clusterls.workspace.forking import meanwhile
from clusterls.workspace.snapshot import Verdict

_WORTH_A_PROCESS = 2000


def judge_project(index: Index) -> Verdict:
    declarations = index.declarations()

    def verdict_of(rules: tuple[str, ...]) -> Verdict:
        findings = judge(declarations, index, rules=rules)
        return Verdict(index.settings, findings, frozenset(index.consulted))

    if len(declarations) < _WORTH_A_PROCESS:
        return verdict_of(RULE_NAMES)
    with meanwhile(lambda: msgpack.encode(verdict_of(RULE_NAMES[:1]))) as answer:
        ours = verdict_of(RULE_NAMES[1:])
        theirs = msgpack.decode(answer(), type=Verdict)
    return Verdict(index.settings, merged(ours.findings + theirs.findings), ours.consulted | theirs.consulted)
