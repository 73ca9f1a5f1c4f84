"""Reading masked code: stepping over brackets and indented blocks, and picking out the bases."""

import re

from clusterls.scan.outline.masking import GAP, ID
from clusterls.scan.patterns import regex

NAME = rb"(?:::|\\)?%b(?:%b(?:\.|::|\\)%b%b)*+" % (ID, GAP, GAP, ID)
GROUP = rb"[(\[<{]\0*+[)\]>}]"
"""Brackets, as `flatten` leaves them."""

_CLOSERS = dict(zip(b"([{", b")]}", strict=True))
_IN_ANGLES = rb"<[<=]|[-=]>|[<>(\[{;)\]}]"
# A name that starts a list or follows a separator, after any annotations and access keywords.
_BASE = (
    rb"(?:\A|[,&+]|\bwith\b)(?:[\s\0]|@[\w.]++(?:\(\0*+\))?|(?:public|protected|private|virtual)(?=[\s\0]))*+"
    rb"(?:::|\\)?(?!class\b|decltype\b|for\b)(%b)" % NAME
)


def group_end(code: bytes, start: int, limit: int) -> int:
    """The offset past the bracket that closes the one at `start`, or 0."""
    opener, position, depth = code[start], start + 1, 1
    if opener == ord("<"):
        while depth and (match := regex(_IN_ANGLES).search(code, position, limit)):
            position = match.end()
            if match[0] in (b"(", b"[", b"{"):
                position = group_end(code, match.start(), limit)
            if not position or match[0] in (b";", b")", b"]", b"}"):
                return 0
            depth += (match[0] == b"<") - (match[0] == b">")
        return 0 if depth else position
    while depth:
        if not (end := code.find(_CLOSERS[opener], position, limit) + 1):
            return 0
        depth += code.count(opener, position, end) - 1
        position = end
    return position


def flatten(code: bytes, start: int, limit: int, stops: re.Pattern[bytes]) -> bytes:
    """The code from `start`, with the inside of its brackets blanked.

    `stops` matches the opening brackets to step over, and whatever ends the text. A `{` is such a bracket
    only if it is in a group. An unclosed bracket ends the text too.
    """
    parts = []
    while match := stops.search(code, start, limit):
        at = match.start()
        if not (code[at] in b"([<" or match.lastindex) or not (end := group_end(code, at, limit)):
            limit = at
            break
        parts += [code[start : at + 1], bytes(end - at - 2), code[end - 1 : end]]
        start = end
    return b"".join([*parts, code[start:limit]]) if parts else code[start:limit]


def base_names(listed: bytes) -> list[str]:
    """The names in a flattened list of bases."""
    return [text_of(name) for name in regex(_BASE).findall(listed)]


def text_of(name: bytes) -> str:
    return name.translate(None, b"\0 \t\r\n").decode("utf-8", "replace")


def indent_at(code: bytes, position: int) -> int:
    line = code[code.rfind(b"\n", 0, position) + 1 : position]
    return len(line) - len(line.lstrip(b" \t"))


def next_line_within(code: bytes, position: int, indent: int) -> re.Match[bytes] | None:
    """The next line of code that is indented by at most `indent`: its indent, and its first word."""
    return regex(rb"\n([ \t]{0,%d}+)(\w++|[^\s\0])" % indent).search(code, position)
