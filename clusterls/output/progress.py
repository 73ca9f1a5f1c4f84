"""Progress on stderr: a bar on a terminal, JSON lines for the server, and otherwise nothing."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from clusterls import PROGRESS_VARIABLE
from clusterls_engine.progress import Progress, no_progress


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
    from tqdm import tqdm

    layout = "{desc} {percentage:3.0f}%|{bar:30}| {n_fmt}/{total_fmt}"
    with tqdm(total=1, delay=0.3, leave=False, miniters=0, bar_format=layout) as bar:

        def update(stage: str, done: int, total: int) -> None:
            bar.desc, bar.total = stage, total
            bar.update(done - bar.n)

        yield update
