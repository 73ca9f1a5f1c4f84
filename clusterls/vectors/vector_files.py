"""Reading a file of vectors, whatever its format."""

from collections import Counter

from clusterls.vectors.arrays import ID_ARRAYS, choose_array, list_npz, read_ids, read_npy, read_npz
from clusterls.vectors.columns import Reading, Vectors
from clusterls.vectors.csv_vectors import read_csv_vectors
from clusterls.vectors.extra import require
from clusterls.vectors.json_files import JSON_SUFFIXES
from clusterls.vectors.json_vectors import read_json_vectors
from clusterls.vectors.limits import check_shape
from clusterls_engine.vectors.points import first_non_finite

_VECTOR_ARRAYS = ("vectors", "embeddings", "x", "data", "points")


def read_vectors(reading: Reading) -> Vectors:
    """A finite matrix, and an id for each row if the file has them."""
    points, ids = vectors = _read_format(reading)
    if points.ndim != 2 or not points.size:
        raise reading.error(
            f"expected rows by columns, with one row a point, but the shape is {points.shape}"
        )
    if points.dtype.kind not in "biuf":
        raise reading.error(f"expected real numbers, but the type is {points.dtype}")
    check_shape(reading.path, *points.shape)
    if bad := first_non_finite(points):
        raise reading.error(
            f"row {bad[0] + 1}, column {bad[1] + 1} (index [{bad[0]}, {bad[1]}]): "
            f"{points[bad]} is not a finite number"
        )
    if ids and len(set(ids)) < len(ids):
        [(commonest, count)] = Counter(ids).most_common(1)
        reading.notes.append(
            f"the id {commonest!r} stands {count:,} times, and bcubed needs each once; "
            "--id-column none numbers the rows"
        )
    return vectors


def _read_format(reading: Reading) -> Vectors:
    suffix = reading.path.suffix.lower()
    if suffix == ".npy":
        return Vectors(read_npy(reading.path))
    if suffix == ".npz":
        return _read_archive(reading)
    if suffix in JSON_SUFFIXES:
        return read_json_vectors(reading)
    if suffix in (".parquet", ".pq"):
        require("reading Parquet", "pyarrow")
        from clusterls.vectors.parquet_vectors import read_parquet_vectors

        return read_parquet_vectors(reading)
    return read_csv_vectors(reading)


def _read_archive(reading: Reading) -> Vectors:
    headers = list_npz(reading.path)
    names = list(headers)
    if reading.vector_column is None:
        matrices = [name for name in names if len(headers[name].shape) == 2] or names
        name = choose_array(reading.path, matrices, _VECTOR_ARRAYS, "vectors", "choose with --vectors")
    else:
        name = names[reading.find(reading.vector_column, names)]
    points = read_npz(reading.path, name)
    id_array = reading.id_column or next((name for name in ID_ARRAYS if name in headers), "none")
    if id_array == "none" or points.ndim != 2:
        return Vectors(points)
    return Vectors(points, read_ids(reading.path, names[reading.find(id_array, names)], len(points)))
