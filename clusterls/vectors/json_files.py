"""The values in a JSON or JSON Lines file."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from clusterls.errors import UserError

JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")

_VISIBLE = re.compile(r"\S")


def json_values(path: Path, text: str) -> Iterator[tuple[int, Any]]:
    """Each top-level value with the line that it starts on."""
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats)
    line, start, end = 1, 0, 0
    while found := _VISIBLE.search(text, end):
        line += text.count("\n", start, found.start())
        start = found.start()
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise UserError(
                f"{path}: line {error.lineno}, column {error.colno}: not JSON: {error.msg}"
            ) from error
        except (RecursionError, ValueError) as error:
            raise UserError(f"{path}: line {line}: {error}") from error
        yield line, value


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise ValueError(f"the key {key!r} is repeated")
        fields[key] = value
    return fields
