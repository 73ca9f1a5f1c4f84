"""Reading a file of vectors, whatever its format."""

from collections import Counter

from clusterls.vectors.arrays import ARRAY_SUFFIXES, read_array
from clusterls.vectors.delimited import SPREADSHEET_SUFFIXES, sheet_grid, text_grid
from clusterls.vectors.headers import vector_table
from clusterls.vectors.json_files import JSON_SUFFIXES, json_table, json_values
from clusterls.vectors.limits import check_shape, read_limited_text
from clusterls.vectors.parquet import PARQUET_SUFFIXES, parquet_table
from clusterls.vectors.table import Reading, Table
from clusterls.vectors.table_vectors import Vectors, table_vectors
from clusterls_engine.vectors.points import first_non_finite

_VECTOR_ARRAYS = ("vectors", "embeddings", "x", "data", "points")
# A comma comes late, because it is also a decimal mark, and a space last, because it is also in names.
_DELIMITERS = "\t;,| "


def read_vectors(reading: Reading) -> Vectors:
    """A finite matrix, and an id for each row if the file has them."""
    if reading.suffix in ARRAY_SUFFIXES:
        points, ids, names = read_array(reading, 2, _VECTOR_ARRAYS, "--vectors")
        vectors = Vectors(points, ids, [name for name in names[:1] if name], *names[1:])
    else:
        points, ids, _, _ = vectors = table_vectors(reading, _read_table(reading))
    if points.ndim != 2 or not points.size:
        raise reading.error(f"expected a matrix with one row a point, but the shape is {points.shape}")
    if points.dtype.kind not in "biuf":
        raise reading.error(f"expected real numbers, but the type is {points.dtype}")
    check_shape(reading.path, *points.shape)
    if bad := first_non_finite(points):
        place = f"row {bad[0] + 1}, column {bad[1] + 1} (index [{bad[0]}, {bad[1]}])"
        raise reading.error(f"{place}: {points[bad]} is not a finite number")
    if ids and len(set(ids)) < len(ids):
        [(commonest, count)] = Counter(ids).most_common(1)
        advice = "bcubed needs each once; --id-column none numbers the rows"
        reading.notes.append(f"the id {commonest!r} stands {count:,} times, and {advice}")
    return vectors


def _read_table(reading: Reading) -> Table:
    if reading.suffix in PARQUET_SUFFIXES:
        return parquet_table(reading)
    if reading.suffix in SPREADSHEET_SUFFIXES:
        return vector_table(reading, sheet_grid(reading))
    text = read_limited_text(reading.path)
    if reading.suffix in JSON_SUFFIXES:
        return json_table(reading, json_values(reading, text))
    return vector_table(reading, text_grid(reading, text, _DELIMITERS))
