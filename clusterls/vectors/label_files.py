"""Reading a clustering: what `hilbert` and `clusters` write, two-column tables and plain label vectors."""

import itertools
import re
import unicodedata
from collections import Counter
from collections.abc import Hashable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from clusterls.errors import UserError
from clusterls.vectors.arrays import ID_ARRAYS, choose_array, list_npz, read_ids, read_npy, read_npz
from clusterls.vectors.columns import LABEL_NAMES, is_id_name
from clusterls.vectors.delimited import MISSING, Row, Table, is_number, is_title, read_table
from clusterls.vectors.json_files import JSON_SUFFIXES, json_values
from clusterls.vectors.limits import read_limited_text
from clusterls_engine.vectors.points import Array

_JSON_START = re.compile(r"\s*[\[{]\s*[\[{\"\d-]")
_NAMED_IN_ERRORS = 5


class Assignments(NamedTuple):
    labels: list[Hashable] | Array
    ids: list[str] | None = None
    """None for a plain vector, whose ids are its row numbers from 0."""


def read_assignments(path: Path) -> Assignments:
    labels, ids = assignments = _read_format(path)
    if not len(labels):
        raise UserError(f"{path}: there are no labels")
    if ids and len(set(ids)) < len(ids):
        repeated = [id for id, count in Counter(ids).items() if count > 1]
        named = ", ".join(map(repr, repeated[:_NAMED_IN_ERRORS]))
        raise UserError(f"{path}: each id must stand once; repeated ({len(repeated):,}): {named}")
    return assignments


def doubts_about(assignments: Assignments) -> list[str]:
    """Labels that may be slips of the hand. They are still compared as written."""
    if not isinstance(assignments.labels, list):
        return []
    doubts = []
    spelt: dict[str, str] = {}
    for label in dict.fromkeys(assignments.labels):
        if isinstance(label, str) and not label.isdecimal():
            plain = unicodedata.normalize("NFKC", label).casefold().rstrip(".")
            if spelt.setdefault(plain, label) != label:
                doubts.append(f"{spelt[plain]!a} and {label!a} count as two clusters")
            elif plain in MISSING:
                doubts.append(f"{label!a} counts as a cluster, not as a missing label")
    return doubts[:_NAMED_IN_ERRORS]


def _read_format(path: Path) -> Assignments:
    suffix = path.suffix.lower()
    if suffix == ".npy":
        return Assignments(_as_vector(path, read_npy(path)))
    if suffix == ".npz":
        headers = list_npz(path)
        vectors = [
            name for name, header in headers.items() if len(header.shape) == 1 and name not in ID_ARRAYS
        ]
        chosen = choose_array(path, vectors, (*LABEL_NAMES, "y"), "labels", "name it 'labels'")
        labels = _as_vector(path, read_npz(path, chosen))
        return Assignments(
            labels, next((read_ids(path, name, len(labels)) for name in ID_ARRAYS if name in headers), None)
        )
    text = read_limited_text(path)
    if suffix in JSON_SUFFIXES or _JSON_START.match(text):
        values = [value for _, value in json_values(path, text)]
        return _from_json(path, values[0] if len(values) == 1 else values)
    return _from_table(path, text)


def _as_vector(path: Path, labels: Array) -> Array:
    if labels.ndim == 0 or labels.shape[1:] not in ((), (1,)):
        raise UserError(f"{path}: expected one label a row, but the shape is {labels.shape}")
    if labels.dtype.kind == "f" and np.isnan(labels).any():
        raise UserError(f"{path}: row {np.isnan(labels).argmax() + 1}: the label is NaN")
    return labels.ravel().astype(str) if labels.dtype.kind not in "biufU" else labels.ravel()


def _from_json(path: Path, value: Any) -> Assignments:
    try:
        if isinstance(value, dict) and isinstance(value.get("clusters"), list):
            value = [
                cluster["members"] if isinstance(cluster, dict) else cluster for cluster in value["clusters"]
            ]
        if isinstance(value, dict) and not any(isinstance(each, list) for each in value.values()):
            pairs = list(value.items())
        elif isinstance(value, dict) or all(isinstance(each, list) for each in value):
            clusters = value.items() if isinstance(value, dict) else enumerate(value)
            pairs = [(id, label) for label, members in clusters for id in _as_list(members)]
        elif all(isinstance(each, dict) for each in value):
            names = list(value[0])
            id_column, label_column = _columns(path, names)
            pairs = [(record[names[id_column]], record[names[label_column]]) for record in value]
        else:
            return Assignments([_scalar(label) for label in _as_list(value)])
        return Assignments([_scalar(label) for _, label in pairs], [str(_scalar(id)) for id, _ in pairs])
    except (TypeError, KeyError) as error:
        raise UserError(
            f"{path}: expected the JSON of `clusterls clusters`, a list of labels, clusters or records, "
            f"or an object from id to label, but met {str(error)[:60]}"
        ) from error


def _as_list(value: object) -> list[Any]:
    if not isinstance(value, list):
        raise TypeError(repr(value))
    return value


def _scalar(value: object) -> Hashable:
    if not isinstance(value, str | int | float) or value != value:
        raise TypeError(repr(value))
    return value


def _from_table(path: Path, text: str) -> Assignments:
    table = read_table(path, text, "\t;,|")
    if table.width == 1 and _is_spaced(spaced := read_table(path, text, " ")):
        table = spaced
    if len(table.sample) == 1 and table.width > 2:
        return Assignments([cell.strip() for cell in table.sample[0].cells])
    sample, start = table.sample, _header_row(table)
    names = [""] * table.width if start is None else sample[start].cells
    id_column, label_column = (None, 0) if len(names) == 1 else _columns(path, names)

    ids: list[str] = []
    labels: list[Any] = []
    for line, cells in itertools.chain(sample[0 if start is None else start + 1 :], table.rest):
        if len(cells) > len(names):
            raise UserError(f"{path}: line {line}: the row has {len(cells)} cells, not {len(names)}")
        for column, found, what in ((label_column, labels, "label"), (id_column, ids, "id")):
            if column is not None:
                if column >= len(cells) or not (cell := cells[column].strip()):
                    raise UserError(f"{path}: line {line}, column {column + 1}: the {what} is missing")
                found.append(cell)
    return Assignments(labels, None if id_column is None else ids)


def _is_spaced(table: Table) -> bool:
    """Whether spaces part ids from labels, or a line of numbers; otherwise they are inside the labels."""
    if len(table.sample) == 1:
        return all(map(is_number, table.sample[0].cells))
    firsts = {row.cells[0] for row in table.sample}
    return len(firsts) == len(table.sample) and all(len(row.cells) == 2 for row in table.sample)


def _header_row(table: Table) -> int | None:
    """Only a header shows that a short row above it is a title, and not an id that lacks its label."""
    sample = table.sample
    titles = sum(1 for _ in itertools.takewhile(lambda row: is_title(row, table.width), sample))
    for at, row in enumerate(sample[: titles + 2]):
        folded = {cell.strip().casefold() for cell in row.cells}
        # A header that is beyond doubt may also stand under a full row that groups its columns.
        if ("id" in folded and folded & LABEL_NAMES) or (
            at <= titles and _is_header(sample[at:], table.width)
        ):
            return at
    return None


def _is_header(rows: list[Row], width: int) -> bool:
    first = [cell.strip() for cell in rows[0].cells]
    if len(first) < width:
        return False
    for column, name in enumerate(first):
        below = [row.cells[column].strip() for row in rows[1:] if column < len(row.cells)]
        if name in below or is_number(name):
            continue
        if (
            name.casefold() in LABEL_NAMES
            or name.casefold() in ("id", "name", "")
            or (below and all(map(is_number, below)))
        ):
            return True
    return False


def _columns(path: Path, names: list[str]) -> tuple[int, int]:
    """The id column and the label column."""
    folded = [name.strip().casefold() for name in names]
    labels = sorted(
        (at for at, name in enumerate(folded) if name in LABEL_NAMES), key=lambda at: folded[at] != "cluster"
    )
    ids = sorted(
        (at for at, name in enumerate(names) if is_id_name(name) and at not in labels),
        key=lambda at: folded[at] != "id",
    )
    if len(names) == 2:
        return (
            (1, 0)
            if (labels == [0] and ids == [1]) or ids == [1, 0] or (labels == [0] and folded[0] != "class")
            else (0, 1)
        )
    if not labels or len(names) < 2:
        raise UserError(
            f"{path}: expected two columns, id and cluster, or a header that names them; found {len(names)}"
        )
    return (ids or [at for at in range(len(names)) if at != labels[0]])[0], labels[0]
