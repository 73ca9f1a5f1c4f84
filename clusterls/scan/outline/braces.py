"""The outline of a language whose bodies stand in braces."""

import re
from functools import cache
from itertools import accumulate

from msgspec import Struct

from clusterls.scan.outline.headers import (
    GROUP,
    NAME,
    base_names,
    flatten,
    group_end,
    indent_at,
    next_line_within,
)
from clusterls.scan.outline.masking import GAP, ID, keyword, mask
from clusterls.scan.patterns import regex
from clusterls.scan.screening import MAX_NESTING
from clusterls.scan.syntax import Definition, Outline

_BRACE_STEPS = bytes.maketrans(b"{}", b"\x01\xff")
_NOT_BRACES = bytes(set(range(256)) - set(b"{}"))
_BODY = regex(rb"\{\r?\n")
_CONDITIONAL = rb"#[ \t]*+(if|el|endif)"


class Declarer(Struct, frozen=True):
    """One way to start a definition."""

    role: str
    """As in the queries, or `base` for a member that names bases, or `template` for a body to pass over."""
    start: re.Pattern[bytes]
    """The keyword, where a name seems to follow it."""
    header: bytes
    """What follows the keyword, flattened. The group `name` is the name; any other is a list of bases.

    Empty where nothing after the name matters; `start` then has the group `name`."""
    certain: bool = True
    """Whether a keyword that `header` does not follow is a reason for doubt."""


class Lexicon(Struct, frozen=True):
    """Just enough of a language's grammar to find its headers."""

    token: re.Pattern[bytes]
    declarers: tuple[Declarer, ...]
    scopes: tuple[Declarer, ...] = ()
    """Sought only in a file that declares a type."""
    functions: tuple[Declarer, ...] = ()
    """Sought only in a file that declares a type within a block of some other kind."""
    stops: re.Pattern[bytes] = regex(rb"([(\[<])|[{};]")
    """For `flatten`."""
    doubts: tuple[re.Pattern[bytes], ...] = ()
    """Signs, left after masking, of a construct that `token` cannot follow."""
    markup: re.Pattern[bytes] | None = None
    """The start of a JSX element, whose text `token` takes for code."""
    bodiless: bool = True
    """Whether a type without a body is a definition."""
    open_ended: bool = False
    """Whether a line break can end a header."""
    preprocessed: bool = False
    ignores_case: bool = False
    prologue: bytes = b""
    """The text that puts the lexer in the state that a file starts in."""


def expand(pattern: bytes) -> bytes:
    """Headers are written with a space for any gap, ID, NAME for a dotted name, and GROUP for brackets."""
    return pattern.replace(b" ", GAP).replace(b"NAME", NAME).replace(b"ID", ID).replace(b"GROUP", GROUP)


def declarer(role: str, words: bytes, follows: bytes, header: bytes, *, certain: bool = True) -> Declarer:
    """For `words`, a name, and then `follows`. Before masking, a comment could hide either."""
    word = re.split(rb"\W", words)[0]
    rest = rb"(?=[\s\0/`])(?= (?:[/#]|(`)|(?:::|@|r#)?ID (?:[/#]|%b)))" % follows
    return Declarer(role, keyword(word, expand(words[len(word) :] + rest)), header, certain)


def brace_outline(source: bytes, lexicon: Lexicon) -> Outline | None:
    searched = source.lower() if lexicon.ignores_case else source
    seen = [(match, each) for each in lexicon.declarers for match in each.start.finditer(searched)]
    if not seen:
        return Outline([])
    # Nothing past the last header matters.
    last = max([match.end() for match, _ in seen])
    length = min(body.end() + 200, len(source)) if (body := _BODY.search(source, last)) else len(source)
    code = mask(lexicon.prologue + source[:length], lexicon.token)[len(lexicon.prologue) :]
    if len(code) <= last or any(doubt.search(code, 0, last) for doubt in lexicon.doubts):
        return None
    if lexicon.markup and (markup := lexicon.markup.search(code, 0, last)):
        # Prose in markup can pass for a comment, a string or a declaration, but it does not start a line.
        for match, _ in seen:
            start = match.start()
            if start > markup.start() and not (code[start] and _starts_statement(source, start)):
                return None
    if lexicon.preprocessed and b"#" in source:
        code = _without_uneven_branches(source, code)
    if quoted := [
        match.start(1) for match, _ in seen if match.lastindex and match[1] == b"`" and code[match.start()]
    ]:
        code = _with_quoted_names(source, code, quoted)
    searched = code.lower() if lexicon.ignores_case else code
    starts = [
        (*confirmed.span(), each)
        for match, each in seen
        if (confirmed := each.start.match(searched, match.start()))
    ]
    if not starts:
        return Outline([])
    starts += _starts(lexicon.scopes, searched, last)
    definitions, has_locals = _read(source, code, starts, lexicon)
    if has_locals and lexicon.functions:
        definitions, _ = _read(source, code, starts + _starts(lexicon.functions, searched, last), lexicon)
    return None if definitions is None else Outline(definitions, code)


def _starts_statement(source: bytes, position: int) -> bool:
    line = source[source.rfind(b"\n", 0, position + 1) + 1 : position]
    return bool(regex(rb"(?:(?:export|default|declare|abstract|const) )*").fullmatch(line))


def _with_quoted_names(source: bytes, code: bytes, starts: list[int]) -> bytes:
    """Put a plain word in place of each masked name in backticks."""
    edited = bytearray(code)
    for start in starts:
        end = min(source.find(b"`", start + 1) + 1, len(code))
        edited[start:end] = b"_" * (end - start)
    return bytes(edited)


def _starts(declarers: tuple[Declarer, ...], code: bytes, last: int) -> list[tuple[int, int, Declarer]]:
    found = [(*match.span(), each) for each in declarers for match in each.start.finditer(code)]
    return [start for start in found if start[0] < last]


def _read(
    source: bytes, code: bytes, starts: list[tuple[int, int, Declarer]], lexicon: Lexicon
) -> tuple[list[Definition] | None, bool]:
    """The definitions, and whether one stands in a block that belongs to none."""
    starts.sort(key=lambda start: start[0])
    # The `class` of `enum class` starts nothing.
    starts = [start for at, start in enumerate(starts) if not at or start[0] >= starts[at - 1][1]]
    definitions = []
    stack: list[tuple[int, Definition]] = []
    depth = position = 0
    has_locals = False
    limits = [start for start, _, _ in starts[1:]] + [len(code)]
    for (start, after, each), limit in zip(starts, limits, strict=True):
        if start < position:
            continue
        if braces := code[position:start].translate(_BRACE_STEPS, _NOT_BRACES):
            depths = list(accumulate(memoryview(braces).cast("b"), initial=depth))
            depth, lowest = depths[-1], min(depths)
            if lowest < 0:
                return None, False
            while stack and stack[-1][0] >= lowest:
                stack.pop()[1].end = start
        position = start
        role = each.role
        if role == "template":
            position = group_end(code, after, len(code)) or len(code)
            continue
        if not each.header:
            if role == "definition.component" and depth:
                return None, False
            named = each.start.match(code, start)
            assert named
            name = source[named.start("name") : named.end("name")].decode(errors="replace")
            definitions.append(Definition(start, named.end("name"), role, name, named.start("name"), []))
            continue
        is_member = depth == (stack[-1][0] + 1 if stack else 0)
        if role == "base" and not (is_member and stack and stack[-1][1].role != "namespace"):
            continue
        flat = flatten(code, after, limit, lexicon.stops)
        end = after + len(flat)
        stop = code[end : end + 1]
        if stop in b"([<" and limit == len(code) < len(source):  # The header may be cut short.
            return None, False
        header = _compiled(each.header, lexicon.ignores_case).match(flat)
        is_whole = header and header.end() == len(flat)
        if lexicon.open_ended and header and (not is_whole or stop not in b"{};"):
            rest = header[0][len(header[0].rstrip(b"\0 \t\r\n")) :]
            if b"\n" not in rest or (end == len(code) < len(source)):
                return None, False
            end, stop = after + header.end(), b";"
        elif not header or not is_whole or (stop not in b"{};" or (not stop and len(code) < len(source))):
            if each.certain:
                return None, False
            continue
        name_group = header.re.groupindex.get("name")
        bases = []
        for group, listed in enumerate(header.groups(), 1):
            if listed and group != name_group:
                bases += base_names(listed)
        if not name_group:
            stack[-1][1].bases += bases
            continue
        name_start, name_end = header.span(name_group)
        name = source[after + name_start : after + name_end].decode(errors="replace")
        definition = Definition(start, end, role, name, after + name_start, bases)
        has_locals = has_locals or not is_member
        if stop == b"{":
            definition.end = len(source)
            definition.role = "namespace" if role.endswith("package") else role
            stack.append((depth, definition))
            depth, position = depth + 1, end + 1
        elif lexicon.open_ended and header[0].rstrip(b"\0 \t\r\n").endswith(b":"):
            if (indent := indent_at(code, start)) > MAX_NESTING:
                return None, False
            outside = next_line_within(code, after + len(header[0].rstrip(b"\0 \t\r\n")), indent)
            definition.end = outside.start() if outside else len(source)
            definition.role = "namespace" if role.endswith("package") else role
        elif role.endswith("package"):
            definition.end = len(source)
        elif not lexicon.bodiless:
            continue
        definitions.append(definition)
    return definitions, has_locals


@cache
def _compiled(header: bytes, ignores_case: bool) -> re.Pattern[bytes]:
    return regex(expand(b" %b " % header), re.DOTALL | (re.IGNORECASE if ignores_case else 0))


def _without_uneven_branches(source: bytes, code: bytes) -> bytes:
    """Blank each `#else` branch that opens or closes a brace, since the first branch does the same."""
    edited = bytearray(code)
    branch_starts: list[int] = []
    for directive in regex(_CONDITIONAL).finditer(source, 0, len(code)):
        end = directive.start()
        if end and not code[end - 1]:  # Within a comment or a string.
            continue
        if directive[1] != b"if" and branch_starts:
            start = branch_starts.pop()
            if start and edited.count(b"{", start, end) != edited.count(b"}", start, end):
                edited[start:end] = bytes(end - start)
        if directive[1] != b"endif" and len(branch_starts) < MAX_NESTING:
            branch_starts.append(end if directive[1] == b"el" else 0)
    return bytes(edited)
