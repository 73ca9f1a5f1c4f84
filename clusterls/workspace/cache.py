"""One checksummed file a project, in the user's cache folder. Any doubt about it means "empty"."""

import contextlib
import os
import sys
import time
import zlib
from pathlib import Path

import msgspec

import clusterls
from clusterls.atomic import replacing
from clusterls.workspace.snapshot import Snapshot

_SUFFIX = ".clusterls"
_KEPT_SECONDS = 30 * 24 * 3600


def load_snapshot(root: Path) -> Snapshot:
    with contextlib.suppress(OSError, msgspec.DecodeError):
        data = memoryview(_cache_file(root).read_bytes())
        if data[:4] == _checksum(root, data[4:]):
            return msgspec.msgpack.decode(data[4:], type=Snapshot)
    return Snapshot()


def save_snapshot(root: Path, snapshot: Snapshot) -> None:
    with contextlib.suppress(OSError):
        path = _cache_file(root)
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        if not path.exists():
            _remove_abandoned(path.parent)
        payload = msgspec.msgpack.encode(snapshot)
        with replacing(path) as scratch:
            scratch.write_bytes(_checksum(root, payload) + payload)


def _remove_abandoned(folder: Path) -> None:
    """The caches of deleted projects, and the scratch files of killed runs, would otherwise pile up."""
    for file in folder.glob(f"*{_SUFFIX}"):
        if time.time() - file.stat().st_mtime > _KEPT_SECONDS:
            file.unlink(missing_ok=True)


def _cache_file(root: Path) -> Path:
    folder = os.environ.get("CLUSTERLS_CACHE_DIR")
    if not folder:
        import platformdirs

        folder = platformdirs.user_cache_dir("clusterls", appauthor=False)
    # The hook and the editor are often separate installs, which must not evict each other.
    return Path(folder, f"{root.name[:40]}-{zlib.crc32(os.fsencode(f'{root} {sys.prefix}')):08x}{_SUFFIX}")


def _checksum(root: Path, payload: bytes | memoryview) -> bytes:
    """Covers the payload, the project, and the code that made it, so that any upgrade empties the cache."""
    package = os.path.dirname(clusterls.__file__)
    libraries = os.path.dirname(os.path.dirname(msgspec.__file__))
    times = [os.stat(libraries).st_mtime_ns]
    for folder in ("", "rules", "scan", "scan/outline", "scan/queries", "workspace"):
        with os.scandir(os.path.join(package, folder)) as entries:
            times += sorted(entry.stat().st_mtime_ns for entry in entries if entry.is_file())
    maker = os.fsencode(f"{root} {clusterls.__version__} {times}")
    return zlib.crc32(payload, zlib.crc32(maker)).to_bytes(4)
