"""A project's files as last seen on disk, and the step that brings that up to date."""

from pathlib import Path

from msgspec import Raw, Struct, structs

from clusterls.config import Settings
from clusterls.model import Declaration, FileSummary, Finding
from clusterls.workspace.listing import Listing, list_files
from clusterls.workspace.stamps import MISSING, UNSETTLED, stamps_of
from clusterls.workspace.summaries import Summaries
from clusterls_engine.progress import Progress


class Verdict(Struct, frozen=True):
    """The whole project's findings, without label hints."""

    settings: Settings
    findings: list[Finding]
    consulted: frozenset[str]
    """The files whose text, beyond their declarations, was evidence."""


class Snapshot(Struct, frozen=True):
    skips_generated: bool = True
    listing: Listing = Listing()
    stamps: dict[str, int] = {}
    encoded: dict[str, Raw] = {}
    verdict: Verdict | None = None

    @property
    def summaries(self) -> Summaries:
        return Summaries(self.encoded)


def refreshed(root: Path, settings: Settings, previous: Snapshot, progress: Progress) -> Snapshot:
    """Scan what has changed. The answer is `previous` itself when nothing has."""
    if settings.default_excludes != previous.skips_generated:
        previous = Snapshot(settings.default_excludes)
    listing = list_files(root, settings)
    if listing == previous.listing:
        listing = previous.listing
    files = listing.sources
    stamps = dict(zip(files, stamps_of(str(root), files), strict=True))
    if MISSING in stamps.values():
        stamps = {path: stamp for path, stamp in stamps.items() if stamp != MISSING}
    if stamps == previous.stamps and UNSETTLED not in stamps.values():
        return previous if listing is previous.listing else structs.replace(previous, listing=listing)

    stale = [
        path for path, stamp in stamps.items() if stamp == UNSETTLED or stamp != previous.stamps.get(path)
    ]
    scanned: dict[str, Raw] = {}
    failed: list[str] = []
    if stale:
        from clusterls.workspace.parallel import scan_files

        scanned, failed = scan_files(str(root), stale, settings.default_excludes, progress)
    encoded = {path: scanned.get(path) or previous.encoded[path] for path in stamps}
    # A read error may pass without the file changing.
    stamps |= dict.fromkeys(failed, UNSETTLED)
    verdict = _carried_over(previous, Summaries(scanned)) if stamps.keys() == previous.stamps.keys() else None
    return Snapshot(settings.default_excludes, listing, stamps, encoded, verdict)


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


def _carried_over(previous: Snapshot, scanned: Summaries) -> Verdict | None:
    """The old findings at their new lines, if the edits changed nothing that they rest on."""
    verdict = previous.verdict
    if not verdict or not verdict.consulted.isdisjoint(scanned):
        return None
    moved: dict[Declaration, Declaration] = {}
    for path, summary in scanned.items():
        if (in_file := displacements(previous.summaries[path], summary)) is None:
            return None
        moved |= in_file
    return structs.replace(verdict, findings=[displaced(finding, moved) for finding in verdict.findings])
