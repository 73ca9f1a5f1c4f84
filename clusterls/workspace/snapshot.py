"""A project's files as last seen on disk, and the step that brings that up to date."""

from pathlib import Path

from msgspec import Raw, Struct, structs

from clusterls.config import Settings
from clusterls.workspace.listing import Listing, list_files
from clusterls.workspace.stamps import MISSING, UNSETTLED, stamps_of
from clusterls.workspace.summaries import Summaries
from clusterls_engine.progress import Progress


class Snapshot(Struct, frozen=True):
    skips_generated: bool = True
    listing: Listing = Listing()
    stamps: dict[str, int] = {}
    encoded: dict[str, Raw] = {}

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
    return Snapshot(settings.default_excludes, listing, stamps, encoded)
