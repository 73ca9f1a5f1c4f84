"""`clusterls: ignore[rule]` comments."""

import re

MARKER = "clusterls:"
_COMMENT = re.compile(r"(?:#|//|/\*)(?:.*?\s)?clusterls:\s*ignore(?:\[([^\]]*)\]|(?![\w\[-]))")
_STRING = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'""")
_PREAMBLE = ("#", "//", "/*", "*", "@", "[")


def ignored_rules(lines: list[str], row: int, top: int) -> tuple[str, ...]:
    """The rules ignored on line `row`, or in the comments and annotations directly above it.

    Lines above `top` belong to an earlier declaration.
    """
    first = row
    while first > top and lines[first - 1].lstrip().startswith(_PREAMBLE):
        first -= 1
    rules: set[str] = set()
    for line in lines[first : row + 1]:
        if MARKER in line and (match := _COMMENT.search(_STRING.sub("", line))):
            rules.update(["*"] if match[1] is None else match[1].replace(",", " ").split())
    return tuple(sorted(rules))
