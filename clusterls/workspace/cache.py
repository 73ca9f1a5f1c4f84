"""What the scan found, in one checksummed file a project. A damaged or outdated file counts as empty."""

import contextlib
import os
import sys
import time
import zlib
from functools import cache
from pathlib import Path

import msgspec

import clusterls
import clusterls_engine
from clusterls.atomic import replacing
from clusterls.paths import cache_folder

_SUFFIX = ".clusterls"
_KEPT_SECONDS = 30 * 24 * 3600


class CachedFiles(msgspec.Struct, frozen=True):
    skips_generated: bool = True
    stamps: dict[str, int] = {}
    summaries: list[msgspec.Raw] = []
    """In the order of `stamps`."""


def load_cache(root: Path) -> CachedFiles:
    with contextlib.suppress(OSError, msgspec.DecodeError):
        data = memoryview(_cache_file(root).read_bytes())
        if data[:4] == _checksum(root, data[4:]):
            return msgspec.msgpack.decode(data[4:], type=CachedFiles)
    return CachedFiles()


def save_cache(root: Path, files: CachedFiles) -> None:
    with contextlib.suppress(OSError):
        path = _cache_file(root)
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        if not path.exists():
            _remove_abandoned(path.parent)
        payload = msgspec.msgpack.encode(files)
        with replacing(path) as scratch:
            scratch.write_bytes(_checksum(root, payload) + payload)


def _remove_abandoned(folder: Path) -> None:
    """The caches of deleted projects, and the scratch files of killed runs, would otherwise pile up."""
    for file in folder.glob(f"*{_SUFFIX}"):
        if time.time() - file.stat().st_mtime > _KEPT_SECONDS:
            file.unlink(missing_ok=True)


def _cache_file(root: Path) -> Path:
    # Each install has its own file, or the hook's and the editor's would keep overwriting each other.
    return Path(
        cache_folder(), f"{root.name[:40]}-{zlib.crc32(os.fsencode(f'{root} {sys.prefix}')):08x}{_SUFFIX}"
    )


def _checksum(root: Path, payload: bytes | memoryview) -> bytes:
    """Covers the payload, the project, and the code that made it, so that any upgrade empties the cache."""
    return zlib.crc32(payload, zlib.crc32(os.fsencode(f"{root} {_code_state()}"))).to_bytes(4)


@cache
def _code_state() -> str:
    """The times and sizes of every file in both packages, and when any library was last installed."""
    libraries = os.path.dirname(msgspec.__path__[0])
    state = [f"{clusterls.__version__} {sys.version} {os.stat(libraries).st_mtime_ns}"]
    folders = [*clusterls.__path__, *clusterls_engine.__path__]
    for folder in folders:
        with os.scandir(folder) as entries:
            for entry in entries:
                if entry.is_file():
                    state.append(f"{entry.path} {entry.stat().st_mtime_ns} {entry.stat().st_size}")
                elif entry.is_dir() and entry.name != "__pycache__":
                    folders.append(entry.path)
    return " ".join(sorted(state))
