"""Vectors from a Parquet file."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from clusterls.vectors.columns import Kind, Reading, Vectors, choose_columns
from clusterls.vectors.limits import check_shape
from clusterls_engine.vectors.points import Array


def read_parquet_vectors(reading: Reading) -> Vectors:
    try:
        # Given a name, Arrow would also accept the address of a remote store.
        with reading.path.open("rb") as file:
            return _read(reading, pq.ParquetFile(file))
    except pa.ArrowException as error:
        raise reading.error(f"not a whole Parquet file: {error}") from error


def _read(reading: Reading, file: pq.ParquetFile) -> Vectors:
    names, metadata = file.schema_arrow.names, file.metadata
    kinds = [_kind_of(kind) for kind in file.schema_arrow.types]
    id_column, columns = choose_columns(reading, names, kinds)
    if not metadata.num_rows:
        raise reading.error("there are no rows")
    if kinds[columns[0]] == "text":
        raise reading.error(f"the column {names[columns[0]]!r} does not hold numbers")
    groups = map(metadata.row_group, range(metadata.num_row_groups))
    stored = sum(group.column(column).num_values for group in groups for column in range(group.num_columns))
    check_shape(reading.path, metadata.num_rows, stored // metadata.num_rows - (id_column is not None))

    table = file.read([names[column] for column in columns])
    if kinds[columns[0]] == "list":
        lengths = pc.list_value_length(table[0]).fill_null(0).to_numpy()
        if len(ragged := np.flatnonzero(lengths != lengths[0])):
            row = ragged[0]
            column = min(lengths[row], lengths[0]) + 1
            raise reading.error(f"row {row + 1}, column {column}: {lengths[row]} numbers, not {lengths[0]}")
        points = _numbers(pc.list_flatten(table[0])).reshape(len(lengths), lengths[0])
    else:
        points = np.column_stack([_numbers(column) for column in table.columns])
    ids = None if id_column is None else list(map(str, file.read([names[id_column]])[0].to_pylist()))
    return Vectors(points, ids)


def _numbers(column: pa.ChunkedArray) -> Array:
    """A null becomes NaN, to be refused with its place."""
    floats = column if pa.types.is_floating(column.type) else column.cast(pa.float64(), safe=False)
    return np.asarray(floats.to_numpy())


def _kind_of(kind: pa.DataType) -> Kind:
    if isinstance(kind, pa.ListType | pa.LargeListType | pa.FixedSizeListType):
        return "list" if _kind_of(kind.value_type) == "number" else "text"
    numeric = (pa.types.is_integer, pa.types.is_floating, pa.types.is_decimal, pa.types.is_boolean)
    return "number" if any(test(kind) for test in numeric) else "text"
