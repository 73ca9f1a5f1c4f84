"""Keeping findings through an edit that only moves classes up or down."""

from msgspec import structs

from clusterls.model import Declaration, FileSummary, Finding


def displacements(old: FileSummary | None, new: FileSummary | None) -> dict[Declaration, Declaration] | None:
    """Where each declaration of a file went, if the edit did no more than move them."""
    if not old or not new or old.skipped != new.skipped or len(old.declarations) != len(new.declarations):
        return None
    moved = dict(zip(old.declarations, new.declarations, strict=True))
    only_moved = all(
        structs.replace(was, line=now.line, column=now.column) == now for was, now in moved.items()
    )
    return moved if only_moved else None


def displaced(finding: Finding, moved: dict[Declaration, Declaration]) -> Finding:
    related = tuple([moved.get(relative, relative) for relative in finding.related])
    return structs.replace(
        finding, declaration=moved.get(finding.declaration, finding.declaration), related=related
    )
