"""A stamp is a hash of a file's times, size and inode. It shows a change without reading the file."""

import os
import stat
import time
from collections.abc import Iterable

MISSING = -1
"""The stamp of what does not exist, or is not a plain file."""
UNSETTLED = 0
"""The stamp of something changed so recently that a second change could carry the same times."""


_TICK = 30_000_000
_COARSE_TICK = 2_000_000_000
"""How long a file system's clock may stand still, in nanoseconds. FAT and some mounts count seconds."""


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
        tick = _TICK if modified % 10_000_000 else _COARSE_TICK
        if not stat.S_ISREG(status.st_mode):
            stamps.append(MISSING)
        elif -tick < now - changed < tick or -tick < now - modified < tick:
            stamps.append(UNSETTLED)
        else:
            stamps.append(hash((modified, changed, status.st_size, status.st_ino)))
    return stamps
