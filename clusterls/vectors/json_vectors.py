"""Vectors from JSON Lines, or from a JSON array of the same records."""

import itertools
import json
from array import array
from collections.abc import Iterator
from typing import Any

import numpy as np

from clusterls.vectors.columns import Kind, Reading, Vectors, choose_columns
from clusterls.vectors.delimited import is_number
from clusterls.vectors.json_files import json_values
from clusterls.vectors.limits import read_limited_text
from clusterls_engine.vectors.points import first_non_finite


def read_json_vectors(reading: Reading) -> Vectors:
    records = _records(reading)
    first = next(records, None)
    if first is None:
        raise reading.error("the file is empty")
    names = list(first[1])
    kinds = [_kind_of(value) for value in first[1].values()]
    id_column, columns = choose_columns(reading, names, kinds)

    ids, places, values, width = [], [], array("d"), 0
    for place, record in itertools.chain([first], records):
        try:
            numbers = [record[names[column]] for column in columns]
            if id_column is not None:
                ids.append(str(record[names[id_column]]))
        except KeyError as error:
            raise reading.error(f"{place}: the field {error} is missing") from error
        if len(numbers) == 1 and isinstance(numbers[0], list):
            numbers = numbers[0]
        width = width or len(numbers)
        if len(numbers) != width or not width:
            column = min(len(numbers), width) + 1
            raise reading.error(f"{place}, column {column}: {len(numbers)} numbers, not {width or 'some'}")
        try:
            values.fromlist(numbers)
        except (TypeError, OverflowError) as error:
            column = next(
                (at for at, value in enumerate(numbers) if _kind_of(value) != "number" or value is None), 0
            )
            raise reading.error(
                f"{place}, column {column + 1}: {json.dumps(numbers[column])[:40]} is not a usable number"
            ) from error
        places.append(place)
    points = np.frombuffer(values).reshape(-1, width)
    if bad := first_non_finite(points):
        raise reading.error(f"{places[bad[0]]}, column {bad[1] + 1}: {points[bad]} is not a finite number")
    return Vectors(points, ids or None)


def _records(reading: Reading) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each record and where it is. A bare list of numbers becomes a record of one field."""
    for line, value in json_values(reading.path, read_limited_text(reading.path)):
        nested = isinstance(value, list) and bool(value) and isinstance(value[0], list | dict)
        for number, record in enumerate(value if nested else [value], 1):
            place = f"record {number}" if nested else f"line {line}"
            if not isinstance(record, list | dict):
                raise reading.error(f"{place}: expected a list of numbers or an object")
            yield place, record if isinstance(record, dict) else {"vector": record}


def _kind_of(value: object) -> Kind:
    if isinstance(value, list) and any(
        isinstance(each, int | float) or is_number(str(each)) for each in value
    ):
        return "list"
    return "number" if value is None or isinstance(value, int | float) else "text"
