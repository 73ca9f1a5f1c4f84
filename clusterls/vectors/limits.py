"""Refusing vector and label files that are too large or damaged."""

import gzip
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from clusterls.errors import UserError
from clusterls.text import decode

MAX_TEXT_BYTES = 2 << 30
MAX_VALUES = 1 << 32
MAX_ROWS = 50_000_000
MAX_DIMENSIONS = 100_000


def check_shape(path: Path, rows: int, dimensions: int) -> None:
    for amount, limit, noun in (
        (rows, MAX_ROWS, "rows"),
        (dimensions, MAX_DIMENSIONS, "dimensions"),
        (rows * dimensions, MAX_VALUES, "values"),
    ):
        if amount > limit:
            raise UserError(f"{path}: {amount:,} {noun}; the limit is {limit:,}")


def read_limited_text(source: Path | IO[bytes]) -> str:
    """The text of a file, which may be gzipped, or of a stream."""
    data = bytearray()
    too_large = isinstance(source, Path) and source.stat().st_size > MAX_TEXT_BYTES
    if isinstance(source, Path):
        source = cast("IO[bytes]", (gzip.open if source.suffix.lower() == ".gz" else open)(source, "rb"))
    with source, explaining_damage(source.name, "gzip"):
        # A pipe or an archive has no size to ask for.
        while not too_large and (chunk := source.read(1 << 24)):
            data += chunk
            too_large = len(data) > MAX_TEXT_BYTES
    if too_large:
        raise UserError(f"{source.name}: text may have up to {MAX_TEXT_BYTES >> 30} GiB; save it as .npy")
    return decode(bytes(data), source.name)


@contextmanager
def explaining_damage(path: object, form: str) -> Iterator[None]:
    """Report whatever a format's library raises, for which none has one base class, as a damaged file."""
    try:
        yield
    except (UserError, MemoryError, FileNotFoundError, PermissionError, IsADirectoryError):
        raise
    except Exception as error:
        raise UserError(f"{path}: not a whole {form} file: {error}") from error
