"""One file's bytes to its declarations."""

import os
import re

from clusterls.errors import UserError
from clusterls.model import Declaration, FileSummary
from clusterls.scan.ignores import MARKER, ignored_rules
from clusterls.scan.languages import Language, language_of
from clusterls.scan.outline import outline_definitions
from clusterls.scan.screening import (
    MAX_FILE_BYTES,
    MAX_NAME_LENGTH,
    MAX_NESTING,
    is_indented_too_deeply,
    is_too_deep,
    reason_to_skip,
)
from clusterls.scan.syntax import Definition, definitions_in, parse
from clusterls.text import decode

_TOO_DEEP = FileSummary(skipped="nested too deeply")
_TOO_LARGE = FileSummary(skipped=f"larger than {MAX_FILE_BYTES >> 20} MiB")
_NAMESPACE_SEPARATOR = re.compile(r"\s*(?:::|\\|\.)\s*")


def scan_file(root: str, path: str, *, skip_generated: bool = True) -> FileSummary:
    try:
        with open(f"{root}/{path}", "rb", buffering=0) as file:
            if os.fstat(file.fileno()).st_size > MAX_FILE_BYTES:
                return _TOO_LARGE
            data = file.readall()
    except OSError as error:
        return FileSummary(skipped=f"unreadable: {error.strerror}")
    return scan_bytes(path, data, skip_generated=skip_generated)


def scan_bytes(path: str, data: bytes, *, skip_generated: bool = True) -> FileSummary:
    """Scan a file's content, in whichever encoding it was saved."""
    if len(data) > MAX_FILE_BYTES:
        return _TOO_LARGE
    try:
        source = decode(data, path).encode()
    except UserError:
        return FileSummary(skipped="binary")
    return scan_source(path, source, skip_generated=skip_generated)


def scan_source(
    path: str, source: bytes, *, skip_generated: bool = True, shortcut: bool = True
) -> FileSummary:
    """Scan UTF-8 `source`. Broken source gives what can be made out."""
    language = language_of(path)
    assert language, path
    if b"\0" in source[:8192]:
        return FileSummary(skipped="binary")
    if b"\r" in source:
        source = re.sub(rb"\r(?!\n)", b"\n", source)
    if reason := reason_to_skip(source, skip_generated=skip_generated):
        return FileSummary(skipped=reason)
    if language.name == "python" and is_indented_too_deeply(source):
        return _TOO_DEEP
    definitions = outline_definitions(source, language) if shortcut else None
    if definitions is None:
        if is_too_deep(source):
            return _TOO_DEEP
        definitions = definitions_in(parse(source, language), language)
    return _summarise(path, source, language, definitions)


def has_syntax_errors(path: str, source: bytes) -> bool:
    language = language_of(path)
    return language is None or is_too_deep(source) or parse(source, language).root_node.has_error


def module_name(path: str) -> str:
    """The dotted name of a file that is its own namespace."""
    stem = path.rpartition(".")[0].removesuffix(".d").removeprefix("src/")
    return f"/{stem}".removesuffix("/__init__")[1:].replace("/", ".")


def _summarise(path: str, source: bytes, language: Language, definitions: list[Definition]) -> FileSummary:
    declarations = []
    module = module_name(path) if language.module_from_path and definitions else ""
    scopes = [(len(source) + 1, f"{module}." if module else "", False)]
    lines = source.decode(errors="replace").split("\n") if definitions and MARKER.encode() in source else None
    row = counted = 0
    for definition in definitions:
        name, start = definition.name, definition.name_start
        while start >= scopes[-1][0]:
            scopes.pop()
        if len(scopes) > MAX_NESTING:
            return _TOO_DEEP
        if len(name) > MAX_NAME_LENGTH:
            return FileSummary(skipped=f"a name is longer than {MAX_NAME_LENGTH:,} characters")
        _, prefix, nested = scopes[-1]
        role, _, kind = definition.role.partition(".")
        if not kind:
            name = _NAMESPACE_SEPARATOR.sub(".", name)
            scopes.append((definition.end, f"{prefix}{name}.", nested or role == "function"))
            continue
        scopes.append((definition.end, f"{prefix}{name}.", True))
        row += source.count(b"\n", counted, start)
        counted = start
        before = source[source.rfind(b"\n", 0, start) + 1 : start].decode(errors="replace")
        modifiers = before.rsplit(None, 6)[-6:]
        declarations.append(
            Declaration(
                path,
                row + 1,
                len(before) + 1,
                name,
                prefix + name,
                kind,
                tuple(definition.bases),
                language.name,
                nested,
                "abstract" in modifiers,
                "partial" in modifiers,
                ignored_rules(lines, row) if lines else (),
            )
        )
    return FileSummary(tuple(declarations))
