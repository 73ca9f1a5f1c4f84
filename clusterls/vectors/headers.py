"""Whether the first row of a table of numbers names its columns."""

import numpy as np

from clusterls.vectors.delimited import Grid
from clusterls.vectors.table import MISSING, Reading, Row, Table, is_id_name, is_number


def vector_table(reading: Reading, grid: Grid) -> Table:
    first = grid.sample[0].cells
    if (
        grid.delimiter == " "
        and first[0].isdecimal()
        and first[1:] == [str(grid.width - 1)]
        and grid.width > 2
    ):
        return grid.table(
            reading, 1, header=False
        )  # word2vec starts with its counts of words and dimensions.
    start = grid.first_row()
    header = (
        _has_header(reading, grid.sample[start:]) if reading.header == "auto" else reading.header == "yes"
    )
    return grid.table(reading, start, header=header)


def _has_header(reading: Reading, rows: list[Row]) -> bool:
    place, first = rows[0].place, [cell.strip() for cell in rows[0].cells]
    if first[0].casefold() in ("id", "ids"):
        return True
    if not any(is_number(cell) or cell.startswith("[") for cell in first):
        return any(cell.casefold() not in MISSING for cell in first)
    numbers, *others = (_numbers(row) for row in rows)
    if len(numbers) < 2 or not _is_series(numbers) or 2 * sum(map(_is_series, others)) >= len(others):
        return False
    if not first[0] or is_id_name(first[0]):
        return True
    below = np.concatenate(others)
    only_whole_row = (numbers % 1 == 0).all() and not any((other % 1 == 0).all() for other in others[:1])
    if only_whole_row or numbers.min() > below.max() or (len(numbers) > 4 and numbers[0] == 0):
        reading.notes.append(f"{place} is a series, so it is the header; --header no makes it a row")
        return True
    if len(numbers) == 2 and numbers[0] == 0:
        return False
    raise reading.error(f"{place} could name the columns or be a point; pass --header yes or --header no")


def _numbers(row: Row) -> np.ndarray:
    return np.array([cell.replace(",", ".") for cell in row.cells if is_number(cell)], float)


def _is_series(numbers: np.ndarray) -> bool:
    """Whether these look like pandas' column numbers, years, or even steps such as wavelengths."""
    steps = np.diff(numbers)
    if not len(steps) or not ((steps > 0).all() or (steps < 0).all()):
        return False
    years = np.isin(numbers, np.arange(1800, 2101)).all()
    return bool(years or numbers.tolist() == [0, 1] or (len(steps) > 1 and np.allclose(steps, steps[0])))
