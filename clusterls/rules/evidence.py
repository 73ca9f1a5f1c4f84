"""The one measure that every rule argues with: the odds that a name is a slip."""

from collections.abc import Collection

from msgspec import Struct

from clusterls.model import Declaration

REPORT_ODDS = 9
"""Nine relatives in ten."""
WARNING_ODDS = 50


class Proposal(Struct, frozen=True):
    declaration: Declaration
    message: str
    suggestion: str | None
    odds: float
    related: Collection[str] = ()
    """Names that back the suggestion."""
    word: str | None = None
    """The word objected to."""
    reach: int = 1
    """How many words it puts right. Of a rule's proposals for a class, the one with the most wins."""


def odds_of(agreeing: float, dissenting: float, weight: float = 1.0) -> float:
    """Relatives for the suggestion to relatives against it, the judged name not counted.

    With nobody against, one is assumed, so that a few relatives are weak evidence. `weight` says how much
    more often than usual a difference of this kind is a slip and not a choice.
    """
    return weight * agreeing / max(dissenting, 1)
