"""The comment that silences a finding."""

import re

from clusterls.model import Declaration
from clusterls.scan.languages import language_of
from clusterls.text import split_lines

_IGNORE_LIST = re.compile(r"clusterls:\s*ignore\[")


def with_ignore_comment(text: str, found: Declaration, rule: str) -> tuple[int, str]:
    """The column on the declaration's line, counted from 1, and what to insert there."""
    language = language_of(found.path)
    assert language
    line = split_lines(text)[found.line - 1]
    if existing := _IGNORE_LIST.search(line, found.column):
        return existing.end() + 1, f"{rule}, "
    comment = f"{language.comment} clusterls: ignore[{rule}]"
    if not any(sign in line[found.column :] for sign in ('"', "'", "`", "\\", "/*", "?>")):
        return len(line.rstrip()) + 1, f"{'  ' if language.name == 'python' else ' '}{comment}"
    # The line may end inside a string or a comment, so the comment gets a line of its own.
    indent = line[: len(line) - len(line.lstrip())]
    return 1, indent + comment + ("\r\n" if "\r\n" in text else "\n")
