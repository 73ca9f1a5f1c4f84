"""Findings for people: each with its source line, as a compiler shows them."""

import os
import re
import shutil
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path

from clusterls.model import Finding
from clusterls.output.terminal import BLUE, BOLD, CYAN, DIM, GREEN, YELLOW, paint, printable
from clusterls.scan.languages import language_of
from clusterls.text import counted, split_lines
from clusterls.workspace.left_out import LeftOut

_COLOURS = {"warning": YELLOW, "info": CYAN, "hint": DIM}
_CONTEXT = 100
_PLAIN_PATHS = r"\w[\w./-]*(\0\w[\w./-]*){0,2}"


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


def summary_line(findings: Sequence[Finding], classes: int, recorded: int = 0) -> str:
    counts = Counter(finding.severity for finding in findings)
    found = ", ".join(counted(counts[level], level) for level in ("warning", "info", "hint") if counts[level])
    hidden = f", besides {recorded:,} in the baseline" if recorded else ""
    return f"{f'Found {found}' if found else 'No findings'} in {counted(classes, 'class')}{hidden}."


def left_out_lines(left_out: LeftOut, root: Path) -> list[str]:
    lines = [f"{shown_path(root, each.path)}: left out, {each.reason}" for each in left_out.named]
    parts = [
        f"{counted(counts.total(), noun)} ({_by_reason(counts)})"
        for noun, counts in (("file", left_out.files), ("folder", left_out.folders))
        if counts
    ]
    return [*lines, f"Left out {' and '.join(parts)}."] if parts else lines


def advice_lines(failing: Sequence[Finding], root: Path, options: Sequence[str]) -> list[str]:
    """How to fix and how to silence the findings that make a run fail. `options` are for `fix`."""
    import shlex

    first = failing[0]
    paths = sorted({shown_path(root, finding.declaration.path) for finding in failing})
    # A few paths are named, unless they need quoting, which differs between shells.
    program = _program()
    command = [program, "fix", *(paths if re.fullmatch(_PLAIN_PATHS, "\0".join(paths)) else ())]
    command += map(shlex.quote, options)
    if any(finding.severity != "warning" for finding in failing):
        command.append("--severity info")
    language = language_of(first.declaration.path)
    comment = f"{language.comment if language else '//'} clusterls: ignore[{first.rule}]"
    return [
        f"To fix: `{' '.join(command)}` shows the renames, and `--write` makes them.",
        f"To silence: put `{comment}` above the class, or accept all with `{program} baseline`.",
    ]


def _program() -> str:
    """How the user can start clusterls. pre-commit installs it in a folder that only the hook has on PATH."""
    if not os.environ.get("PRE_COMMIT"):
        return "clusterls"
    own_folder, *users_folders = os.get_exec_path()
    own = shutil.which("clusterls", path=own_folder)
    if not own or shutil.which("clusterls", path=os.pathsep.join(users_folders)):
        return "clusterls"
    return f'"{own}"' if " " in own else own


def _by_reason(counts: Counter[str]) -> str:
    if len(counts) == 1:
        return next(iter(counts))
    return ", ".join(f"{count:,} {reason}" for reason, count in counts.most_common())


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
