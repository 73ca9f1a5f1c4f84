"""How large a vector or label file may be."""

from pathlib import Path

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


def read_limited_text(path: Path) -> str:
    if path.stat().st_size <= MAX_TEXT_BYTES:
        with path.open("rb") as file:
            data = bytearray()
            # A pipe has no size to ask for.
            while len(data) <= MAX_TEXT_BYTES and (chunk := file.read(1 << 24)):
                data += chunk
        if len(data) <= MAX_TEXT_BYTES:
            return decode(bytes(data), path)
    raise UserError(f"{path}: a text file may have up to {MAX_TEXT_BYTES >> 30} GiB; save it as .npy")
