"""A stamp is a hash of a file's times, size and inode. It shows a change without reading the file."""

import os
import stat
import time
from collections.abc import Iterable

MISSING = -1
"""The stamp of what does not exist, or is not a plain file."""
UNSETTLED = 0
"""The stamp of a file that changed so recently that a second change could get the same times."""

# How long a file system's clock may stand still, in nanoseconds. FAT and some mounts count whole seconds.
_TICK = 30_000_000
_COARSE_TICK = 2_000_000_000


def stamps_of(root: str, paths: Iterable[str]) -> dict[str, int]:
    now = time.time_ns()
    stamps = {}
    for path in paths:
        try:
            status = os.lstat(f"{root}/{path}")
        except OSError:
            stamps[path] = MISSING
            continue
        modified, changed = status.st_mtime_ns, status.st_ctime_ns
        tick = _TICK if modified % 10_000_000 else _COARSE_TICK
        if not stat.S_ISREG(status.st_mode):
            stamps[path] = MISSING
        elif abs(now - changed) < tick or abs(now - modified) < tick:
            stamps[path] = UNSETTLED
        else:
            stamps[path] = hash((modified, changed, status.st_size, status.st_ino))
    return stamps
