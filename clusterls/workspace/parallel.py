"""Scanning many files on every core."""

import os
import sys
from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Raw, msgpack

from clusterls.scan.source import scan_file
from clusterls_engine.progress import Progress

_BATCH = 100
_WORTH_WORKERS = 400
"""Fewer files are scanned before workers have started."""


def scan_files(
    root: str, paths: list[str], skip_generated: bool, progress: Progress
) -> tuple[dict[str, Raw], list[str]]:
    """Each file's summary, encoded; and the files that met a read error other than a lack of permission."""
    batches = [paths[start : start + _BATCH] for start in range(0, len(paths), _BATCH)]
    workers = min(_usable_cores(), len(paths) // (_WORTH_WORKERS // 2), 16)
    scan = partial(_scan_batch, root, skip_generated)
    summaries: dict[str, Raw] = {}
    failed = []
    for encoded in _in_workers(scan, batches, workers) if workers > 1 else map(scan, batches):
        scanned, unread = msgpack.decode(encoded, type=tuple[dict[str, Raw], list[str]])
        summaries |= scanned
        failed += unread
        progress("Scanning", len(summaries), len(paths))
    return summaries, failed


def _scan_batch(root: str, skip_generated: bool, paths: list[str]) -> bytes:
    summaries = {path: scan_file(root, path, skip_generated=skip_generated) for path in paths}
    reasons = {path: summary.skipped for path, summary in summaries.items() if summary.skipped}
    failed = [
        path for path, reason in reasons.items() if reason.startswith("unreadable") and "denied" not in reason
    ]
    return msgpack.encode((summaries, failed))


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _can_fork() -> bool:
    """Elsewhere than on Linux, or beside other threads, a forked process may hang."""
    threading = sys.modules.get("threading")
    return sys.platform == "linux" and (threading is None or threading.active_count() == 1)


def _in_workers(
    scan: Callable[[list[str]], bytes], batches: list[list[str]], workers: int
) -> Iterator[bytes]:
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    # A spawned worker would otherwise import from the current folder, which is the user's project.
    os.environ["PYTHONSAFEPATH"] = "1"
    context = multiprocessing.get_context("fork" if _can_fork() else "spawn")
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
