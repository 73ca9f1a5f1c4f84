"""The vectors in a table."""

import itertools
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from clusterls.vectors.columns import LIST_SEPARATOR, choose_columns, counts_rows, kind_of
from clusterls.vectors.table import MISSING, Batch, Reading, Table, describe_column, is_number
from clusterls_engine.vectors.points import Array

_THOUSANDS = re.compile(r"-?[1-9]\d{0,2},\d{3}")
_TOTAL = re.compile(r"((grand )?totals?|sum):?|", re.IGNORECASE)


class Vectors(NamedTuple):
    points: Array
    ids: list[str] | None = None
    columns: Sequence[str] = ()
    """The names of the columns or the array that the points came from."""
    id_column: str | None = None


def table_vectors(reading: Reading, table: Table) -> Vectors:
    if (sample := next(table.batches, None)) is None:
        raise reading.error("there are no rows of numbers")
    id_column, columns = choose_columns(reading, table.names, sample)
    lists = {at for at in columns if kind_of(sample.columns[at]) == "list"}
    widths = {at: np.size(_as_list(sample.columns[at][0])) for at in lists}
    comma = _has_decimal_comma(reading, table, [sample.columns[at] for at in columns if at not in lists])

    def numbers(batch: Batch, at: int) -> Array:
        cells = list(map(_as_list, batch.columns[at])) if at in lists else batch.columns[at]
        shape = (widths[at],) if at in lists else ()
        if (values := _finite(cells, comma)) is not None and values.shape[1:] == shape:
            return values
        for place, cell in zip(batch.places, cells, strict=True):
            if complaint := _complaint(cell, shape, comma):
                raise reading.error(f"{place}, {describe_column(table.names, at)}: {complaint}")
        raise reading.error(f"{describe_column(table.names, at)} does not hold numbers")

    ids: list[str] = []
    parts = []
    for batch in itertools.chain([sample], table.batches):
        parts.append(np.column_stack([numbers(batch, at) for at in columns]))
        if id_column is not None:
            ids += ("" if cell is None else str(cell).strip() for cell in batch.columns[id_column])
    points = np.concatenate(parts)
    if len(ids) > 2 and _TOTAL.fullmatch(ids[-1]) and np.allclose(points[:-1].sum(axis=0), points[-1], 1e-3):
        reading.notes.append(f"left out the last row, {ids.pop()!r}, which is the sum of the others")
        points = points[:-1]
    if not lists and len(columns) > 1 and not reading.chosen and reading.id_column is None:
        for at, values in zip(columns, points.T, strict=True):
            if counts_rows(values):
                raise reading.error(
                    f"{describe_column(table.names, at)} counts the rows, so it could be an id; pass "
                    f"--id-column {at + 1} or --ignore {at + 1}, or --id-column none if it is a dimension"
                )
    names = [name or f"column {at + 1}" for at, name in enumerate(table.names)]
    return Vectors(
        points, ids or None, [names[at] for at in columns], None if id_column is None else names[id_column]
    )


def _as_list(cell: Any) -> Any:
    return LIST_SEPARATOR.split(cell.strip("[] \n")) if isinstance(cell, str) else cell


def _finite(cells: Sequence[Any], comma: bool) -> Array | None:
    """The cells as an array, if all are finite numbers or equally long lists of them."""
    if comma and isinstance(cells[0], str):
        cells = [cell.replace(".", "?").replace(",", ".") for cell in cells]
    try:
        values = np.array(cells, np.float32 if getattr(cells[0], "dtype", None) == np.float32 else float)
    except (ValueError, TypeError, OverflowError):
        return None
    return values if np.isfinite(values).all() else None


def _complaint(cell: Any, shape: tuple[int, ...], comma: bool) -> str | None:
    if (values := _finite([cell], comma)) is not None and values.shape[1:] == shape:
        return None
    if shape and isinstance(cell, list | np.ndarray):
        for at, each in enumerate(cell, 1):
            if complaint := _complaint(each, (), False):
                return f"number {at}: {complaint}"
        return f"the length is {len(cell)}, not {shape[0]}"
    if cell is None or not (text := str(cell).strip()):
        return "the value is missing"
    if text.casefold() in MISSING:
        return f"{text!r} is not a finite number"
    return (
        f"{text[:40]!r} is not a finite number with a decimal {'comma' if comma else 'point'} "
        "(for a header, pass --header yes; for a column that is no dimension, --id-column or --ignore)"
    )


def _has_decimal_comma(reading: Reading, table: Table, columns: list[Sequence[Any]]) -> bool:
    cells = list(itertools.chain(*columns)) if table.delimiter else []
    with_comma = [cell.strip() for cell in cells if "," in cell and is_number(cell)]
    with_point = sum("." in cell for cell in cells)
    if with_comma and table.delimiter != ";" and all(map(_THOUSANDS.fullmatch, with_comma)):
        raise reading.error(
            f"the comma in {with_comma[0]!r} could mark decimals or thousands; "
            "save the numbers with decimal points and no separators"
        )
    # Semicolons go with decimal commas, which a run of whole numbers at the top would not show.
    return len(with_comma) > with_point or (table.delimiter == ";" and not with_point)
