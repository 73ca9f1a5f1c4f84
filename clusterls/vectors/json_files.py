"""JSON and JSON Lines, as tables."""

import itertools
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from clusterls.vectors.table import Reading, Row, Table, table_of

JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_VISIBLE = re.compile(r"\S")


def json_values(reading: Reading, text: str) -> Iterator[tuple[int, Any]]:
    """Each top-level value with the line that it starts on."""
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats)
    line, start, end = 1, 0, 0
    while found := _VISIBLE.search(text, end):
        line += text.count("\n", start, found.start())
        start = found.start()
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise reading.error(
                f"line {error.lineno}, column {error.colno}: not JSON: {error.msg}"
            ) from error
        except (RecursionError, ValueError) as error:
            raise reading.error(f"line {line}: {error}") from error
        yield line, value


def json_table(reading: Reading, values: Iterator[tuple[int, Any]]) -> Table:
    """One record a line, or one document that holds all of them."""
    head = list(itertools.islice(values, 2))
    records: Iterator[tuple[str, Any]] = (
        (f"line {line}" if record is value else f"line {line}, record {number}", record)
        for line, value in itertools.chain(head, values)
        for number, record in enumerate(_records(reading, value, alone=len(head) == 1), 1)
    )
    if (first := next(records, None)) is None:
        raise reading.error("the file is empty")
    names = list(_fields(first[1]))
    rows = (
        Row(place, list(map(_fields(record).get, names)))
        for place, record in itertools.chain([first], records)
    )
    return table_of(reading, list(map(str, names)), rows)


def _fields(record: Any) -> dict[Any, Any]:
    return record if isinstance(record, dict) else {"vector": record}


def _holds(value: Any, kind: Any) -> bool:
    """Whether `value` is a list or an object, and starts with one of this kind."""
    members = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return any(isinstance(member, kind) for member in itertools.islice(members, 1))


def _records(reading: Reading, value: Any, *, alone: bool) -> Iterable[Any]:
    if not isinstance(value, dict):
        return value if _holds(value, list | dict) else [value]
    data = value.get("data", value.get("embeddings"))
    if isinstance(data, dict) and _holds(data.get("float"), list):  # Cohere's response.
        data = data["float"]
        value = value | {"embeddings": data}
    if isinstance(data, list) and _holds(data, dict):  # An API's response, or pandas' orient="table".
        return data
    if not alone:
        return [value]
    if isinstance(data, list) and _holds(data, list):
        if isinstance(value.get("columns"), list):  # pandas' orient="split".
            index = value.get("index", range(len(data)))
            if len(index) != len(data) or any(len(row) != len(value["columns"]) for row in data):
                raise reading.error("the rows of 'data' do not match 'index' and 'columns'")
            return (
                {"": id} | dict(zip(value["columns"], row, strict=True))
                for id, row in zip(index, data, strict=True)
            )
        return _transposed(
            {key: each for key, each in value.items() if isinstance(each, list) and len(each) == len(data)}
        )
    if not value or not all(isinstance(each, list | dict) for each in value.values()):
        return [value]
    if _keys_name_columns(reading, value):
        return _transposed(value)
    return ({"": key} | _fields(each) for key, each in value.items())


def _keys_name_columns(reading: Reading, value: dict[str, Any]) -> bool:
    """For `{"a": [1, 2], "b": [3, 4]}`, whose keys may as well be ids."""
    first = next(iter(value.values()))
    if reading.header != "auto":
        return reading.header == "yes"
    if isinstance(first, dict):
        return len(first) > len(value)
    if any(_holds(each, str | list) for each in value.values()):
        return True
    if len(value) <= 20 and len(first) > 10 * len(value):
        raise reading.error("pass --header yes if the keys name columns, or --header no if they are ids")
    return False


def _transposed(columns: dict[str, Any]) -> Iterable[dict[str, Any]]:
    records: dict[object, dict[str, Any]] = {}
    for name, column in columns.items():
        for id, cell in column.items() if isinstance(column, dict) else enumerate(column):
            records.setdefault(id, {"": id})[name] = cell
    return records.values()


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(fields := dict(pairs)) < len(pairs):
        raise ValueError(f"the key {Counter(key for key, _ in pairs).most_common(1)[0][0]!r} is repeated")
    return fields
