"""Blanking what a C++ or C# preprocessor would remove. All else stays at its offset."""

import re

from clusterls.scan.patterns import regex

_DEAD_BRANCH = (
    rb"#(?<![^\s]#)if (?:0|false)[ \t]*+(?:/[/*][^\n]*+)?(?=\n)"
    rb"((?:\n(?![ \t]*+#[ \t]*+(?:if|el|endif))[^\n]*+)*+)\n[ \t]*+#[ \t]*+(?:el|endif)"
)
_ARGUMENTS = rb"\((?:[^()]|\((?:[^()]|\([^()]{0,200}+\)){0,200}+\)){0,200}+\)"
_MACRO = rb"(?:(?:[a-z\d]*+[A-Z_]\w*+|alignas)(?:%b)?|\[\[[^\]]{0,200}+\]\])" % _ARGUMENTS
_WORD = rb"\w++(?:(?:<[^<>;{}]{0,200}+>)?::\w++)*+"
_GAP = rb"(?:\s++|//[^\n]*+|/\*[^*]{0,500}+\*/|#[^\n]*+){1,20}+"
# Two or more words where one name is due. The last is the name, or a macro for `final`.
_HEADER = (
    rb"KEYWORD(?<!\wKEYWORD)(?=\s) (?P<macros>(?:%b ){0,4})(?P<before>%b|%b) (?P<last>%b)(?: )?"
    rb"(?P<final>final(?: )?)?(?P<bases>:(?!:)(?:[^;{}()]|%b){1,1000}+)?\{"
    % (_MACRO, _MACRO, _WORD, _WORD, _ARGUMENTS)
).replace(b" ", _GAP)
_HEADERS = {word: _HEADER.replace(b"KEYWORD", word) for word in (b"class", b"struct", b"union", b"enum")}


def without_dead_branches(source: bytes) -> bytes:
    """`#if 0` and `#if false` often hold text that is not even code."""
    if b"#" not in source or b"#if " not in source:  # One byte is found many times sooner than several.
        return source
    return regex(_DEAD_BRANCH).sub(lambda branch: _blanked(branch, *branch.span(1)), source)


def without_macros(source: bytes) -> bytes:
    """Leave only the name in `class DLL_EXPORT Widget Q_DECL_FINAL : Base {`."""
    source = without_dead_branches(source)
    for word, header in _HEADERS.items():
        if word in source:
            source = regex(header).sub(_plain_header, source)
    return source


def _plain_header(header: re.Match[bytes]) -> bytes:
    """The header without its macros; or as it is, if it stands in a comment or declares a variable."""
    source, before, last = header.string, header["before"], header["last"]
    line = source[max(header.start() - 200, 0) : header.start()].rpartition(b"\n")[2]
    if b"//" in line or line.lstrip().startswith(b"#") or before in (b"class", b"struct"):
        return header[0]
    if not header["final"] and _is_trailing_macro(before, last):
        text = _blanked(header, *header.span("last"))
        start, end = [offset - header.start() for offset in header.span("macros")]
        return text[:start] + b" " * (end - start) + text[end:]
    if regex(_MACRO).fullmatch(before) and _has_body(header):
        return _blanked(header, header.start("macros"), header.end("before"))
    return header[0]


def _is_trailing_macro(before: bytes, last: bytes) -> bool:
    """True for `Dialog Q_DECL_FINAL` and `Dialog sealed`, but not for `DllExport HTTP_CLIENT`."""
    if re.fullmatch(rb"final|sealed|abstract|(?:\w*_)?(?:FINAL|SEALED)(?:_\w*)?", last):
        return True
    is_name = re.fullmatch(rb"[A-Z][a-z][^\W_]*", before) and not re.search(rb"(?i)(export|api)$", before)
    return bool(is_name) and last.isupper() and b"_" in last


def _has_body(header: re.Match[bytes]) -> bool:
    """False for `struct FILE_INFO info {}`, whose braces initialise a variable."""
    is_class = header[0].startswith(b"class") and (b"_" in header["before"] or header["before"].isupper())
    if is_class or header["bases"] or header["final"]:
        return True
    # A type's braces hold members, which end in `;`. A capital letter vouches for an empty type too.
    members = rb"(?!\s*+[\d.\"&-])" if header["last"][:1].isupper() else rb"[^{}]{0,2000}?;"
    return bool(regex(members).match(header.string, header.end()))


def _blanked(match: re.Match[bytes], start: int, end: int) -> bytes:
    return match.string[match.start() : start] + b" " * (end - start) + match.string[end : match.end()]
