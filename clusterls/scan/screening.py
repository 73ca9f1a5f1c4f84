"""Which files are not worth parsing, or not safe to."""

import re
from itertools import accumulate

from clusterls.model import FileSummary
from clusterls.scan.generated import is_marked_generated

MAX_FILE_BYTES = 4 << 20
MAX_NESTING = 400
"""The Python grammar crashes the process at 512 levels."""
MAX_BRACKET_NESTING = 2_000
MAX_NAME_LENGTH = 10_000
TOO_DEEP = FileSummary(skipped="nested too deeply")

_BRACKET_STEPS = bytes.maketrans(b"{([<})]>", b"\1\1\1\1\xff\xff\xff\xff")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"{([})]"))
_NOT_ANGLES = bytes(set(range(256)) - set(b"<>;{}"))


def reason_to_skip(source: bytes, *, skip_generated: bool) -> str | None:
    if source.find(0, 0, 8192) >= 0:
        return "binary"
    if skip_generated and is_marked_generated(source):
        return "generated"
    if len(source) > 5000 and source.count(b"\n", 0, 4096) < 20:
        lines = source.count(b"\n") + 1
        # Long lines of many statements; long literals are ordinary source.
        if len(source) > 500 * lines and source.count(b";") + source.count(b"{") > 5 * lines:
            return "minified"
    return None


def _is_indented_too_deeply(source: bytes) -> bool:
    # Each level needs a longer indent than the last, so a small file cannot have many.
    return len(source) > MAX_NESTING**2 // 2 and len(set(re.findall(rb"\n([ \t]+)\S", source))) > MAX_NESTING


def is_too_deep(source: bytes) -> bool:
    """Whether a full parse is at risk. Brackets in strings count too, so their limit is higher."""
    # Unclosed type arguments cost some grammars a gigabyte for each 10,000. No statement has many.
    angles = source.replace(b"<<", b"").translate(None, _NOT_ANGLES)
    statements = re.findall(rb"(?<![<>])[<>]{%d,}" % MAX_BRACKET_NESTING, angles)
    return max(
        map(_depth, [source.translate(None, _NOT_BRACKETS), *statements])
    ) > MAX_BRACKET_NESTING or _is_indented_too_deeply(source)


def _depth(brackets: bytes) -> int:
    return max(accumulate(memoryview(brackets.translate(_BRACKET_STEPS)).cast("b"), initial=0))
