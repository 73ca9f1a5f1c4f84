"""Scanning many files on every core."""

import os
import sys
from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Raw, msgpack

from clusterls.scan.worker import follow_parent, scan_batch
from clusterls_engine.progress import Progress

_BATCH = 100
_FILES_PER_WORKER = {"fork": 400, "spawn": 1200}
"""About as many files as can be scanned in the time that it takes to start workers this way."""
_MOST_WORKERS = 16


def scan_files(
    root: str, paths: list[str], skip_generated: bool, progress: Progress
) -> tuple[dict[str, Raw], list[str]]:
    """Each file's summary, encoded; and the files that met a read error other than a lack of permission."""
    batches = [paths[start : start + _BATCH] for start in range(0, len(paths), _BATCH)]
    workers = min(_usable_cores(), len(paths) // _FILES_PER_WORKER[_start_method()], _MOST_WORKERS)
    scan = partial(scan_batch, root, skip_generated)
    summaries: dict[str, Raw] = {}
    failed = []
    for encoded in _in_workers(scan, batches, workers) if workers > 1 else map(scan, batches):
        scanned, unread = msgpack.decode(encoded, type=tuple[dict[str, Raw], list[str]])
        summaries |= scanned
        failed += unread
        progress("Scanning", len(summaries), len(paths))
    return summaries, failed


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start_method() -> str:
    """Elsewhere than on Linux, or beside other threads, a forked process may hang."""
    threading = sys.modules.get("threading")
    is_alone = threading is None or threading.active_count() == 1
    return "fork" if sys.platform == "linux" and is_alone else "spawn"


def _in_workers(
    scan: Callable[[list[str]], bytes], batches: list[list[str]], workers: int
) -> Iterator[bytes]:
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    # A spawned worker would otherwise import from the current folder, which is the user's project.
    os.environ["PYTHONSAFEPATH"] = "1"
    context = multiprocessing.get_context(_start_method())
    pool = ProcessPoolExecutor(workers, context, initializer=follow_parent)
    try:
        yield from pool.map(scan, batches)
    except BrokenProcessPool:
        raise OSError("a scanning process was killed, perhaps for lack of memory") from None
    finally:
        pool.shutdown(cancel_futures=True)
