"""NumPy's .npy and .npz files. Nothing in them is ever unpickled."""

import math
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tokenize import TokenError
from typing import IO, NamedTuple

import numpy as np

from clusterls.atomic import replacing
from clusterls.errors import UserError
from clusterls.vectors.limits import MAX_VALUES, check_shape
from clusterls_engine.vectors.points import Array

ID_ARRAYS = ("ids", "id", "names")


class Header(NamedTuple):
    shape: tuple[int, ...]
    dtype: np.dtype


def read_npy(path: Path) -> Array:
    with _explaining_damage(path):
        with path.open("rb") as file:
            _check(path, _read_header(file), "the array")
        return np.asarray(np.load(path, mmap_mode="r", allow_pickle=False))


def list_npz(path: Path) -> dict[str, Header]:
    """The shape and type of each array, without reading any."""
    headers = {}
    with _explaining_damage(path), zipfile.ZipFile(path) as archive:
        for member in archive.namelist():
            if member.endswith(".npy"):
                with archive.open(member) as file:
                    headers[member.removesuffix(".npy")] = _read_header(file)
    return headers


def read_npz(path: Path, name: str) -> Array:
    _check(path, list_npz(path)[name], f"the array {name!r}")
    with _explaining_damage(path), np.load(path, allow_pickle=False) as archive:
        return np.asarray(archive[name])


def choose_array(path: Path, candidates: list[str], usual: tuple[str, ...], what: str, advice: str) -> str:
    """The only candidate, or else the one with a usual name."""
    named = candidates if len(candidates) == 1 else [name for name in candidates if name.lower() in usual]
    if len(named) != 1:
        found = ", ".join(f"{name!r} {header.shape}" for name, header in list_npz(path).items())
        raise UserError(
            f"{path}: cannot tell which array holds the {what}, among: {found or 'none'}; {advice}"
        )
    return named[0]


def read_ids(path: Path, name: str, count: int) -> list[str]:
    ids = read_npz(path, name)
    if ids.shape != (count,):
        raise UserError(f"{path}: the array {name!r} has the shape {ids.shape}, but there are {count:,} rows")
    return [id.decode(errors="replace") if isinstance(id, bytes) else str(id) for id in ids.tolist()]


def write_npz(path: Path, ids: list[str], vectors: Array) -> None:
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez(file, ids=np.array(ids), vectors=vectors)


def _read_header(file: IO[bytes]) -> Header:
    formats = np.lib.format
    read = (
        formats.read_array_header_1_0 if formats.read_magic(file) == (1, 0) else formats.read_array_header_2_0
    )
    shape, _, dtype = read(file)
    return Header(shape, dtype)


def _check(path: Path, header: Header, subject: str) -> None:
    if header.dtype.hasobject:
        raise UserError(
            f"{path}: {subject} holds Python objects, which are never unpickled; "
            "save it with dtype=float or dtype=str"
        )
    check_shape(path, math.prod(header.shape[:1]), math.prod(header.shape[1:]))
    if math.prod(header.shape) * header.dtype.itemsize > 8 * MAX_VALUES:
        raise UserError(f"{path}: {subject} is larger than {8 * MAX_VALUES >> 30} GiB")


@contextmanager
def _explaining_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except (
        ValueError,
        EOFError,
        RuntimeError,
        SyntaxError,
        TokenError,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        raise UserError(f"{path}: not a whole {path.suffix} file: {error}") from error
