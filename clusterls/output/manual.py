"""The text of `docs/rules.md`, from the rules' own files."""

from clusterls.config import Settings
from clusterls.rules import load_rules

_INTRODUCTION = """<!-- Made by `make docs` from the docstrings in clusterls/rules. -->
# Rules

A warning is almost surely a mistake, and fails the hook. An info is advice. A hint shows in open files and
with `--hints`. Each rule's default is the severity of its surest findings.
[How it works](how-it-works.md#from-evidence-to-severity) explains the probabilities behind them.
"""


def manual() -> str:
    rules = load_rules().values()
    pages = [f"## {rule.name}\n\nDefault: {rule.level(Settings())}.\n\n{rule.page}\n" for rule in rules]
    return "\n".join([_INTRODUCTION, *pages])
