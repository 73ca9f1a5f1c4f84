"""A file's definitions to its declarations: qualified names, positions and modifiers."""

import re
from collections.abc import Iterator

from msgspec import structs

from clusterls.model import STUB_ENDINGS, Declaration, FileSummary
from clusterls.scan.definitions import Outline
from clusterls.scan.ignores import MARKER, ignored_rules
from clusterls.scan.languages import Language, language_of
from clusterls.scan.modifiers import modifiers_and_annotations
from clusterls.scan.react import is_component_name
from clusterls.scan.screening import MAX_NAME_LENGTH, MAX_NESTING, TOO_DEEP

_NOTHING = FileSummary()
_NAME_TOO_LONG = FileSummary(skipped=f"a name is longer than {MAX_NAME_LENGTH:,} characters")
_SEPARATOR = r"::|[\\.]"
_PART_MODIFIERS = frozenset([b"partial", b"expect", b"actual"])
_MARKER = MARKER.encode()


def summarise(path: str, source: bytes, language: Language, outline: Outline) -> FileSummary:
    if not outline.definitions:
        return _NOTHING
    declarations: list[Declaration] = []
    ignores: tuple[str, ...] = ()
    added_bases: dict[str, dict[str, None]] = {}
    module = module_name(path) if language.module else ""
    # Each open scope's end, the prefix that it gives to names, and whether types in it count as nested.
    scopes = [(len(source) + 1, f"{module}." if module else "", False)]
    lines = source.decode(errors="replace").split("\n") if source.find(_MARKER) >= 0 else None
    is_stub = path.endswith(STUB_ENDINGS)
    # `row` and `column` are those of the offset `counted`, so that no text is counted twice.
    row = column = counted = foreign_end = 0
    for definition in outline.definitions:
        name, start = definition.name, definition.name_start
        role, _, kind = definition.role.partition(".")
        if role == "foreign":
            foreign_end = max(foreign_end, definition.end)
            continue
        if kind == "component" and not is_component_name(name):
            continue
        while start >= scopes[-1][0] or (role == "package" and len(scopes) > 1):
            scopes.pop()
        _, prefix, nested = scopes[-1]
        if len(scopes) > MAX_NESTING:
            return TOO_DEEP
        if len(name) > MAX_NAME_LENGTH or len(prefix) > MAX_NAME_LENGTH:
            return _NAME_TOO_LONG
        if not (name if kind else name.replace(".", "")).isidentifier():
            # Neither a specialisation of a template nor a sentence in backticks is a new name.
            if kind and (name.endswith(">") or (name.startswith("`") and " " in name)):
                role, kind = "scope", ""
            *owners, last = _parts(name)
            start += len(name[: name.rfind(last)].encode())
            prefix = "" if name.startswith("::") else prefix
            name, prefix = last, prefix + "".join([f"{owner}." for owner in owners if owner])
        qualified_name = prefix + name
        if role != "implementation" and kind != "component":
            holds_members = role in ("definition", "scope", "extension") and kind != "module"
            scopes.append((definition.end, f"{qualified_name}.", nested or holds_members))
        if not kind or not name:
            if definition.bases and role != "scope":
                added_bases.setdefault(qualified_name, {}).update(dict.fromkeys(definition.bases))
            continue
        modifiers, annotations = modifiers_and_annotations(outline.code, counted, start, language)
        if (line_break := source.rfind(b"\n", counted, start)) >= 0:
            row += source.count(b"\n", counted, start)
            column, counted = 0, line_break + 1
        if lines and (previous_line := declarations[-1].line if declarations else 0) <= row:
            ignores = ignored_rules(lines, row, previous_line)
        column += len(source[counted:start].decode("utf-8", "replace"))
        counted = start
        declarations.append(
            Declaration(
                path,
                row + 1,
                column + 1,
                name,
                qualified_name,
                kind,
                tuple(definition.bases),
                language.name,
                nested,
                b"abstract" in modifiers,
                is_stub or kind in language.open_kinds or not _PART_MODIFIERS.isdisjoint(modifiers),
                ignores,
                _arity(source, start + len(name.encode())) if b"partial" in modifiers else 0,
                annotations,
                start < foreign_end,
            )
        )
    if added_bases or (language.companion_kind and len(declarations) > 1):
        return FileSummary(tuple(_combined(declarations, added_bases, language.companion_kind)))
    return FileSummary(tuple(declarations))


def module_name(path: str) -> str:
    """The dotted name of the namespace that a file's path gives it."""
    language = language_of(path)
    assert language, path
    *folders, file = path.removeprefix("src/").split("/")
    parts = [folder for folder in folders if folder not in language.unnamed]
    if language.module != "folder" and file not in language.unnamed:
        parts.append(file.rpartition(".")[0].removesuffix(".d"))
    return ".".join(parts)


def _parts(name: str) -> list[str]:
    """`Outer<T>::Inner` and `` a.`b` `` as plain names."""
    parts = name.replace("::", "\\").split("\\")
    if "".join(parts).isidentifier():
        return parts
    name = name.replace("`", "")
    for _ in range(MAX_NESTING):
        name, count = re.subn(r"<[^<>]*+>", "", name)
        if not count:
            break
    return [part.strip().removeprefix("@").removeprefix("r#") for part in re.split(_SEPARATOR, name)]


def _arity(source: bytes, name_end: int) -> int:
    parameters = re.compile(rb"\s*<[^<>]{0,500}").match(source, name_end)
    return parameters[0].count(b",") + 1 if parameters else 0


def _combined(
    declarations: list[Declaration], added_bases: dict[str, dict[str, None]], companion_kind: str
) -> Iterator[Declaration]:
    """Leave out companions, and add the bases that the file states apart from a type's declaration."""
    accompanied = {found.qualified_name for found in declarations if found.kind != companion_kind}
    for found in declarations:
        if added := added_bases.get(found.qualified_name):
            yield structs.replace(found, bases=tuple(dict.fromkeys([*found.bases, *added])))
        elif found.kind != companion_kind or found.qualified_name not in accompanied:
            yield found
