"""Rows of cells from CSV, TSV, space-separated text and spreadsheets, and where their table starts."""

import csv
import itertools
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from clusterls.text import split_lines
from clusterls.vectors.extra import require
from clusterls.vectors.limits import check_shape, explaining_damage
from clusterls.vectors.table import BATCH_ROWS, LABEL_NAMES, Reading, Row, Table, is_number, table_of

SPREADSHEET_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
_DECLARED = re.compile(r'"?sep=(.)"?', re.IGNORECASE)
# A quotation mark with no partner is a word like any other in word2vec and GloVe files.
_SPACED_CELL = re.compile(r'"([^"]+)"(?![^ \t])|([^ \t]+)')


class Grid(NamedTuple):
    """Rows that are not empty, without the empty cells at their ends. Titles and header are among them."""

    sample: list[Row]
    rest: Iterator[Row]
    width: int
    """The usual number of cells."""
    delimiter: str

    def first_row(self) -> int:
        """The number of the row that follows any titles and comments."""
        titles = sum(1 for _ in itertools.takewhile(self._is_title, self.sample[:-1]))
        # A header that is beyond doubt may also stand under a full row that groups its columns.
        below = {cell.strip().casefold() for row in self.sample[titles + 1 :][:1] for cell in row.cells}
        return titles + bool("id" in below and below & LABEL_NAMES)

    def table(self, reading: Reading, start: int, *, header: bool) -> Table:
        """The rows from `start` on, of which the first may be a header."""
        names = list(self.sample[start].cells) if header else [""] * self.width
        if len(names) == self.width - 1 and not is_number(self.sample[-1].cells[0]):
            names.insert(0, "")  # R writes no header for its row names.
        rows = itertools.chain(self.sample[start + header :], self.rest)
        return table_of(reading, names, rows, self.delimiter)

    def _is_title(self, row: Row) -> bool:
        filled = [cell for cell in row.cells if cell.strip()]
        if filled[0].partition(" ")[0] == "#" and len(row.cells) != self.width:
            return True
        short = len(filled) < self.width - (not row.cells[0].strip())
        r_header = 1 < len(filled) == self.width - 1 and not any(map(is_number, filled))
        wordy = len(filled) == 1 or 2 * sum(map(is_number, filled)) < len(filled)
        return short and wordy and not is_number(filled[0]) and not (r_header and self.delimiter != " ")


def text_grid(reading: Reading, text: str, delimiters: str) -> Grid:
    """Parted by the first of `delimiters` that splits most lines."""
    lines = split_lines(text)
    if declared := _DECLARED.fullmatch(lines[0].strip()):
        lines[0], delimiters = "", declared[1]
    for delimiter in delimiters:
        rows = list(itertools.islice(_filled(_split(reading, lines, delimiter, strict=False)), 20))
        if declared or 2 * sum(len(row.cells) > 1 for row in rows) >= len(rows):
            break
    else:
        delimiter = "\t"  # There is one column, and this splits nothing.
    # Programs that write tabs seldom quote, so a stray quotation mark there is plain text.
    return _grid(reading, _split(reading, lines, delimiter, strict=delimiter != "\t"), delimiter)


def sheet_grid(reading: Reading) -> Grid:
    require("reading a spreadsheet", "python_calamine")
    from python_calamine import CalamineWorkbook

    with reading.path.open("rb") as file, explaining_damage(reading.path, "spreadsheet"):
        book = CalamineWorkbook.from_filelike(file)
        names = book.sheet_names
        if reading.sheet is not None:
            names = [names[reading.find(reading.sheet, names, "sheet")]]
        sheets = [
            sheet for name in names if (sheet := book.get_sheet_by_name(name, load_merged_cells=False)).width
        ]
    if len(sheets) > 1:
        raise reading.error(f"choose {' or '.join(repr(sheet.name) for sheet in sheets)} with --sheet")
    rows = (
        # A spreadsheet stores the id 7 as 7.0.
        Row(f"row {at}", [str(cell).removesuffix(".0" * isinstance(cell, float)) for cell in cells])
        for sheet in sheets
        for at, cells in enumerate(sheet.to_python(), 1 + (sheet.start or (0, 0))[0])
    )
    return _grid(reading, rows, "")


def _grid(reading: Reading, rows: Iterator[Row], delimiter: str) -> Grid:
    rows = _filled(rows)
    if not (sample := list(itertools.islice(rows, 1))):
        raise reading.error("the file is empty")
    check_shape(reading.path, 1, len(sample[0].cells) - 1)
    sample += itertools.islice(rows, BATCH_ROWS)
    widths = Counter(len(row.cells) for row in sample)
    return Grid(sample, rows, max(widths, key=lambda width: (widths[width], width)), delimiter)


def _filled(rows: Iterator[Row]) -> Iterator[Row]:
    for row in rows:
        while row.cells and not row.cells[-1].strip():
            row.cells.pop()
        if row.cells:
            yield row


def _split(reading: Reading, lines: list[str], delimiter: str, *, strict: bool) -> Iterator[Row]:
    if delimiter == " ":
        for at, line in enumerate(lines, 1):
            plain = line.isascii() and '"' not in line
            yield Row(f"line {at}", line.split() if plain else list(map("".join, _SPACED_CELL.findall(line))))
        return
    reader = csv.reader(
        (f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True, strict=strict
    )
    try:
        yield from (Row(f"line {reader.line_num}", cells) for cells in reader)
    except csv.Error as error:
        if strict or delimiter == "\t":
            raise reading.error(f"line {reader.line_num}: {error}; is a quotation mark unmatched?") from error
