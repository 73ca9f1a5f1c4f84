"""Telling a test class from the helpers beside it."""

import re
from itertools import accumulate

from msgspec import structs

from clusterls.model import FileSummary

_TEST_METHOD = re.compile(
    rb"""[ \t](?:
        (?:@|\#?\[)(?:\w+\.)*(?:\w*(?:Test|Fact|Theory)|Test(?:Case|Method))\b
        | (?:def|function|void|fun|func)\ [Tt]est
        | test[ (]["']
    )""",
    re.VERBOSE,
)
_TESTS_ARE_FUNCTIONS = ("javascript", "typescript")
"""There `test("…")` stands outside any class, so a class in a test file is a helper."""


def with_tests_marked(summary: FileSummary, path: str, source: bytes) -> FileSummary:
    """Sets `holds_tests` on each top-level class that a test method follows before the next one starts."""
    folded = path.lower()
    if not summary.declarations or ("test" not in folded and "spec" not in folded):
        return summary
    outer = [found for found in summary.declarations if not found.nested and found.kind == "class"]
    if not outer or outer[0].language in _TESTS_ARE_FUNCTIONS:
        return summary
    starts = [0]
    if len(outer) > 1:
        lengths = [0, *accumulate(map(len, source.split(b"\n")))]
        starts = [lengths[found.line - 1] + found.line - 1 for found in outer]
    tests = {
        id(found)
        for found, start, end in zip(outer, starts, [*starts[1:], len(source)], strict=False)
        if _TEST_METHOD.search(source, start, end)
    }
    marked = [
        structs.replace(each, holds_tests=True) if id(each) in tests else each
        for each in summary.declarations
    ]
    return structs.replace(summary, declarations=tuple(marked))
