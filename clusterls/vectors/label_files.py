"""Reading a clustering: what `hilbert` and `clusters` write, tables of labels and plain label vectors."""

import re
from collections import Counter
from collections.abc import Hashable
from typing import Any, NamedTuple
from unicodedata import normalize

import numpy as np

from clusterls.vectors.arrays import ARRAY_SUFFIXES, read_array
from clusterls.vectors.delimited import SPREADSHEET_SUFFIXES, Grid, sheet_grid, text_grid
from clusterls.vectors.headers import label_table
from clusterls.vectors.json_files import JSON_SUFFIXES, json_table, json_values
from clusterls.vectors.limits import read_limited_text
from clusterls.vectors.parquet import PARQUET_SUFFIXES, parquet_table
from clusterls.vectors.table import LABEL_NAMES, Reading, Table, describe_column, is_id_name, is_number
from clusterls_engine.vectors.points import Array

_JSON_START = re.compile(r"\s*[\[{]\s*[\[{\"\d-]")


class Assignments(NamedTuple):
    labels: list[Hashable] | Array
    ids: list[str] | None = None
    """None for a plain vector, whose ids are its row numbers from 0."""
    may_have_header: bool = False
    """Whether the first item could as well be the names of the columns, as `animal,kind` could."""


def read_assignments(reading: Reading, side: str) -> Assignments:
    """`side` names this file's options in messages: `gold` for `--gold-label`."""
    labels, ids, _ = assignments = _read_format(reading, f"--{side}-label")
    if not len(labels):
        raise reading.error("there are no labels")
    if ids and len(set(ids)) < len(ids):
        repeated = [id for id, count in Counter(ids).items() if count > 1]
        named = ", ".join(map(repr, repeated[:5]))
        raise reading.error(f"each id must stand once; repeated ({len(repeated):,}): {named}")
    return assignments


def _read_format(reading: Reading, option: str) -> Assignments:
    if reading.suffix in ARRAY_SUFFIXES:
        labels, ids, _ = read_array(reading, 1, (*LABEL_NAMES, "y"), option)
        if labels.ndim == 0 or labels.shape[1:] not in ((), (1,)):
            raise reading.error(f"expected one label a row, but the shape is {labels.shape}")
        if labels.dtype.kind == "f" and np.isnan(labels).any():
            raise reading.error(f"row {np.isnan(labels).argmax() + 1}: the label is NaN")
        return Assignments(
            labels.ravel() if labels.dtype.kind in "biufU" else labels.ravel().astype(str), ids
        )
    if reading.suffix in PARQUET_SUFFIXES:
        return _from_table(reading, parquet_table(reading), option)
    if reading.suffix in SPREADSHEET_SUFFIXES:
        return _from_grid(reading, sheet_grid(reading), option)
    text = read_limited_text(reading.path)
    if reading.suffix in JSON_SUFFIXES or _JSON_START.match(text):
        return _from_json(reading, list(json_values(reading, text)), option)
    grid = text_grid(reading, text, "\t;,|")
    if grid.width == 1:
        # Spaces may part ids from labels, or a line of numbers. Otherwise they are inside the labels.
        spaced = text_grid(reading, text, " ")
        rows = [row.cells for row in spaced.sample]
        pairs = len({cells[0] for cells in rows if len(cells) == 2}) == len(rows)
        grid = spaced if (pairs if len(rows) > 1 else all(map(is_number, rows[0]))) else grid
    return _from_grid(reading, grid, option)


def _from_json(reading: Reading, values: list[tuple[int, Any]], option: str) -> Assignments:
    value = values[0][1] if len(values) == 1 else [each for _, each in values]
    if isinstance(value, dict) and isinstance(value.get("clusters"), list):
        value = [each.get("members") if isinstance(each, dict) else each for each in value["clusters"]]
    pairs = list(
        value.items() if isinstance(value, dict) else enumerate(value if isinstance(value, list) else [value])
    )
    columnar = isinstance(value, dict) and ("data" in value or any(map(is_id_name, value)))
    if any(isinstance(each, dict) or (columnar and isinstance(each, list)) for _, each in pairs):
        return _from_table(reading, json_table(reading, iter(values)), option)
    if grouped := all(isinstance(members, list) for _, members in pairs):
        pairs = [(id, label) for label, members in pairs for id in members]
    for id, label in pairs:
        if not (_is_scalar(id) and _is_scalar(label)):
            raise reading.error(f"expected an id and a label, but met {id!r:.40} and {label!r:.40}")
    named = grouped or isinstance(value, dict)
    return Assignments([label for _, label in pairs], [str(id) for id, _ in pairs] if named else None)


def _is_scalar(cell: object) -> bool:
    return isinstance(cell, str | int | float | np.generic) and cell == cell and cell != ""


def _from_grid(reading: Reading, grid: Grid, option: str) -> Assignments:
    if len(grid.sample) == 1 and grid.width > 2:
        return Assignments([cell.strip() for cell in grid.sample[0].cells])
    table, first_row_is_wordy = label_table(reading, grid)
    labels, ids, _ = _from_table(reading, table, option)
    counts = Counter(labels)
    lone_first = next(iter(counts.values()), 0) == 1 and 2 * len(counts) <= len(labels) + 1
    return Assignments(labels, ids, first_row_is_wordy and lone_first)


def _from_table(reading: Reading, table: Table, option: str) -> Assignments:
    columns = _columns(reading, table.names, option)
    found: list[list[Any]] = [[] for _ in columns]
    for batch in table.batches:
        for at, cells, what in zip(columns, found, ("label", "id"), strict=False):
            for place, cell in zip(batch.places, batch.columns[at], strict=True):
                cells.append(normalize("NFC", cell.strip()) if isinstance(cell, str) else cell)
                if not _is_scalar(cells[-1]):
                    raise reading.error(f"{place}, {describe_column(table.names, at)}: the {what} is missing")
    if len(table.names) > 2:
        used = (
            f"the {what} is {describe_column(table.names, at)}"
            for what, at in zip(("label", "id"), columns, strict=False)
        )
        reading.notes.append(", and ".join(used))
    return Assignments(found[0], list(map(str, found[1])) if len(found) > 1 else None)


def _columns(reading: Reading, names: list[str], option: str) -> list[int]:
    """The label column, and the id column if there is one."""
    folded, everything = [name.casefold() for name in names], range(len(names))
    ids = sorted((at for at in everything if is_id_name(names[at])), key=lambda at: folded[at] != "id")
    if reading.id_column is not None:
        ids = [] if reading.id_column == "none" else [reading.find(reading.id_column, names)]
    labels = [reading.find(name, names) for name in reading.chosen] or [
        at for at in everything if folded[at] == "cluster"
    ]
    # In `class,group`, the classes are the items.
    labels = labels or [
        at for at in everything if folded[at] in LABEL_NAMES and (at or ids or folded[0] != "class")
    ]
    if len(names) <= 2 and len(labels) != 1:
        labels = [0 if len(names) == 1 or ids[:1] == [1] else 1]
    if len(labels) != 1:
        raise reading.error(
            f"there are {len(names)} columns, not two; choose the one of labels with {option}"
        )
    if reading.id_column == "none":
        return labels
    return labels + [at for at in (*ids, *everything) if at != labels[0]][:1]
