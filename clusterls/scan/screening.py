"""Which files are not worth parsing, or not safe to."""

import re
from itertools import accumulate

from clusterls.model import FileSummary

MAX_FILE_BYTES = 4 << 20
MAX_NESTING = 400
"""The Python grammar crashes the process at 512 levels."""
MAX_BRACKET_NESTING = 2_000
MAX_NAME_LENGTH = 10_000
TOO_DEEP = FileSummary(skipped="nested too deeply")

_BRACKET_STEPS = bytes.maketrans(b"{([})]", b"\1\1\1\xff\xff\xff")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"{([})]"))
_GENERATED = (
    rb"(?im)^[ \t]*(?:#|//|/?\*).*?(?:@generated\b(?![(}])|<auto-?generated"
    rb"|generated\b.*(?:\n.*)?do not (?:edit|modify)|do not (?:edit|modify)\b.*(?:\n.*)?generated\b)"
)


def reason_to_skip(source: bytes, *, skip_generated: bool) -> str | None:
    head = source[:2048]
    if skip_generated and b"enerated" in head.lower() and re.search(_GENERATED, head):
        return "generated"
    # Only a file of long lines throughout counts; one long literal is ordinary source.
    if len(source) > 5000 and source.count(b"\n", 0, 4096) < 20 and len(source) > 500 * source.count(b"\n"):
        return "minified"
    return None


def is_indented_too_deeply(source: bytes) -> bool:
    # Each level needs a longer indent than the last, so a small file cannot have many.
    return len(source) > MAX_NESTING**2 // 2 and len(set(re.findall(rb"\n([ \t]+)\S", source))) > MAX_NESTING


def is_too_deep(source: bytes) -> bool:
    """Whether a full parse is at risk. Brackets in strings count too, so their limit is higher."""
    steps = memoryview(source.translate(_BRACKET_STEPS, _NOT_BRACKETS)).cast("b")
    return max(accumulate(steps, initial=0)) > MAX_BRACKET_NESTING or is_indented_too_deeply(source)
