"""Settings, from `clusterls.toml` or `[tool.clusterls]` in `pyproject.toml`."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import msgspec

from clusterls.errors import UserError
from clusterls.text import read_text

CONFIG_NAMES = ("clusterls.toml", "pyproject.toml")
Level = Literal["warning", "info", "hint", "off"]
FailOn = Literal["warning", "info", "never"]
Text = Annotated[str, msgspec.Meta(min_length=1)]

# Settings lie below the scanner, so they repeat its names. A test keeps the two alike.
KINDS = (
    *("alias", "class", "component", "enum", "interface", "module"),
    *("object", "record", "struct", "trait", "type", "union"),
)
LANGUAGE_NAMES = (
    *("cpp", "csharp", "go", "java", "javascript", "kotlin"),
    *("php", "python", "ruby", "rust", "scala", "swift", "typescript"),
)


class When(msgspec.Struct, frozen=True, omit_defaults=True):
    """Which classes a convention is about. All that is given must hold."""

    base: Text | None = None
    annotation: Text | None = None
    folder: Text | None = None
    file: Text | None = None
    kind: str | None = None
    language: str | None = None

    @property
    def has_header(self) -> bool:
        return bool(self.base or self.annotation)

    @property
    def has_place(self) -> bool:
        return bool(self.folder or self.file)


class DeclaredConvention(msgspec.Struct, frozen=True, omit_defaults=True):
    when: When
    prefix: str | None = None
    suffix: str | None = None


class PreferredLabel(msgspec.Struct, frozen=True, omit_defaults=True):
    use: str
    """A pattern, `*Error` or `Base*`."""
    when: When = When()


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
    preferred_labels: dict[str, str | PreferredLabel] = {}
    conventions: tuple[DeclaredConvention, ...] = ()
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
        is_repeat = "preferred-" in str(error) and isinstance(error, tomllib.TOMLDecodeError)
        advice = "; that table is set twice, so put all its entries in one place" if is_repeat else ""
        raise UserError(f"{path}: {error}{advice}") from None


def settings_table(document: Any, path: Path) -> Any:
    """Where a parsed config file keeps the settings. `clusterls.toml` may use pyproject's heading too."""
    tool = document.get("tool")
    if path.name == "pyproject.toml" or (isinstance(tool, dict) and len(document) == 1):
        return tool.get("clusterls", {}) if isinstance(tool, dict) else {}
    return document


def is_under_tool(folder: Path) -> bool:
    """Whether the project keeps its settings, which must be valid, under `[tool.clusterls]`."""
    import tomllib

    path = config_file(folder)
    return path is not None and "tool" in tomllib.loads(read_text(path))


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
    _check_tables(table)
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
    for number, convention in enumerate(settings.conventions, 1):
        with _within(f"convention {number}"):
            _check_convention(convention)
    for pattern, preferred in settings.preferred_labels.items():
        with _within(f'`preferred-labels."{pattern}"`'):
            _check_preference(pattern, settings.preferred_labels)
            _check_when(When() if isinstance(preferred, str) else preferred.when)
    return settings


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise UserError(f"{place}: {error}") from None


def _check_tables(table: dict[str, Any]) -> None:
    """Name the stray keys inside tables. A line added at the end of a file falls into its last table."""
    for name, inner in table.items():
        for entry in inner if isinstance(inner, list) else [inner]:
            for key in entry if isinstance(entry, dict) else ():
                if key in Settings.__struct_encode_fields__ and (name == "conventions" or "-" in key):
                    raise UserError(f"`{key}` is inside the table `{name}`; move it above that heading")
    conventions, labels = table.get("conventions", []), table.get("preferred-labels")
    if not isinstance(conventions, list):
        raise UserError("`conventions` is a list: head each one with [[conventions]], in double brackets")
    for number, entry in enumerate(conventions, 1):
        with _within(f"convention {number}"):
            _check_keys(entry, DeclaredConvention)
    for pattern, entry in labels.items() if isinstance(labels, dict) else ():
        with _within(f'`preferred-labels."{pattern}"`'):
            _check_keys(entry, PreferredLabel)


def _check_keys(entry: object, shape: type[msgspec.Struct]) -> None:
    for key, value in entry.items() if isinstance(entry, dict) else ():
        if shape is not When and key in When.__struct_fields__:
            raise UserError(f"`{key}` belongs inside `when = {{ {key} = ... }}`")
        require_known(key, shape.__struct_fields__, "key")
        if key == "when":
            _check_keys(value, When)


def _check_convention(convention: DeclaredConvention) -> None:
    if convention.prefix is None and convention.suffix is None:
        raise UserError("it needs a `prefix` or a `suffix`")
    if convention.when == When():
        raise UserError(f"`when` needs one of {', '.join(When.__struct_fields__)}")
    if convention.prefix is not None and not _is_label(convention.prefix, convention.prefix):
        raise UserError(f"a class name cannot start with `{convention.prefix}`")
    if convention.suffix is not None and not _is_label(convention.suffix, f"A{convention.suffix}"):
        raise UserError(f"a class name cannot end in `{convention.suffix}`")
    _check_when(convention.when)


def _is_label(label: str, example: str) -> bool:
    return example.isidentifier() and any(map(str.isalpha, label))


def _check_preference(pattern: str, preferences: dict[str, str | PreferredLabel]) -> None:
    preferred = preferences[pattern]
    use = preferred if isinstance(preferred, str) else preferred.use
    for each in (pattern, use):
        if each.startswith("*") == each.endswith("*") or not _is_label(each, each.replace("*", "A", 1)):
            raise UserError(f"`{each}` is not a label with one `*`, such as `*Error` or `Base*`")
    back = preferences.get(use)
    if back == pattern or back == (isinstance(preferred, str) or PreferredLabel(pattern, preferred.when)):
        raise UserError(f"it asks for `{use}`, which is itself to be replaced by `{pattern}`")


def _check_when(when: When) -> None:
    if when.kind is not None:
        require_known(when.kind, KINDS, "kind")
    if when.language is not None:
        require_known(when.language, LANGUAGE_NAMES, "language")
    if when.file and ("/" in when.file or "\\" in when.file):
        raise UserError(
            "`file` is a file's name, such as `forms.py` or `*.service.ts`; use `folder` for the rest"
        )
    if when.folder and "*" in when.folder:
        raise UserError("`folder` takes no `*`: it already matches at any depth, and covers subfolders")
