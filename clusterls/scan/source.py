"""One file's bytes to its declarations."""

import os

from clusterls.errors import UserError
from clusterls.model import FileSummary
from clusterls.scan.declarations import module_name as module_name
from clusterls.scan.declarations import summarise
from clusterls.scan.holding_tests import with_tests_marked
from clusterls.scan.languages import Language, language_of
from clusterls.scan.outline import outline_definitions
from clusterls.scan.preprocessor import without_dead_branches, without_macros
from clusterls.scan.screening import MAX_FILE_BYTES, TOO_DEEP, is_too_deep, reason_to_skip
from clusterls.text import as_utf8

_UNUSUAL_SPACES = ("\xa0".encode(), "\u3000".encode(), "\ufeff".encode())
_PREPROCESSORS = {"cpp": without_macros, "csharp": without_dead_branches}
_TOO_LARGE = FileSummary(skipped=f"larger than {MAX_FILE_BYTES >> 20} MiB")
_QT_TRANSLATION = FileSummary(skipped="not TypeScript")
_READ_BYTES = os.O_RDONLY | getattr(os, "O_BINARY", 0)


def scan_file(root: str, path: str, *, skip_generated: bool = True) -> FileSummary:
    # For the usual small file, `open` makes twice as many system calls.
    try:
        file = os.open(f"{root}/{path}", _READ_BYTES)
        try:
            data = b""
            while len(data) <= MAX_FILE_BYTES and (more := os.read(file, 65536 + len(data))):
                data += more
        finally:
            os.close(file)
    except OSError as error:
        return FileSummary(skipped=f"unreadable: {error.strerror}")
    return scan_bytes(path, data, skip_generated=skip_generated)


def scan_bytes(path: str, data: bytes, *, skip_generated: bool = True) -> FileSummary:
    """Scan a file's content, in whichever encoding it was saved."""
    if len(data) > MAX_FILE_BYTES:
        return _TOO_LARGE
    try:
        source = as_utf8(data, path)
    except UserError:
        return FileSummary(skipped="binary")
    return scan_source(path, source, skip_generated=skip_generated)


def scan_source(
    path: str, source: bytes, *, skip_generated: bool = True, shortcut: bool = True
) -> FileSummary:
    """Scan UTF-8 `source`. Broken source gives what can be made out."""
    language = language_of(path)
    assert language, path
    if source.find(b"\r") >= 0:
        source = source.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if language.name == "typescript" and source.startswith((b"<?xml", b"<!DOCTYPE")):
        return _QT_TRANSLATION
    if reason := reason_to_skip(source, skip_generated=skip_generated):
        return FileSummary(skipped=reason)
    code = _without_noise(source, language)
    outline = outline_definitions(code, language) if shortcut else None
    if outline is None:
        from clusterls.scan.syntax import TooComplexError, definitions_in, parse

        if is_too_deep(code):
            return TOO_DEEP
        try:
            outline = definitions_in(code, parse(code, language), language)
        except TooComplexError as error:
            return FileSummary(skipped=str(error))
    return with_tests_marked(summarise(path, source, language, outline), path, source)


def has_syntax_errors(path: str, source: bytes) -> bool:
    from clusterls.scan.syntax import TooComplexError, parse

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
            if space[0] in source:
                source = source.replace(space, b" " * len(space))
    preprocess = _PREPROCESSORS.get(language.name)
    return preprocess(source) if preprocess else source
