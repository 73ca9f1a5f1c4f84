"""The outline of Go."""

import re

from clusterls.scan.definitions import Definition, Outline
from clusterls.scan.outline.braces import expand
from clusterls.scan.outline.headers import flatten, text_of
from clusterls.scan.outline.masking import (
    BLOCK_COMMENT,
    DOUBLE,
    LINE_COMMENT,
    SINGLE,
    keyword,
    mask,
    token_pattern,
)
from clusterls.scan.patterns import regex

_TOKEN = token_pattern(LINE_COMMENT, BLOCK_COMMENT, DOUBLE, SINGLE, rb"`[^`]*+(?:`|\Z)")
_TYPE = keyword(b"type", rb"(?=[\s\0/(])[\s\0]*+(?!\))")
_BRACKETS = regex(rb"([(\[{])")
_STATEMENT = regex(rb"([(\[{])|[\n;}]")
_LINES = regex(rb"[^\n;]++")
# Groups: the name, type parameters or an array's length, the `=` of an alias, the kind, the body.
_SPECIFICATION = regex(expand(rb" (ID) (\[\0*\])? (?:(=)|(struct|interface) \{(\0*)\})?"))
# Tells `type A[T any] struct{}` from the array `type A [N]struct{}`.
_PARAMETERS = regex(expand(rb"\[ ID(?: ,|[\s\0]++[\w~\[\x80-\xff]| \*[^,\]]++,)"))
_EMBEDDED = regex(expand(rb" \*? (ID(?:\.ID)?)(?:\[\0*\])? "))
_FUNCTION = regex(expand(rb"func (?:\(\0*\) )?(ID) [(\[]"))


def outline(source: bytes) -> Outline | None:
    seen = [match.start() for match in _TYPE.finditer(source)]
    if not seen:
        return Outline([])
    # Nothing past the last declaration matters, and it has ended where a function starts.
    length = source.find(b"\nfunc ", seen[-1]) + 1 or len(source)
    code = mask(source[:length], _TOKEN)
    if len(code) < length:
        return None
    definitions = []
    depth = position = function_end = 0
    for match in filter(None, [_TYPE.match(code, start) for start in seen]):
        if (start := match.start()) < position:
            return None
        depth += code.count(b"{", position, start) - code.count(b"}", position, start)
        if depth and start > function_end:
            if not (function := _function_around(code, function_end, start)):
                return None
            definitions.append(function)
            function_end = function.end
        start = match.end()
        flat = flatten(code, start, length, _STATEMENT)
        position = start + len(flat)
        if not flat or code[position : position + 1] in (b"(", b"[", b"{"):
            return None
        if flat[0] == ord("("):
            start += 1
            flat = flatten(code, start, start + flat.find(b")") - 1, _BRACKETS)
        for line in _LINES.finditer(flat):
            if (found := _SPECIFICATION.match(flat, *line.span())) and not found[3]:
                definitions.append(_definition(code, start, found))
    return Outline(definitions, code)


def _definition(code: bytes, offset: int, found: re.Match[bytes]) -> Definition:
    kind, bases = "type", []
    is_array = found[2] and not _PARAMETERS.match(code, offset + found.start(2))
    if found[4] and not is_array:
        kind = found[4].decode()
        body = flatten(code, offset + found.start(5), offset + found.end(5), _BRACKETS)
        bases = [text_of(base[1]) for base in map(_EMBEDDED.fullmatch, _LINES.findall(body)) if base]
    start = offset + found.start(1)
    return Definition(start, offset + found.end(), f"definition.{kind}", text_of(found[1]), start, bases)


def _function_around(code: bytes, floor: int, position: int) -> Definition | None:
    start = code.rfind(b"\nfunc ", floor, position) + 1
    flat = flatten(code, start, len(code), _STATEMENT)
    if start and start + len(flat) > position and (header := _FUNCTION.match(flat)):
        return Definition(start, start + len(flat), "scope", text_of(header[1]), start + header.start(1), [])
    return None
