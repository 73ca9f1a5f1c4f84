"""Rows of cells from CSV, TSV and space-separated text, as programs and spreadsheets save them."""

import csv
import itertools
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from clusterls.errors import UserError
from clusterls.text import split_lines

SAMPLE_ROWS = 200
MISSING = frozenset(
    {"", "na", "n/a", "#n/a", "nan", "-nan", "null", "none", "inf", "-inf", "infinity", "-infinity"}
)

# A comma comes late, because it is also a decimal mark, and a space last, because it is also in names.
_DELIMITERS = "\t;,| "
_DECLARED = re.compile(r'"?sep=(.)"?', re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?", re.IGNORECASE)


class Row(NamedTuple):
    line: int
    cells: list[str]
    """Without the empty cells at the end."""


class Table(NamedTuple):
    delimiter: str
    width: int
    """The usual number of cells."""
    sample: list[Row]
    """The first rows that are not empty."""
    rest: Iterator[Row]


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell.strip()) is not None


def read_table(path: Path, text: str, delimiters: str = _DELIMITERS) -> Table:
    lines = split_lines(text)
    if declared := _DECLARED.fullmatch(lines[0].strip()):
        lines[0], delimiter = "", declared[1]
    else:
        # A file of one column gets the tab, which splits nothing.
        delimiter = next((each for each in delimiters if _splits_most(path, lines, each)), "\t")
    # Programs that write tabs seldom quote, so a stray quotation mark there is plain text.
    rows = _rows(path, lines, delimiter, strict=delimiter != "\t")
    sample = list(itertools.islice(rows, SAMPLE_ROWS))
    if not sample:
        raise UserError(f"{path}: the file is empty")
    widths = Counter(len(row.cells) for row in sample)
    return Table(delimiter, max(widths, key=lambda width: (widths[width], width)), sample, rows)


def is_title(row: Row, width: int) -> bool:
    """Whether `row`, if it stands above the table, is a title or comment, not a row that lacks cells."""
    filled = [cell for cell in row.cells if cell.strip()]
    if filled[0].partition(" ")[0] == "#" and len(row.cells) != width:
        return True
    return (
        len(filled) < width - (not row.cells[0].strip())
        and not is_number(filled[0])
        and (len(filled) == 1 or 2 * sum(map(is_number, filled)) < len(filled))
    )


def _splits_most(path: Path, lines: list[str], delimiter: str) -> bool:
    rows = list(itertools.islice(_rows(path, lines, delimiter, strict=False), 20))
    return 2 * sum(len(row.cells) > 1 for row in rows) >= len(rows)


def _rows(path: Path, lines: list[str], delimiter: str, *, strict: bool) -> Iterator[Row]:
    ended = (f"{line.strip() if delimiter == ' ' else line}\n" for line in lines)
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=strict)
    try:
        for cells in reader:
            while cells and not cells[-1].strip():
                cells.pop()
            if cells:
                yield Row(reader.line_num, cells)
    except csv.Error as error:
        raise UserError(f"{path}: line {reader.line_num}: {error}; is a quotation mark unmatched?") from error
