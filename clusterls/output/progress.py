"""Progress on stderr: a bar on a terminal, JSON lines for the server, and otherwise nothing."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from clusterls import PROGRESS_VARIABLE
from clusterls_engine.progress import Progress, no_progress

_BAR_DELAY_SECONDS = 0.3


@contextmanager
def show_progress() -> Iterator[Progress]:
    if os.environ.get(PROGRESS_VARIABLE) == "json":
        yield _print_json
    elif sys.stderr.isatty():
        with _bar() as progress:
            yield progress
    else:
        yield no_progress


def _print_json(stage: str, done: int, total: int) -> None:
    import json

    print(json.dumps({"stage": stage, "done": done, "total": total}), file=sys.stderr, flush=True)


@contextmanager
def _bar() -> Iterator[Progress]:
    """It appears only in a long run, because importing tqdm would add a fifth to a short one."""
    layout = "{desc} {percentage:3.0f}%|{bar:30}| {n_fmt}/{total_fmt}"
    due, bar = time.monotonic() + _BAR_DELAY_SECONDS, None
    with ExitStack() as stack:

        def update(stage: str, done: int, total: int) -> None:
            nonlocal bar
            if bar is not None:
                bar.desc, bar.total = stage, total
                bar.update(done - bar.n)
            elif time.monotonic() > due:
                from tqdm import tqdm

                bar = tqdm(desc=stage, initial=done, total=total, leave=False, miniters=0, bar_format=layout)
                stack.callback(bar.close)

        yield update
