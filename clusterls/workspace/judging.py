"""Running the rules: the one place that reads, on their behalf, what the corpus does not hold."""

from collections.abc import Callable, Sequence

from clusterls.config import Settings
from clusterls.corpus import Corpus
from clusterls.model import Changes, Declaration, Finding
from clusterls.rules import load_rules
from clusterls.rules.misspelled_word import suspects
from clusterls.scoring.candidates import Context
from clusterls.scoring.judge import judge
from clusterls.workspace.mentions import mentions_of

Reader = Callable[[str], str]
"""The text of a file of the project, unsaved edits included; empty if there is none."""


def context_for(
    declarations: Sequence[Declaration],
    corpus: Corpus,
    settings: Settings,
    read: Reader,
    changes: Changes | None = None,
) -> Context:
    is_wanted = load_rules()["misspelled-word"].level(settings) != "off"
    suspected = suspects(declarations, corpus) if is_wanted else {}
    return Context(corpus, settings, changes, mentions=mentions_of(suspected, corpus, read))


def findings_on(
    declarations: Sequence[Declaration],
    corpus: Corpus,
    settings: Settings,
    read: Reader,
    *,
    hints: bool = False,
    changes: Changes | None = None,
) -> list[Finding]:
    context = context_for(declarations, corpus, settings, read, changes)
    return judge(declarations, context, list(load_rules().values()), hints=hints)
