"""Vectors from a table of text."""

import itertools
import math
import re
from array import array
from collections.abc import Callable

import numpy as np

from clusterls.vectors.columns import Kind, Reading, Vectors, choose_columns, describe_column, is_id_name
from clusterls.vectors.delimited import MISSING, Row, is_number, is_title, read_table
from clusterls.vectors.limits import check_shape, read_limited_text

_THOUSANDS = re.compile(r"-?[1-9]\d{0,2},\d{3}")
_LIST_SEPARATOR = re.compile(r"\s*,\s*|\s+")
_TOTAL = re.compile(r"((grand )?totals?|sum):?|", re.IGNORECASE)
_COUNTING_ROWS = 10


def read_csv_vectors(reading: Reading) -> Vectors:
    table = read_table(reading.path, read_limited_text(reading.path))
    rows = list(itertools.dropwhile(lambda row: is_title(row, table.width), table.sample))
    check_shape(reading.path, 1, table.width - 1)
    names = [""] * table.width
    if rows and _has_header(reading, rows):
        names = rows.pop(0).cells
    elif rows:
        names = [""] * len(rows[0].cells)
    if not rows:
        raise reading.error("there are no rows of numbers")
    if len(names) == table.width - 1 and any(names) and not is_number(rows[0].cells[0]):
        names.insert(0, "")  # R writes no header for its row names.

    # A last cell may be empty, so short rows are padded here and refused below only if it matters.
    sample = [row.cells + [""] * (len(names) - len(row.cells)) for row in rows]
    kinds = [_kind_of([cells[column] for cells in sample]) for column in range(len(names))]
    reading.ignored += [
        str(column + 1)
        for column in range(len(names))
        if not (names[column] or any(cells[column] for cells in sample))
    ]
    if not any(names) and reading.id_column is None and len(names) > 1 and _counts_rows(sample):
        reading.id_column = "1"
        reading.notes.append(
            "column 1 counts the rows, so it is the id; --id-column none makes it a dimension"
        )
    id_column, columns = choose_columns(reading, names, kinds)
    holds_lists = kinds[columns[0]] == "list"
    to_number = (
        float
        if holds_lists
        else _number_parser(reading, table.delimiter, [cells[c] for cells in sample for c in columns])
    )

    ids, values, width = [], array("d"), 0
    needed = max(*columns, id_column or 0) + 1
    for line, cells in itertools.chain(rows, table.rest):
        if not needed <= len(cells) <= len(names):
            column = min(len(cells), len(names)) + 1
            raise reading.error(
                f"line {line}, column {column}: the row has {len(cells)} cells, not {len(names)}"
            )
        picked = [cells[column] for column in columns]
        if holds_lists:
            picked = _LIST_SEPARATOR.split(picked[0].strip("[] \n"))
        width = width or len(picked)
        if len(picked) != width:
            raise reading.error(f"line {line}, column {columns[0] + 1}: {len(picked)} numbers, not {width}")
        try:
            numbers = list(map(to_number, picked))
        except ValueError:
            numbers = [math.nan]
        if not math.isfinite(sum(numbers)):
            for place, cell in enumerate(picked):
                if not _is_finite(to_number, cell):
                    where = describe_column(names, columns[0 if holds_lists else place])
                    raise reading.error(f"line {line}, {where}: {_complaint(cell, to_number)}")
        values.fromlist(numbers)
        if id_column is not None:
            ids.append(cells[id_column].strip())
    points = np.frombuffer(values).reshape(-1, width)
    if len(ids) > 2 and _TOTAL.fullmatch(ids[-1]) and np.allclose(points[:-1].sum(axis=0), points[-1], 1e-3):
        reading.notes.append(f"left out the last row, {ids[-1]!r}, which is the sum of the others")
        return Vectors(points[:-1], ids[:-1])
    return Vectors(points, ids or None)


def _is_word(cell: str) -> bool:
    return not is_number(cell) and cell.strip().casefold() not in MISSING and any(map(str.isalpha, cell))


def _kind_of(cells: list[str]) -> Kind:
    if all(cell.startswith("[") and is_number(_LIST_SEPARATOR.split(cell.strip("[] "))[0]) for cell in cells):
        return "list"
    filled = [cell for cell in cells[:50] if cell.strip()]
    return "text" if 2 * sum(map(_is_word, filled)) > len(filled) else "number"


def _has_header(reading: Reading, rows: list[Row]) -> bool:
    if reading.header != "auto":
        return reading.header == "yes"
    first = [cell.strip() for cell in rows[0].cells]
    if first[0].casefold() in ("id", "ids"):
        return True
    if not any(is_number(cell) or cell.startswith("[") for cell in first):
        return any(map(_is_word, first))
    # pandas numbers the columns that have no names.
    numbers = [cell for cell in first if is_number(cell)]
    if numbers != [str(number) for number in range(len(numbers))]:
        return False
    if not first[0] or is_id_name(first[0]):
        return True
    fractions = any(
        not cell.strip().lstrip("-").isdecimal() for row in rows[1:] for cell in row.cells if is_number(cell)
    )
    if len(numbers) > 4 or (len(numbers) > 1 and fractions):
        reading.notes.append(
            f"line {rows[0].line} numbers the columns, so it is the header; --header no makes it a row"
        )
        return True
    return False


def _counts_rows(sample: list[list[str]]) -> bool:
    firsts = [cells[0].strip() for cells in sample]
    return len(firsts) >= _COUNTING_ROWS and any(
        firsts == [str(start + row) for row in range(len(firsts))] for start in (0, 1)
    )


def _number_parser(reading: Reading, delimiter: str, cells: list[str]) -> Callable[[str], float]:
    with_comma = [cell.strip() for cell in cells if "," in cell and is_number(cell)]
    if not with_comma:
        # Semicolons go with decimal commas, which a run of whole numbers at the top would not show.
        return _with_decimal_comma if delimiter == ";" and not any("." in cell for cell in cells) else float
    if delimiter != ";" and all(map(_THOUSANDS.fullmatch, with_comma)):
        raise reading.error(
            f"the comma in {with_comma[0]!r} could mark decimals or thousands; "
            "save the numbers with decimal points and no separators"
        )
    return _with_decimal_comma if len(with_comma) > sum("." in cell for cell in cells) else float


def _with_decimal_comma(cell: str) -> float:
    if "." in cell:
        raise ValueError(cell)
    return float(cell.replace(",", "."))


def _is_finite(to_number: Callable[[str], float], cell: str) -> bool:
    try:
        return math.isfinite(to_number(cell))
    except ValueError:
        return False


def _complaint(cell: str, to_number: Callable[[str], float]) -> str:
    if not cell.strip():
        return "the cell is empty"
    if cell.strip().casefold() in MISSING:
        return f"{cell!r} is not a finite number"
    mark = "comma" if to_number is _with_decimal_comma else "point"
    return (
        f"{cell[:40]!r} is not a finite number with a decimal {mark} "
        "(for a header, pass --header yes; for a column that is no dimension, --id-column or --ignore)"
    )
