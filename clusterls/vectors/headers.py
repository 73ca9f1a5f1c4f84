"""Whether the first row of a table names its columns. One rule serves tables of vectors and of labels."""

import re

import numpy as np

from clusterls.vectors.delimited import Grid
from clusterls.vectors.table import LABEL_NAMES, MISSING, Reading, Row, Table, is_id_name, is_number

_COLUMN_NAME = re.compile(r"[^\W\d]+([ .-][^\W\d]+)?")


def vector_table(reading: Reading, grid: Grid) -> Table:
    count, *rest = grid.sample[0].cells
    # word2vec starts with its counts of words and dimensions.
    if grid.delimiter == " " and count.isdecimal() and rest == [str(grid.width - 1)] and grid.width > 2:
        return grid.table(reading, 1, header=False)
    rows = grid.sample[(start := grid.first_row()) :]
    header = _has_header(reading, rows) or (reading.header == "auto" and _is_header_of_numbers(reading, rows))
    return grid.table(reading, start, header=header)


def label_table(reading: Reading, grid: Grid) -> tuple[Table, bool]:
    """The table, and whether its first item could still be a header, as `animal,kind` could."""
    start = grid.first_row()
    header = _has_header(reading, grid.sample[start:])
    # Only a header shows that a short row above it is a title, and not an id that lacks its label.
    table = grid.table(reading, start * (header or grid.width > 2), header=header)
    wordy = all(_COLUMN_NAME.fullmatch(cell.strip()) for cell in grid.sample[start].cells)
    return table, wordy and not header and reading.header == "auto"


def _has_header(reading: Reading, rows: list[Row]) -> bool:
    """True if the first row has a usual or requested column name, or words above every column of numbers."""
    if reading.header != "auto":
        return reading.header == "yes"
    first, *others = ([cell.strip() for cell in row.cells] for row in rows)
    requested = {name.casefold() for name in (*reading.chosen, reading.id_column or "none")} - {"none"}
    above_numbers = []
    for at, name in enumerate(first):
        below = [cells[at] for cells in others if at < len(cells)]
        numeric = 2 * sum(map(_holds_numbers, below)) > len(below)
        above_numbers += [name] * numeric
        # In a list of word vectors, `name` is a word like any other.
        may_name = name.casefold() == "id" or not any(map(_holds_numbers, first)) or len(first) <= 2
        usual = name.casefold() in {*LABEL_NAMES, *requested, "id", "name"} and not is_number(name)
        # pandas leaves the name of its index empty.
        if (usual and may_name and name not in below) or (first[0] == "" and len(first) == 2):
            return True
    return not any(map(_holds_numbers, above_numbers)) and any(
        name.casefold() not in MISSING for name in above_numbers
    )


def _holds_numbers(cell: str) -> bool:
    return is_number(cell) or cell.startswith("[")


def _is_header_of_numbers(reading: Reading, rows: list[Row]) -> bool:
    """True for years or column numbers that the rows below are unlike. Stops where that is in doubt."""
    place, corner = rows[0].place, rows[0].cells[0].strip()
    numbers, *others = map(_numbers, rows)
    if len(numbers) < 2 or not _is_series(numbers) or 2 * sum(map(_is_series, others)) >= len(others):
        return False
    if not corner or is_id_name(corner):
        return True
    only_whole_row = (numbers % 1 == 0).all() and not (others[0] % 1 == 0).all()
    if (
        only_whole_row
        or numbers.min() > np.concatenate(others).max()
        or (len(numbers) > 4 and numbers[0] == 0)
    ):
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
