"""Telling, without reading it, whether a file has changed."""

import os
import stat
import time
from collections.abc import Iterable

MISSING = -1
"""The stamp of what does not exist, or is a link, pipe or device."""
UNSETTLED = 0
"""The stamp of something changed so recently that a second change could carry the same times."""


def stamps_of(root: str, paths: Iterable[str]) -> list[int]:
    now = time.time_ns()
    stamps = []
    for path in paths:
        try:
            status = os.lstat(f"{root}/{path}")
        except OSError:
            stamps.append(MISSING)
            continue
        modified, changed = status.st_mtime_ns, status.st_ctime_ns
        if status.st_mode & 0o170000 not in (stat.S_IFREG, stat.S_IFDIR):
            stamps.append(MISSING)
        elif now - changed < _COARSE_TICK and now - changed < _tick(modified):
            stamps.append(UNSETTLED)
        else:
            stamps.append(hash((modified, changed, status.st_size, status.st_ino)))
    return stamps


_COARSE_TICK = 2_000_000_000


def _tick(modified: int) -> int:
    """How long the file system's clock may stand still: FAT and some network mounts count whole seconds."""
    return _COARSE_TICK if modified % 10_000_000 == 0 else 30_000_000
