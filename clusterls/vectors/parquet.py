"""A Parquet file as a table."""

from collections.abc import Iterator

from clusterls.vectors.extra import require
from clusterls.vectors.limits import check_shape, explaining_damage
from clusterls.vectors.table import Batch, Reading, Table

PARQUET_SUFFIXES = (".parquet", ".pq")


def parquet_table(reading: Reading) -> Table:
    require("reading Parquet", "pyarrow")
    import pyarrow as pa
    import pyarrow.parquet as pq

    with explaining_damage(reading.path, "Parquet"):
        # Given a name, Arrow would also accept the address of a remote store.
        file = pq.ParquetFile(pa.OSFile(str(reading.path)))
    rows, groups = file.metadata.num_rows, map(file.metadata.row_group, range(file.num_row_groups))
    stored = sum(group.column(column).num_values for group in groups for column in range(group.num_columns))
    check_shape(reading.path, rows, stored // max(rows, 1) - 1)

    def batches() -> Iterator[Batch]:
        done = 0
        with explaining_damage(reading.path, "Parquet"):
            for batch in file.iter_batches(8192):
                places = [f"row {done + row + 1}" for row in range(batch.num_rows)]
                yield Batch(places, [column.to_numpy(zero_copy_only=False) for column in batch.columns])
                done += batch.num_rows

    return Table(file.schema_arrow.names, batches())
