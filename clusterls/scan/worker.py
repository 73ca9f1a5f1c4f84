"""What a scanning process runs. It is apart from the pool so that a new process imports only the scanner."""

import os

from msgspec import msgpack

from clusterls.scan.source import scan_file


def scan_batch(root: str, skip_generated: bool, paths: list[str]) -> bytes:
    """As MessagePack: each file's summary, and the files whose read error may go away by itself."""
    summaries = {path: scan_file(root, path, skip_generated=skip_generated) for path in paths}
    reasons = {path: summary.skipped for path, summary in summaries.items() if summary.skipped}
    failed = [
        path for path, reason in reasons.items() if reason.startswith("unreadable") and "denied" not in reason
    ]
    return msgpack.encode((summaries, failed))


def follow_parent() -> None:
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
