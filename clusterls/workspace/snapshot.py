"""A project's files as last seen on disk, and the step that brings that up to date."""

from functools import cache
from pathlib import Path

from msgspec import Raw, Struct, structs

from clusterls.config import Settings
from clusterls.workspace.cache import CachedFiles, load_cache, save_cache
from clusterls.workspace.listing import Listing, list_files
from clusterls.workspace.stamps import MISSING, UNSETTLED, stamps_of
from clusterls.workspace.summaries import Summaries
from clusterls_engine.progress import Progress


class Snapshot(Struct, frozen=True):
    skips_generated: bool = True
    listing: Listing = Listing()
    stamps: dict[str, int] = {}
    encoded: dict[str, Raw] = {}
    """Each file's summary as MessagePack, in the order of `stamps`."""

    @property
    def summaries(self) -> Summaries:
        return Summaries(self.encoded)


def refreshed(
    root: Path, settings: Settings, last: Snapshot | None, progress: Progress, *, use_cache: bool
) -> Snapshot:
    """Scan what has changed since `last` or, without it, since the cache was written.

    The answer is `last` itself when nothing has changed.
    """

    @cache
    def known_files() -> tuple[Snapshot, dict[str, int]]:
        """The earlier snapshot, and the stamps that its files have now."""
        previous = last or (_from_cache(root) if use_cache else Snapshot())
        if previous.skips_generated != settings.default_excludes:
            previous = Snapshot(settings.default_excludes)
        return previous, stamps_of(str(root), previous.stamps)

    listing = list_files(root, settings, meanwhile=known_files)
    previous, stamps = known_files()
    if listing == previous.listing:
        listing = previous.listing
    stamps |= stamps_of(str(root), [path for path in listing.sources if path not in stamps])
    stamps = {path: stamps[path] for path in listing.sources if stamps[path] != MISSING}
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
    # A read error can go away without the file changing, so such a file is read again next time.
    stamps |= dict.fromkeys(failed, UNSETTLED)
    if use_cache:
        save_cache(root, CachedFiles(settings.default_excludes, stamps, list(encoded.values())))
    return Snapshot(settings.default_excludes, listing, stamps, encoded)


def _from_cache(root: Path) -> Snapshot:
    cached = load_cache(root)
    encoded = dict(zip(cached.stamps, cached.summaries, strict=True))
    return Snapshot(cached.skips_generated, stamps=cached.stamps, encoded=encoded)
