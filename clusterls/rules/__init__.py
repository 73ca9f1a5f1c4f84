"""The rules, one module each.

A rule's docstring is its documentation. Its module has `SEVERITIES`, most severe first, and a function
`candidates(declarations, context)` that yields a `Candidate` for each new name worth weighing.
"""

import importlib
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from clusterls.scoring.judge import Rule

# Of two findings on one class that are equally severe, the earlier rule's is reported.
RULE_NAMES = (
    "declared-convention",
    "misspelled-word",
    "stale-test-name",
    "word-variant",
    "file-name",
    "missing-label",
    "similar-name",
    "word-order",
    "cluster-label",
)


@cache
def load_rules() -> dict[str, "Rule"]:
    from clusterls.scoring.judge import Rule

    modules = {name: importlib.import_module(f"{__name__}.{name.replace('-', '_')}") for name in RULE_NAMES}
    return {
        name: Rule(
            name,
            module.SEVERITIES,
            module.candidates,
            (module.__doc__ or "").strip(),
            getattr(module, "ON_BY_DEFAULT", True),
            getattr(module, "JUDGES_OLD_CLASSES", False),
        )
        for name, module in modules.items()
    }
