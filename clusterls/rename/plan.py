"""What a rename would do. Lines and columns count code points from 1."""

import re

from msgspec import Struct

from clusterls.errors import UserError


class RenameRefusedError(UserError):
    """The rename might break code, so nothing is changed. The message gives the place and the reason."""


class Edit(Struct, frozen=True, order=True):
    line: int
    column: int
    old: str
    new: str


class Mention(Struct, frozen=True, order=True):
    """A place that has the old name and is left for a person to judge."""

    path: str
    line: int
    column: int
    text: str


class Plan(Struct, frozen=True):
    edits: dict[str, list[Edit]]
    """By old path, in source order."""
    texts: dict[str, str]
    """What each edited file held when the plan was made."""
    moves: dict[str, str]
    mentions: list[Mention]


def edited(text: str, edits: list[Edit]) -> str:
    starts = [0, *(end.end() for end in re.finditer(r"\r\n?|\n", text))]
    pieces = []
    done = 0
    for edit in edits:
        start = starts[edit.line - 1] + edit.column - 1
        pieces += [text[done:start], edit.new]
        done = start + len(edit.old)
    return "".join([*pieces, text[done:]])
