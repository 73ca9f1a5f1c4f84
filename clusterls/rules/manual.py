"""The text of `docs/rules.md`, from the rules' own files."""

from clusterls.config import Settings
from clusterls.rules import RULE_NAMES
from clusterls.rules.judge import level_of, rule_page

_INTRODUCTION = """<!-- Made by `make docs` from the docstrings in clusterls/rules. -->
# Rules

A warning is almost surely a mistake, and fails the hook. An info is advice. A hint shows in open files and
with `--hints`. [How it works](how-it-works.md#evidence) explains the evidence behind them.
"""


def manual() -> str:
    pages = [
        f"## {name}\n\nDefault: {level_of(name, Settings())}.\n\n{rule_page(name)}\n" for name in RULE_NAMES
    ]
    return "\n".join([_INTRODUCTION, *pages])
