"""Which column of a table holds the ids, and which hold the vector."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any, Literal

import numpy as np

from clusterls.vectors.table import (
    LABEL_NAMES,
    MISSING,
    Batch,
    Reading,
    describe_column,
    is_id_name,
    is_number,
)

Kind = Literal["number", "text", "list", "empty"]

LIST_SEPARATOR = re.compile(r"\s*,\s*|\s+")
_COUNTING_ROWS = 10
_DATE = re.compile(r"\d+([-/.])\d+\1\d+")


def kind_of(cells: Sequence[Any]) -> Kind:
    """What most of the first cells hold. One that is unlike the rest is refused later, with its place."""
    kinds: list[Kind] = [kind for kind in map(_kind_of_cell, cells[:50]) if kind != "empty"]
    if not kinds:
        return "number" if any(cell is not None and str(cell).strip() for cell in cells) else "empty"
    return max(("number", "list", "text"), key=kinds.count)


def _kind_of_cell(cell: Any) -> Kind:
    if isinstance(cell, str) and cell.startswith("["):
        return "list" if is_number(LIST_SEPARATOR.split(cell.strip("[] "), 1)[0]) else "text"
    if isinstance(cell, list | np.ndarray):
        return "list" if any(_kind_of_cell(each) == "number" for each in cell[:3]) else "text"
    if cell is None or str(cell).strip().casefold() in MISSING:
        return "empty"
    if not isinstance(cell, str):
        return "number" if isinstance(cell, int | float | Decimal | np.number | np.bool) else "text"
    # `$5` and `1,234.5` are numbers to be refused, not text to be left out.
    return "text" if _DATE.match(cell) or (any(map(str.isalpha, cell)) and not is_number(cell)) else "number"


def choose_columns(reading: Reading, names: list[str], sample: Batch) -> tuple[int | None, list[int]]:
    """The id column, if any, and the vector: one column of lists, or every column of measurements."""
    kinds = list(map(kind_of, sample.columns))
    chosen = [reading.find(name, names) for name in reading.chosen]
    taken = {*chosen, *(reading.find(name, names) for name in reading.ignored)}
    free = [at for at, kind in enumerate(kinds) if at not in taken and (names[at] or kind != "empty")]
    lists = [at for at in free if kinds[at] == "list"]
    labels = [at for at in free if names[at].casefold() in LABEL_NAMES and at not in lists]
    ids = sorted(
        (at for at in free if is_id_name(names[at]) and at not in lists),
        key=lambda at: names[at].casefold() != "id",
    )
    ids += [at for at in free if kinds[at] == "text" and at not in labels]
    if free[:1] == [0] and not names[0] and any(names):
        ids.append(0)  # The index of a data frame.
    if (
        not any(names)
        and reading.id_column is None
        and free[:1] == [0] != free
        and counts_rows(sample.columns[0])
    ):
        ids.insert(0, 0)
        reading.notes.append(
            "column 1 counts the rows, so it is the id; --id-column none makes it a dimension"
        )

    id_column = next(iter(ids), None)
    if reading.id_column is not None:
        id_column = None if reading.id_column == "none" else reading.find(reading.id_column, names)
    if len(lists) > 1 and not chosen:
        choices = " or ".join(repr(names[at]) for at in lists)
        raise reading.error(f"several columns hold lists; choose {choices} with --vectors")
    if chosen or lists:
        return id_column, chosen or lists
    left_out = {*ids, *labels, *(at for at in free if kinds[at] == "empty")} - {id_column}
    if not (values := [at for at in free if at != id_column and at not in left_out]):
        raise reading.error("no column holds numbers")
    if left_out:
        listed = ", ".join(describe_column(names, at) for at in sorted(left_out)[:10])
        reading.notes.append(f"left out, as text, ids, labels or empty: {listed}")
    return id_column, values


def counts_rows(cells: Sequence[Any]) -> bool:
    """Whether the cells are consecutive whole numbers, in any order."""
    if len(cells) < _COUNTING_ROWS or not str(cells[0]).strip().removesuffix(".0").isdecimal():
        return False
    try:
        return bool((np.diff(np.sort(np.asarray(cells, float))) == 1).all())
    except ValueError:
        return False
