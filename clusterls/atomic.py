"""Writing a file so that a failure leaves the old one whole."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` if the block succeeds."""
    if path.exists() and not path.is_file():
        yield path  # A device or a pipe, such as /dev/stdout, is written in place.
        return
    target = path.resolve()
    scratch = target.with_name(f".{target.stem}.{os.urandom(4).hex()}.tmp{target.suffix}")
    try:
        yield scratch
        if target.exists():
            shutil.copymode(target, scratch)
        scratch.replace(target)
    except OSError as error:
        if error.filename in (None, scratch, str(scratch)):
            error.filename = str(path)
        raise
    finally:
        scratch.unlink(missing_ok=True)
