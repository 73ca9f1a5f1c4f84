"""Settings as TOML, each on one line."""

from collections.abc import Mapping
from typing import Any

import tomlkit


def dotted_line(settings: Mapping[str, Mapping[str, Any]]) -> str:
    """`preferred-spellings.API = "Api"`, for settings with one entry in one table."""
    ((table, entries),) = settings.items()
    return f"{table}.{pairs(entries)[0]}"


def pairs(table: Mapping[str, Any]) -> list[str]:
    """`key = value` for each entry, with tables inline."""
    return [f"{tomlkit.key(key).as_string()} = {_inline(value)}" for key, value in table.items()]


def _inline(value: str | Mapping[str, Any]) -> str:
    return tomlkit.string(value).as_string() if isinstance(value, str) else f"{{ {', '.join(pairs(value))} }}"
