"""Using a second core on what is already in memory."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def can_fork() -> bool:
    """Elsewhere than on Linux, or beside other threads, a forked process may hang."""
    threading = sys.modules.get("threading")
    return sys.platform == "linux" and (threading is None or threading.active_count() == 1)


@contextmanager
def meanwhile(work: Callable[[], bytes]) -> Iterator[Callable[[], bytes]]:
    """Start `work` in a forked process, and yield the function that waits for its answer.

    If there is no such process, or it fails, that function does the work itself.
    """
    reading, writing = os.pipe()
    try:
        child = os.fork() if can_fork() and usable_cores() > 1 else None
    except OSError:
        child = None
    if child == 0:
        status = 1
        try:
            os.close(reading)
            with open(writing, "wb") as pipe:
                pipe.write(work())
            status = 0
        finally:
            os._exit(status)
    os.close(writing)
    with open(reading, "rb") as answers:

        def answer() -> bytes:
            data = answers.read()
            return data if child and os.waitpid(child, 0)[1] == 0 else work()

        yield answer
