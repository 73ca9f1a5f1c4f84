"""Conventions in plain words."""

from clusterls.config import When
from clusterls.corpus.declared import Demand, Label
from clusterls.corpus.family import SUFFIX


def subject(when: When) -> str:
    """`subclasses of `BaseTask``, `interfaces in `api/``. The language is left to the caller."""
    kind = when.kind or "class"
    noun = kind + ("es" if kind.endswith("s") else "s")
    if when.base:
        base = f"a `{when.base.replace('*', '…')}`" if "*" in when.base else f"`{when.base}`"
        noun = f"subclasses of {base}" if when.kind is None else f"{noun} that derive from {base}"
    if when.annotation:
        noun += f" marked `{when.annotation}`"
    if when.file:
        noun += f" in `{when.file}`"
    if when.folder:
        noun += f" in `{when.folder.rstrip('/')}/`"
    return noun


def predicate(label: Label) -> str:
    return f"end in `{label.text}`" if label.side == SUFFIX else f"start with `{label.text}`"


def shown(label: Label) -> str:
    """`…Task`, `Abstract…`."""
    return label.pattern.replace("*", "…")


def requirement(demand: Demand) -> str:
    if demand.instead_of:
        return f"`preferred-labels` asks for `{shown(demand.label)}` in place of `{shown(demand.instead_of)}`"
    return f"the settings ask that {subject(demand.when)} {predicate(demand.label)}"
