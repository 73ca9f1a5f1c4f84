"""Named arrays in .npy, .npz and .safetensors files. Nothing in them is ever unpickled."""

import math
import zipfile
from pathlib import Path
from typing import IO, Any

import numpy as np

from clusterls.atomic import replacing
from clusterls.vectors.extra import require
from clusterls.vectors.limits import MAX_VALUES, check_shape, explaining_damage
from clusterls.vectors.table import Reading
from clusterls_engine.vectors.points import Array

ARRAY_SUFFIXES = (".npy", ".npz", ".safetensors")
_ID_ARRAYS = ("ids", "id", "names")
_Header = tuple[tuple[int, ...], np.dtype]


def read_array(
    reading: Reading, axes: int, usual: tuple[str, ...], option: str
) -> tuple[Array, list[str] | None, list[str]]:
    """The only array with this many axes, or the one with a usual name; its ids; and the names of both."""
    with explaining_damage(reading.path, reading.suffix):
        headers = _headers(reading)
        names = list(headers)
        others = [name for name in names if name not in _ID_ARRAYS]
        fitting = [name for name in others if len(headers[name][0]) == axes] or others
        if len(fitting) > 1:
            fitting = [name for name in fitting if name.lower() in usual]
        chosen = [names[reading.find(name, names, "array")] for name in reading.chosen] or fitting
        if len(chosen) != 1:
            found = ", ".join(f"{name!r} {shape}" for name, (shape, _) in list(headers.items())[:20])
            raise reading.error(f"choose one array with {option}, among: {found or 'none'}")
        id_array = reading.id_column or next((name for name in _ID_ARRAYS if name in headers), "none")
        if id_array != "none":
            chosen.append(names[reading.find(id_array, names, "array")])
        array, *ids = (_load(reading, name, headers[name]) for name in chosen)
    if not ids:
        return array, None, chosen
    if ids[0].shape != array.shape[:1]:
        raise reading.error(f"the ids have the shape {ids[0].shape}, and {chosen[0]!r} has {array.shape}")
    return (
        array,
        [id.decode(errors="replace") if isinstance(id, bytes) else str(id) for id in ids[0].tolist()],
        chosen,
    )


def write_npz(path: Path, ids: list[str], vectors: Array) -> None:
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez(file, ids=np.array(ids), vectors=vectors)


def _headers(reading: Reading) -> dict[str, _Header]:
    """The shape and type of each array, without reading any."""
    with reading.path.open("rb") as file:
        if reading.suffix == ".npy":
            return {"": _npy_header(file)}
        if reading.suffix == ".npz":
            archive = zipfile.ZipFile(file)
            return {
                name[:-4]: _npy_header(archive.open(name))
                for name in archive.namelist()
                if name.endswith(".npy")
            }
    require("reading safetensors", "safetensors", "ml_dtypes")
    from safetensors import safe_open

    tensors: Any = safe_open(reading.path, "numpy")
    return {name: (tuple(tensors.get_slice(name).get_shape()), np.dtype(float)) for name in tensors.keys()}  # noqa: SIM118


def _npy_header(file: IO[bytes]) -> _Header:
    formats = np.lib.format
    old = formats.read_magic(file) == (1, 0)
    shape, _, dtype = (formats.read_array_header_1_0 if old else formats.read_array_header_2_0)(file)
    return shape, dtype


def _load(reading: Reading, name: str, header: _Header) -> Array:
    (shape, dtype), subject = header, f"the array {name!r}" if name else "the array"
    if dtype.hasobject:
        raise reading.error(
            f"{subject} holds Python objects, which are never unpickled; save it as float or str"
        )
    check_shape(reading.path, math.prod(shape[:1]), math.prod(shape[1:]))
    if math.prod(shape) * dtype.itemsize > 8 * MAX_VALUES:
        raise reading.error(f"{subject} is larger than {8 * MAX_VALUES >> 30} GiB")
    if reading.suffix == ".npy":
        return np.asarray(np.load(reading.path, mmap_mode="r", allow_pickle=False))
    if reading.suffix == ".npz":
        with np.load(reading.path, allow_pickle=False) as archive:
            return np.asarray(archive[name])
    import ml_dtypes  # Teaches NumPy bfloat16.
    from safetensors import safe_open

    tensors: Any = safe_open(reading.path, "numpy")
    tensor: Array = tensors.get_tensor(name)
    return tensor.astype(np.float32) if tensor.dtype == ml_dtypes.bfloat16 else tensor
