"""Which column of a table holds the ids, and which hold the vector."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from clusterls.errors import UserError
from clusterls_engine.vectors.points import Array

Kind = Literal["number", "text", "list"]

ID_NAMES = frozenset(
    {"id", "ids", "name", "names", "key", "item", "index", "row", "unnamed: 0", "__index_level_0__"}
)
LABEL_NAMES = frozenset(
    {"cluster", "clusters", "label", "labels", "class", "target", "gold", "category", "group"}
)


class Vectors(NamedTuple):
    points: Array
    ids: list[str] | None = None


@dataclass
class Reading:
    """One file, the user's choices about it, and the guesses that the user should hear of."""

    path: Path
    id_column: str | None = None
    """A name, a number from 1, or "none"."""
    vector_column: str | None = None
    ignored: list[str] = field(default_factory=list)
    header: str = "auto"
    notes: list[str] = field(default_factory=list)

    def error(self, message: str) -> UserError:
        return UserError(f"{self.path}: {message}")

    def find(self, wanted: str, names: list[str]) -> int:
        folded = [name.strip().casefold() for name in names]
        if wanted in names:
            return names.index(wanted)
        if wanted.casefold() in folded:
            return folded.index(wanted.casefold())
        if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
            return int(wanted) - 1
        known = ", ".join(repr(name) for name in names[:20] if name)
        raise self.error(f"there is no column or array {wanted!r}; there are {known or len(names)}")


def is_id_name(name: str) -> bool:
    folded = name.strip().casefold()
    return folded in ID_NAMES or folded.endswith(("_id", " id")) or name.strip().endswith("Id")


def describe_column(names: list[str], column: int) -> str:
    return f"column {column + 1}" + (f" ({names[column].strip()!r})" if names[column].strip() else "")


def choose_columns(reading: Reading, names: list[str], kinds: list[Kind]) -> tuple[int | None, list[int]]:
    """The id column, if any, and the vector: one column of lists, or every column of numbers."""
    ignored = {reading.find(name, names) for name in reading.ignored}
    columns = [column for column in range(len(names)) if column not in ignored]
    lists = [column for column in columns if kinds[column] == "list"]
    labels = {column for column in columns if names[column].strip().casefold() in LABEL_NAMES}
    texts = [column for column in columns if kinds[column] == "text"]

    id_column = None
    if reading.id_column is None:
        named = [column for column in columns if is_id_name(names[column]) and column not in lists]
        unnamed_index = [0] if 0 in columns and not names[0].strip() and any(names) else []
        named.sort(key=lambda column: names[column].strip().casefold() != "id")
        id_column = next(iter(named + [text for text in texts if text not in labels] + unnamed_index), None)
        texts += named + unnamed_index
    elif reading.id_column != "none":
        id_column = reading.find(reading.id_column, names)

    if reading.vector_column is not None:
        return id_column, [reading.find(reading.vector_column, names)]
    if len(lists) > 1:
        choices = " or ".join(repr(names[column]) for column in lists)
        raise reading.error(f"several columns hold lists; choose {choices} with --vectors")
    if lists:
        return id_column, lists
    left_out = {*texts, *labels} - {id_column}
    values = [column for column in columns if column != id_column and column not in left_out]
    if not values:
        raise reading.error("no column holds numbers")
    if left_out:
        listed = ", ".join(describe_column(names, column) for column in sorted(left_out)[:10])
        reading.notes.append(f"left out, as text, ids or labels: {listed}")
    return id_column, values
