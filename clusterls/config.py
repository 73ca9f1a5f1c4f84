"""Settings, from `clusterls.toml` or `[tool.clusterls]` in `pyproject.toml`."""

import re
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import msgspec

from clusterls.errors import UserError
from clusterls.text import read_text

CONFIG_NAMES = ("clusterls.toml", "pyproject.toml")
Level = Literal["warning", "info", "hint", "off"]
FailOn = Literal["warning", "info", "never"]


class Settings(msgspec.Struct, frozen=True, rename="kebab"):
    exclude: tuple[str, ...] = ()
    default_excludes: bool = True
    select: tuple[str, ...] | None = None
    ignore: tuple[str, ...] = ()
    severity: dict[str, Level] = {}
    per_path_ignores: dict[str, tuple[str, ...]] = {}
    allow_names: tuple[str, ...] = ()
    allow_words: tuple[str, ...] = ()
    preferred_spellings: dict[str, str] = {}
    fail_on: FailOn = "warning"
    hints: bool = True
    threshold: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.35
    typical_words: tuple[str, ...] | None = None


def config_file(folder: Path) -> Path | None:
    """The file in `folder` that holds clusterls settings, even half-typed ones."""
    own, shared = (folder / name for name in CONFIG_NAMES)
    if own.is_file():
        return own
    # NULs go, so that UTF-16 is seen too, without decoding every project's pyproject.toml.
    content = shared.read_bytes().replace(b"\0", b"") if shared.is_file() else b""
    table = rb"""(?m)^\W*tool\W+clusterls(?![\w-])|^\[tool\][^[]*^clusterls\b"""
    return shared if b"clusterls" in content and re.search(table, re.sub(rb"#.*", b"", content)) else None


def load_settings(folder: Path, rule_names: Collection[str]) -> Settings:
    path = config_file(folder)
    if path is None:
        return Settings()
    import tomllib

    try:
        document = tomllib.loads(read_text(path))
        return _validate(settings_table(document, path), rule_names)
    except (tomllib.TOMLDecodeError, UserError) as error:
        raise UserError(f"{path}: {error}") from None


def settings_table(document: Any, path: Path) -> Any:
    """Where a parsed config file keeps the settings. `clusterls.toml` may use pyproject's heading too."""
    tool = document.get("tool")
    if path.name == "pyproject.toml" or (isinstance(tool, dict) and len(document) == 1):
        return tool.get("clusterls", {}) if isinstance(tool, dict) else {}
    return document


def require_known(value: object, valid: Collection[str], what: str) -> None:
    if not isinstance(value, str) or value not in valid:
        from difflib import get_close_matches

        nearest = get_close_matches(str(value).lower(), valid, n=1, cutoff=0.5)
        advice = f"did you mean `{nearest[0]}`?" if nearest else f"expected one of {', '.join(valid)}"
        raise UserError(f"unknown {what} `{value}`; {advice}")


def path_matcher(patterns: Iterable[str]) -> Callable[[str], bool]:
    """Match project paths against patterns in .gitignore syntax."""
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines(patterns).match_file
    except ValueError as error:
        raise UserError(f"bad value for `exclude` or `per-path-ignores`: {error}") from None


def _validate(table: Any, rule_names: Collection[str]) -> Settings:
    if not isinstance(table, dict):
        raise UserError("`tool.clusterls` must be a table")
    for key in table:
        require_known(key, Settings.__struct_encode_fields__, "setting")
    require_known(table.get("fail-on", "warning"), get_args(FailOn), "`fail-on` value")
    for level in table["severity"].values() if isinstance(table.get("severity"), dict) else ():
        require_known(level, get_args(Level), "severity")
    try:
        settings = msgspec.convert(table, Settings)
    except msgspec.ValidationError as error:
        problem, _, place = str(error).partition(" - at `$.")
        raise UserError(f"bad value for `{place}: {problem[0].lower()}{problem[1:]}") from None
    per_path = [rule for rules in settings.per_path_ignores.values() for rule in rules if rule != "*"]
    for rule in (*(settings.select or ()), *settings.ignore, *settings.severity, *per_path):
        require_known(rule, rule_names, "rule")
    for word in (*settings.preferred_spellings, *settings.preferred_spellings.values()):
        if not word.isalnum() or not word.isidentifier():
            raise UserError(f"bad value for `preferred-spellings`: `{word}` cannot be part of a class name")
    return settings
