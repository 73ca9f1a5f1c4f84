"""The families as text."""

from clusterls.advice.families import LabelFamily
from clusterls.corpus.wording import shown
from clusterls.output.clusters import wrapped
from clusterls.output.conventions import names_and_exceptions
from clusterls.output.terminal import BOLD, CYAN, paint, printable

_ROWS = 20


def print_families(families: list[LabelFamily]) -> None:
    """A row for each of the largest, and then the rest in short. Exceptions count as members."""
    if not families:
        return
    count = f"{len(families):,} {'family' if len(families) == 1 else 'families'}"
    print(paint(f"{count} of classes that share a label:", BOLD), end="\n\n")
    width = max([len(shown(family.label)) for family in families[:_ROWS]])
    for family in families[:_ROWS]:
        label = paint(printable(shown(family.label).ljust(width)), CYAN)
        details = names_and_exceptions(family.followers, family.exceptions, family.label)
        print(f"{len(family.members):>7,}  {label}  {details}")
    if rest := families[_ROWS:]:
        print("\n" + wrapped([f"{shown(family.label)} ({len(family.members):,})" for family in rest]))
    print()
