"""The one form that text, spreadsheets, JSON and Parquet are all read into."""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from clusterls.errors import UserError
from clusterls_engine.names.words import split_words

BATCH_ROWS = 500
MISSING = frozenset(
    {"", "na", "n/a", "#n/a", "nan", "-nan", "null", "none", "inf", "-inf", "infinity", "-infinity"}
)
LABEL_NAMES = frozenset(
    {"cluster", "clusters", "label", "labels", "class", "target", "gold", "category", "group", "topic"}
)
_ID_NAMES = frozenset({"name", "names", "key", "item", "index", "row", "unnamed: 0", "__index_level_0__"})
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?", re.IGNORECASE)


@dataclass
class Reading:
    """One file, the user's choices about it, and the guesses that the user should hear of.

    A column is given by its name, or by its number from 1.
    """

    path: Path
    id_column: str | None = None
    """May also be "none"."""
    chosen: list[str] = field(default_factory=list)
    """The columns that hold the vector or the label."""
    ignored: list[str] = field(default_factory=list)
    header: str = "auto"
    sheet: str | None = None
    notes: list[str] = field(default_factory=list)

    @property
    def suffix(self) -> str:
        return Path(self.path.name.lower().removesuffix(".gz")).suffix

    def error(self, message: str) -> UserError:
        return UserError(f"{self.path}: {message}")

    def find(self, wanted: str, names: list[str], noun: str = "column") -> int:
        for spelt in (names, [name.casefold() for name in names]):
            for form in (wanted, wanted.casefold()):
                if form in spelt:
                    return spelt.index(form)
        if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
            return int(wanted) - 1
        known = ", ".join(repr(name) for name in names[:20] if name)
        raise self.error(f"there is no {noun} {wanted!r}; there are {known or len(names)}")


class Row(NamedTuple):
    place: str
    """Such as `line 12`."""
    cells: list[Any]


class Batch(NamedTuple):
    """A run of rows, held by column."""

    places: Sequence[str]
    columns: Sequence[Sequence[Any]]


class Table(NamedTuple):
    names: list[str]
    """Empty strings if there is no header."""
    batches: Iterator[Batch]
    delimiter: str = ""


def table_of(reading: Reading, names: list[str], rows: Iterable[Row], delimiter: str = "") -> Table:
    """Cells that a short row lacks are empty, and are refused only if their column is used."""

    def batches(rows: Iterator[Row]) -> Iterator[Batch]:
        while run := list(itertools.islice(rows, BATCH_ROWS)):
            for place, cells in run:
                if len(cells) > len(names):
                    count = f"the row has {len(cells)} cells, not {len(names)}"
                    raise reading.error(f"{place}, column {len(names) + 1}: {count}")
                cells += [""] * (len(names) - len(cells))
            yield Batch([row.place for row in run], list(zip(*(row.cells for row in run), strict=True)))

    return Table([name.strip() for name in names], batches(iter(rows)), delimiter)


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell.strip()) is not None


def is_id_name(name: str) -> bool:
    """True for `name`, `user_id` and `CustomerID`, but not for `acid`."""
    last_word = "".join(split_words(name)[-1:]).lower()
    return name.strip().casefold() in _ID_NAMES or last_word in ("id", "ids", "uuid", "guid")


def describe_column(names: list[str], column: int) -> str:
    return f"column {column + 1}" + (f" ({names[column]!r})" if names[column] else "")
