"""Scanning many files on every core."""

import os
import sys
from collections.abc import Callable, Iterator
from functools import partial

import msgspec

from clusterls.model import FileSummary
from clusterls.scan.source import scan_file
from clusterls_engine.progress import Progress

_BATCH = 100
_WORTH_WORKERS = 400
"""Fewer files are scanned before workers have started."""


def scan_files(root: str, paths: list[str], skip_generated: bool, progress: Progress) -> list[FileSummary]:
    batches = [paths[start : start + _BATCH] for start in range(0, len(paths), _BATCH)]
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    workers = min(cores, len(paths) // (_WORTH_WORKERS // 2), 16)
    scan = partial(_scan_batch, root, skip_generated)
    summaries: list[FileSummary] = []
    for encoded in _in_workers(scan, batches, workers) if workers > 1 else map(scan, batches):
        summaries += msgspec.msgpack.decode(encoded, type=list[FileSummary])
        progress("Scanning", len(summaries), len(paths))
    return summaries


def _scan_batch(root: str, skip_generated: bool, paths: list[str]) -> bytes:
    return msgspec.msgpack.encode([scan_file(root, path, skip_generated=skip_generated) for path in paths])


def _in_workers(
    scan: Callable[[list[str]], bytes], batches: list[list[str]], workers: int
) -> Iterator[bytes]:
    import multiprocessing
    import threading
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    # A spawned worker would otherwise import from the current folder, which is the user's project.
    os.environ["PYTHONSAFEPATH"] = "1"
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork" if can_fork else "spawn")
    pool = ProcessPoolExecutor(workers, context, initializer=_follow_parent)
    try:
        yield from pool.map(scan, batches)
    except BrokenProcessPool:
        raise OSError("a scanning process was killed, perhaps for lack of memory") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and exit when it does, even if it is killed."""
    import gc
    import multiprocessing
    import signal
    import threading

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    gc.disable()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
