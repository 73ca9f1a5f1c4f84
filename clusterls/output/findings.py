"""Findings for people: each with its source line, as a compiler shows them."""

import os
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path

from clusterls.model import Finding
from clusterls.output.terminal import BLUE, BOLD, CYAN, DIM, GREEN, YELLOW, paint, printable
from clusterls.text import counted, split_lines

_COLOURS = {"warning": YELLOW, "info": CYAN, "hint": DIM}
_CONTEXT = 100


def shown_path(root: Path, path: str) -> str:
    """A path that the terminal can open: relative to the current folder, if it lies below it."""
    absolute = os.path.join(root, *path.split("/"))
    return printable(absolute.removeprefix(os.path.join(os.getcwd(), "")))


def print_findings(findings: Sequence[Finding], root: Path, read: Callable[[str], str]) -> None:
    for path, in_file in groupby(findings, lambda finding: finding.declaration.path):
        lines = split_lines(read(path))
        for finding in in_file:
            found, colour = finding.declaration, _COLOURS[finding.severity]
            place = f"{paint(shown_path(root, path), BOLD)}:{found.line}:{found.column}:"
            print(place, paint(f"{finding.severity}[{finding.rule}]", colour), printable(finding.message))
            if found.line <= len(lines):
                _print_excerpt(finding, lines[found.line - 1], colour)
            print()


def summary_line(findings: Sequence[Finding], classes: int) -> str:
    counts = Counter(finding.severity for finding in findings)
    found = ", ".join(counted(counts[level], level) for level in ("warning", "info", "hint") if counts[level])
    return (
        f"Found {found} in {counted(classes, 'class')}."
        if found
        else f"No findings in {counted(classes, 'class')}."
    )


def _print_excerpt(finding: Finding, line: str, colour: str) -> None:
    found = finding.declaration
    start = found.column - 1
    before = printable(line[max(start - _CONTEXT, 0) : start].expandtabs(4))
    rest = printable(line[start : start + len(found.name) + _CONTEXT].rstrip())
    gutter = paint(f"{'':{len(str(found.line))}} |", BLUE)
    advice = f" rename to {paint(finding.suggestion, GREEN)}" if finding.suggestion else ""
    print(gutter)
    print(paint(f"{found.line} |", BLUE), before + rest)
    print(gutter, " " * _width(before) + paint("^" * _width(found.name), colour) + advice)


def _width(text: str) -> int:
    return sum(
        (unicodedata.east_asian_width(char) in "WF") + (not unicodedata.combining(char)) for char in text
    )
