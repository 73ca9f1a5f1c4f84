"""Hash tables in files that are mapped and not read, so that opening one takes no time."""

import mmap
import struct
from collections.abc import Mapping
from functools import cache
from itertools import accumulate
from pathlib import Path
from zlib import crc32

FOLDER = Path(__file__).with_name("data")
_BUCKETS = 1 << 16
_BOUNDS = struct.Struct("<2I")


def encoded(table: Mapping[str, str]) -> bytes:
    """The offset of each bucket and of the end, then the buckets. A bucket is lines of `key=value`."""
    lines: list[list[str]] = [[] for _ in range(_BUCKETS)]
    for key in sorted(table):
        lines[crc32(key.encode()) % _BUCKETS].append(f"\n{key}={table[key]}")
    buckets = ["".join(each).encode() for each in lines]
    offsets = accumulate(map(len, buckets), initial=4 * (_BUCKETS + 1))
    return struct.pack(f"<{_BUCKETS + 1}I", *offsets) + b"".join(buckets)


def look_up(name: str, key: str) -> str:
    """The key's value in one of the tables that `building` makes; empty if it has none."""
    data, wanted = _mapped(name), key.encode("ascii", "replace")
    start, end = _BOUNDS.unpack_from(data, 4 * (crc32(wanted) % _BUCKETS))
    return data[start:end].partition(b"\n%b=" % wanted)[2].partition(b"\n")[0].decode()


@cache
def _mapped(name: str) -> mmap.mmap:
    if not (FOLDER / name).exists():  # A wheel has the tables, and a fresh checkout does not.
        from clusterls.lexicon.building import build

        build()
    with (FOLDER / name).open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
