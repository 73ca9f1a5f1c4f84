"""Keeping findings through an edit that moves classes up or down."""

from collections import defaultdict, deque
from collections.abc import Iterable

from msgspec import structs

from clusterls.model import Declaration, Finding


def displacements(old: Iterable[Declaration], new: Iterable[Declaration]) -> dict[Declaration, Declaration]:
    """Where each declaration went, if it is the same but for its line and column."""
    places: defaultdict[Declaration, deque[Declaration]] = defaultdict(deque)
    for found in new:
        places[_placeless(found)].append(found)
    return {found: now.popleft() for found in old if (now := places[_placeless(found)])}


def displaced(finding: Finding, moved: dict[Declaration, Declaration]) -> Finding:
    related = tuple([moved.get(relative, relative) for relative in finding.related])
    return structs.replace(
        finding, declaration=moved.get(finding.declaration, finding.declaration), related=related
    )


def _placeless(found: Declaration) -> Declaration:
    return structs.replace(found, line=0, column=0)
