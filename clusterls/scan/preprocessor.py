"""Blanking what a C++ or C# preprocessor would remove. All else stays at its offset."""

import re

from clusterls.scan.patterns import regex

_DEAD_BRANCH = rb"#(?<![^\s]#)[ \t]*+if (?:0|false)[ \t]*+(?:/[/*][^\n]*+)?(?=\n)"
_CONDITIONAL = rb"\n[ \t]*+#[ \t]*+(if|el|endif)"
_ARGUMENTS = rb"\((?:[^()]|\((?:[^()]|\([^()]{0,200}+\)){0,200}+\)){0,200}+\)"
_MACRO = rb"(?:(?:[a-z\d]*+[A-Z_]\w*+|alignas|dll\w++)(?:%b)?|\[\[[^\]]{0,200}+\]\])" % _ARGUMENTS
_WORD = rb"\w++(?:(?:<[^<>;{}]{0,200}+>)?::\w++)*+"
_GAP = rb"(?:\s++|//[^\n]*+|/\*[^*]{0,500}+\*/|#[^\n]*+){1,20}+"
# Two or more words where one name is due. The last is the name, or a macro for `final`.
_HEADER = (
    rb"KEYWORD(?<!\wKEYWORD)(?=\s) (?P<macros>(?:%b ){0,4})(?P<before>%b|%b) (?P<last>%b)(?: )?"
    rb"(?P<final>final(?: )?)?(?P<bases>:(?!:)(?:[^;{}()]|%b){1,1000}+)?\{"
    % (_MACRO, _MACRO, _WORD, _WORD, _ARGUMENTS)
).replace(b" ", _GAP)
_HEADERS = {word: _HEADER.replace(b"KEYWORD", word) for word in (b"class", b"struct", b"union", b"enum")}
_MEMBER = rb"(?!\s*+\[[^\[])[^{}]{0,2000}?(?:;|(?:\)|const|struct|union)\s*+\{)"
"""A field, a method or an inner type; not a lambda."""
_EXPORT_MACRO = rb"(?i)export|dll|api$|[(\[]"


def without_dead_branches(source: bytes) -> bytes:
    """`#if 0` and `#if false` often hold text that is not even code."""
    parts = []
    position = 0
    while dead := regex(_DEAD_BRANCH).search(source, position):
        end = _branch_end(source, dead.end())
        if not end:
            break
        parts += [source[position : dead.end()], b" " * (end - dead.end())]
        position = end
    return b"".join([*parts, source[position:]]) if parts else source


def _branch_end(source: bytes, start: int) -> int:
    """Where the branch's own `#else`, `#elif` or `#endif` is due; 0 if there is none."""
    depth = 0
    for directive in regex(_CONDITIONAL).finditer(source, start):
        if not depth and directive[1] != b"if":
            return directive.start()
        depth += (directive[1] == b"if") - (directive[1] == b"endif")
    return 0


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
    if regex(_MACRO).fullmatch(before) and _declares_a_type(header, line):
        return _blanked(header, header.start("macros"), header.end("before"))
    return header[0]


def _is_trailing_macro(before: bytes, last: bytes) -> bool:
    """True for `Dialog Q_DECL_FINAL` and `Dialog sealed`, but not for `DllExport HTTP_CLIENT`."""
    if re.fullmatch(rb"final|sealed|abstract|(?:\w*_)?(?:FINAL|SEALED)(?:_\w*)?", last):
        return True
    is_name = re.fullmatch(rb"[A-Z][a-z][^\W_]*", before) and not re.search(_EXPORT_MACRO, before)
    return bool(is_name) and last.isupper() and b"_" in last


def _declares_a_type(header: re.Match[bytes], line: bytes) -> bool:
    """False for `struct FILE_INFO info {}`, whose braces initialise a variable. `line` leads up to it."""
    before, source = header["before"], header.string
    if header["bases"] or header["final"] or header["macros"] or re.search(_EXPORT_MACRO, before):
        return True
    if header[0].startswith(b"class") and (b"_" in before or before.isupper()):
        return True
    if regex(_MEMBER).match(source, header.end()):
        return True
    # An empty type and an enum look just like an initialiser, so go by the style of the code.
    starts_its_line = not line.strip() or line.rstrip().endswith(b">")
    has_values = regex(rb"\s*+[\d.\"&-]").match(source, header.end())
    return starts_its_line and header["last"][:1].isupper() and header[0][-2:-1].isspace() and not has_values


def _blanked(match: re.Match[bytes], start: int, end: int) -> bytes:
    return match.string[match.start() : start] + b" " * (end - start) + match.string[end : match.end()]
