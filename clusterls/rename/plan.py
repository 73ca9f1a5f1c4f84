"""What a rename would do. Lines and columns count code points from 1."""

import io
from collections.abc import Iterable

from msgspec import Struct, to_builtins

from clusterls.errors import UserError
from clusterls.model import Declaration, Finding


class RenameRefusedError(UserError):
    """The rename might break code, so nothing is changed. The message gives the place and the reason."""


class Edit(Struct, frozen=True, order=True):
    line: int
    column: int
    old: str
    new: str


class Mention(Struct, frozen=True, order=True, omit_defaults=True):
    """A place for a person to check. Without a note, it spells the old name and was not changed."""

    path: str
    line: int
    column: int
    text: str
    note: str = ""


class Rename(Struct, frozen=True):
    declaration: Declaration
    new: str
    unattended: bool = False
    """Nobody chose this one rename, so it is refused if stored data would change."""


class Plan(Struct, frozen=True):
    edits: dict[str, list[Edit]]
    """By old path, in source order."""
    texts: dict[str, str]
    """What each edited file held when the plan was made."""
    moves: dict[str, str]
    mentions: list[Mention]
    renamed: list[Rename]
    """Includes the test classes that follow."""
    refused: dict[Rename, str]
    """With the reason for each."""


def edited(text: str, edits: list[Edit]) -> str:
    lines = io.StringIO(text, newline="").readlines()
    for edit in reversed(edits):
        line, start = lines[edit.line - 1], edit.column - 1
        lines[edit.line - 1] = line[:start] + edit.new + line[start + len(edit.old) :]
    return "".join(lines)


def renames_for(findings: Iterable[Finding]) -> list[Rename]:
    """For each class, the likeliest of the suggestions with the highest severity."""
    ranked = sorted(
        findings, key=lambda each: (each.severity == "warning", each.severity == "info", each.probability)
    )
    best = {each.declaration: each.suggestion for each in ranked if each.suggestion}
    return [Rename(found, best[found], unattended=True) for found in sorted(best)]


def plan_json(plan: Plan, *, written: bool) -> dict[str, object]:
    def brief(rename: Rename) -> dict[str, object]:
        found = rename.declaration
        return {"old": found.name, "new": rename.new, "path": found.path, "line": found.line}

    return {
        "renamed": [*map(brief, plan.renamed)],
        "refused": [brief(rename) | {"reason": reason} for rename, reason in plan.refused.items()],
        "edits": [
            {"path": path, **to_builtins(edit)} for path, edits in plan.edits.items() for edit in edits
        ],
        "moves": [{"old": old, "new": new} for old, new in plan.moves.items()],
        "mentions": to_builtins(plan.mentions),
        "written": written,
    }
