"""One file's bytes to its declarations."""

import os
import re

from clusterls.errors import UserError
from clusterls.model import FileSummary
from clusterls.scan.declarations import module_name as module_name
from clusterls.scan.declarations import summarise
from clusterls.scan.holding_tests import with_tests_marked
from clusterls.scan.languages import Language, language_of
from clusterls.scan.outline import outline_definitions
from clusterls.scan.screening import (
    MAX_FILE_BYTES,
    TOO_DEEP,
    is_indented_too_deeply,
    is_too_deep,
    reason_to_skip,
)
from clusterls.scan.syntax import TooComplexError, definitions_in, parse
from clusterls.text import decode

_UNUSUAL_SPACES = ("\xa0".encode(), "\u3000".encode(), "\ufeff".encode())
_TOO_LARGE = FileSummary(skipped=f"larger than {MAX_FILE_BYTES >> 20} MiB")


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
        return TOO_DEEP
    # With a line break before it, the first line is like any other.
    source = b"\n" + source
    code = _without_noise(source, language)
    outline = outline_definitions(code, language) if shortcut else None
    if outline is None:
        if is_too_deep(code):
            return TOO_DEEP
        try:
            outline = definitions_in(code, parse(code, language), language)
        except TooComplexError as error:
            return FileSummary(skipped=str(error))
    return with_tests_marked(summarise(path, source, language, outline), path, source)


def has_syntax_errors(path: str, source: bytes) -> bool:
    language = language_of(path)
    if language is None or is_too_deep(source):
        return True
    try:
        return parse(_without_noise(source, language), language).root_node.has_error
    except TooComplexError:
        return True


def _without_noise(source: bytes, language: Language) -> bytes:
    """The source with plain spaces in place of what would mislead, and all else where it was."""
    if not source.isascii():
        for space in _UNUSUAL_SPACES:
            source = source.replace(space, b" " * len(space))
    return re.sub(language.noise, _blank_group, source) if language.noise else source


def _blank_group(match: re.Match[bytes]) -> bytes:
    return match[0][: match.start(1) - match.start()].ljust(len(match[0]))
