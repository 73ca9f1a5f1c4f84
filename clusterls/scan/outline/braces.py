"""The outline of a language whose bodies stand in braces."""

import re
from functools import cache
from itertools import accumulate
from operator import itemgetter

from msgspec import Struct

from clusterls.scan.definitions import Definition, Outline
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

_BRACE_STEPS = bytes.maketrans(b"{}", b"\x01\xff")
_NOT_BRACES = bytes(set(range(256)) - set(b"{}"))
_BLANK = b"\0 \t\n"
_HEADER_ENDS = (b"{", b"}", b";", b"")
_MARGIN = 40
_CONDITIONAL = rb"#[ \t]*+(if|el|endif)"
_LEADING_WORDS = rb"[ \t]*+(?:(?:export|default|declare|abstract|const|async) )*(?:(?<=default )[\w.]++\()?"


class Declarer(Struct, frozen=True, cache_hash=True):
    """A keyword that starts a definition, and the syntax after it. Patterns are compiled on first use."""

    role: str
    """As in the queries, or `base` for a member that names bases, or `template` for a body to pass over."""
    word: bytes
    follows: bytes
    """What must follow for the word to be the keyword: for `class`, a name and then `{` or `extends`."""
    header: bytes = b""
    """The rest, flattened. The group `name` is the name; any other is a list of bases.

    Without one, `follows` is all: it has the group `name`, and ends with the `{` of a body if there is one.
    """
    certain: bool = True
    """Whether the file gets the full parse if `header` does not match. If not, the keyword is passed over."""
    contextual: bool = False
    """Whether a variable may be called by the word, as in `record with { … }`."""


class Lexicon(Struct, frozen=True):
    """Just enough of a language's grammar to find its headers."""

    token: bytes
    """Matches a comment or a literal."""
    declarers: tuple[Declarer, ...]
    scopes: tuple[Declarer, ...] = ()
    """Sought only in a file that declares a type."""
    functions: tuple[Declarer, ...] = ()
    """Sought only in a file that declares a type within a block of some other kind."""
    stops: bytes = rb"[(\[<{};]"
    """The brackets that a header may hold, and the bytes that end it."""
    doubt: bytes = b""
    """A sign, left after masking, of a construct that `token` cannot follow."""
    markup: bytes = b""
    """The start of a JSX element, whose text `token` takes for code."""
    bodiless: bool = True
    """Whether a type without a body is a definition."""
    open_ended: bool = False
    """Whether a line break can end a header."""
    preprocessed: bool = False
    """Whether `#if` and `#else` may each open the same brace."""
    ignores_case: bool = False
    prologue: bytes = b""
    """Put before the source for masking: a PHP file starts as HTML, as if after `?>`."""


Start = tuple[int, re.Match[bytes], Declarer]
"""A keyword's offset, its match and its declarer."""


def expand(pattern: bytes) -> bytes:
    """Headers are written with a space for any gap, ID, NAME for a dotted name, and GROUP for brackets."""
    return pattern.replace(b" ", GAP).replace(b"NAME", NAME).replace(b"ID", ID).replace(b"GROUP", GROUP)


def declarer(
    role: str, words: bytes, follows: bytes, header: bytes, *, certain: bool = True, contextual: bool = False
) -> Declarer:
    """A declarer for `words`, a name, and then `follows`.

    The pattern first runs on unmasked source, so it also accepts a comment in place of the last two.
    """
    word = re.split(rb"\W", words)[0]
    rest = rb"(?=[\s\0/`])(?= (?:[/#]|(`)|(?:::|@|r#)?ID (?:[/#]|%b)))" % follows
    return Declarer(role, word, words[len(word) :] + rest, header, certain, contextual)


def brace_outline(source: bytes, lexicon: Lexicon) -> Outline | None:
    seen = _starts(lexicon.declarers, source.lower() if lexicon.ignores_case else source, len(source))
    if not seen:
        return Outline([])
    seen.sort(key=itemgetter(0))
    # Nothing past the last header matters, and most headers end at the first `{` that ends a line.
    body = source.find(b"{\n", seen[-1][1].end())
    if 0 <= body < len(source) - _MARGIN and (outline := _outline_to(body + _MARGIN, source, seen, lexicon)):
        return outline
    return _outline_to(len(source), source, seen, lexicon)


def _outline_to(length: int, source: bytes, seen: list[Start], lexicon: Lexicon) -> Outline | None:
    """The outline, if the first `length` bytes show it. `seen` holds the keywords found before masking."""
    last = seen[-1][1].end()
    code = mask(lexicon.prologue + source[:length], lexicon.token)[len(lexicon.prologue) :]
    if len(code) < min(last + 1, len(source)) or _is_doubtful(source, code, seen, lexicon):
        return None
    if lexicon.preprocessed and source.find(b"#", 0, len(code)) >= 0:
        code = _without_uneven_branches(source, code)
    if quoted := [
        match.start(1) for at, match, _ in seen if match.lastindex and match[1] == b"`" and code[at]
    ]:
        code = _with_quoted_names(source, code, quoted)
    searched = code.lower() if lexicon.ignores_case else code
    starts = [(at, again, each) for at, match, each in seen if (again := match.re.match(searched, at))]
    if not starts:
        return Outline([])
    starts += _starts(lexicon.scopes, searched, last)
    definitions, has_locals = _read(source, code, starts, lexicon)
    if has_locals and lexicon.functions:
        definitions, _ = _read(source, code, starts + _starts(lexicon.functions, searched, last), lexicon)
    return None if definitions is None else Outline(definitions, code)


def _starts(declarers: tuple[Declarer, ...], code: bytes, limit: int) -> list[Start]:
    starts = []
    for each in declarers:
        # `find` is several times quicker than a pattern, and most words are not there at all.
        at = code.find(each.word, 0, limit)
        while at >= 0:
            if not (match := _start_pattern(each).search(code, at)) or (at := match.start()) >= limit:
                break
            starts.append((at, match, each))
            at = code.find(each.word, match.end(), limit)
    return starts


def _is_doubtful(source: bytes, code: bytes, seen: list[Start], lexicon: Lexicon) -> bool:
    """Whether masking may have gone wrong above the last keyword."""
    last = seen[-1][0]
    if lexicon.doubt and regex(lexicon.doubt).search(code, 0, last):
        return True
    if not lexicon.markup or not (markup := regex(lexicon.markup).search(code, 0, last)):
        return False
    # Prose in JSX can pass for a declaration, or for a comment that hides one. A real one leads its line.
    for at, _, each in seen:
        # `_read` passes over a function that does not lead its line anyway.
        if at > markup.start() and not (code[at] and each.role == "definition.component"):
            line = source.rfind(b"\n", max(at - 200, 0), at) + 1
            if bool(code[at]) != bool(line and regex(_LEADING_WORDS).fullmatch(source, line, at)):
                return True
    return False


def _with_quoted_names(source: bytes, code: bytes, starts: list[int]) -> bytes:
    """Put a plain word in place of each masked name in backticks."""
    edited = bytearray(code)
    for start in starts:
        end = min(source.find(b"`", start + 1) + 1, len(code))
        edited[start:end] = b"_" * (end - start)
    return bytes(edited)


def _read(
    source: bytes, code: bytes, starts: list[Start], lexicon: Lexicon
) -> tuple[list[Definition] | None, bool]:
    """The definitions, and whether one stands in a block that belongs to none."""
    starts.sort(key=itemgetter(0))
    definitions = []
    # The definitions whose bodies are open, each with the depth of braces outside it.
    stack: list[tuple[int, Definition]] = []
    depth = position = 0
    has_locals = False
    for number, (start, match, each) in enumerate(starts, 1):
        if start < position:  # As for the `class` of `enum class`.
            continue
        if braces := code[position:start].translate(_BRACE_STEPS, _NOT_BRACES):
            depths = list(accumulate(memoryview(braces).cast("b"), initial=depth))
            depth, lowest = depths[-1], min(depths)
            if lowest < 0:
                return None, False
            while stack and stack[-1][0] >= lowest:
                stack.pop()[1].end = start
        role, position = each.role, match.end()
        is_member = depth == (stack[-1][0] + 1 if stack else 0)
        if role == "template":
            position = group_end(code, position, len(code)) or len(code)
            continue
        if role == "base" and not (is_member and stack and stack[-1][1].role != "namespace"):
            continue
        if role == "definition.component" and not _is_top_level(code, start, depth):
            if depth and code[start - 1] == ord("\n"):  # JSX has upset the count of braces.
                return None, False
            continue
        if each.header:
            while number < len(starts) and starts[number][0] < position:
                number += 1
            limit = starts[number][0] if number < len(starts) else len(code)
            read = _read_header(code, position, limit, each, lexicon, is_cut=len(code) < len(source))
            if read is None:
                return None, False
            header, end, stop = read
            if not header:
                continue
            offset, name_group = position, header.re.groupindex.get("name")
            bases = []
            for group, listed in enumerate(header.groups(), 1):
                if listed and group != name_group:
                    bases += base_names(listed)
            if not name_group:
                stack[-1][1].bases += bases
                continue
        else:
            header, offset, end, bases = match, 0, position - 1, []
            stop = code[end:position]
        name_start, name_end = header.span("name")
        name = source[offset + name_start : offset + name_end].decode("utf-8", "replace")
        if each.contextual and name.islower():
            return None, False
        definition = Definition(start, end, role, name, offset + name_start, bases)
        has_locals = has_locals or not is_member
        if stop == b"{":
            definition.end = len(source)
            definition.role = "namespace" if role.endswith("package") else role
            stack.append((depth, definition))
            depth, position = depth + 1, end + 1
        elif lexicon.open_ended and (text := header[0].rstrip(_BLANK)).endswith(b":"):
            if (indent := indent_at(code, start)) > MAX_NESTING:
                return None, False
            outside = next_line_within(code, offset + len(text), indent)
            definition.end = outside.start() if outside else len(source)
            definition.role = "namespace" if role.endswith("package") else role
        elif role.endswith("package"):
            definition.end = len(source)
        elif not lexicon.bodiless:
            continue
        definitions.append(definition)
    return definitions, has_locals


def _read_header(
    code: bytes, start: int, limit: int, each: Declarer, lexicon: Lexicon, *, is_cut: bool
) -> tuple[re.Match[bytes] | None, int, bytes] | None:
    """The header if there is one, its end, and the byte that ends it. None when in doubt.

    `is_cut` says that `code` stops before the file does.
    """
    flat = flatten(code, start, limit, regex(lexicon.stops))
    end = start + len(flat)
    stop = code[end : end + 1]
    if is_cut and limit == len(code) and stop in (b"(", b"[", b"<", b""):
        return None
    header = _header_pattern(each.header, lexicon.ignores_case).match(flat)
    if header and header.end() == len(flat) and stop in _HEADER_ENDS:
        return header, end, stop
    if header and lexicon.open_ended:
        ends_its_line = header[0].find(b"\n", len(header[0].rstrip(_BLANK))) >= 0
        return (header, start + header.end(), b";") if ends_its_line else None
    return None if each.certain else (None, end, stop)


def _is_top_level(code: bytes, start: int, depth: int) -> bool:
    """Whether a statement outside any block starts here, as it does not in `memo(function Row() {})`."""
    before = code[max(start - 200, 0) : start]
    line = max(map(before.rfind, b"\n;}\0")) + 1
    if depth or not regex(_LEADING_WORDS).fullmatch(before, line):
        return False
    above = before[:line].rstrip(_BLANK)
    is_exported = regex(rb"\bdefault [\w.]++\(\Z").search(above)
    return bool(is_exported) or not above.endswith((b"(", b",", b"=", b"=>", b":", b"?"))


@cache
def _start_pattern(each: Declarer) -> re.Pattern[bytes]:
    if each.role == "template":  # A macro may have a path or a prefix: `syn::parse_quote!`.
        return regex(each.word + expand(each.follows))
    return keyword(each.word, expand(each.follows))


@cache
def _header_pattern(header: bytes, ignores_case: bool) -> re.Pattern[bytes]:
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
