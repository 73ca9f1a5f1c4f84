"""The rename quick fixes: the planner's answer as a workspace edit."""

import asyncio
import threading
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from lsprotocol import types
from msgspec import Struct

from clusterls.errors import UserError
from clusterls.model import Declaration, Finding
from clusterls.rename import Plan, Rename, plan_move, plan_rename, plan_renames
from clusterls.server.edits import workspace_edit
from clusterls.server.places import path_of
from clusterls.server.session import Session
from clusterls.text import counted, split_lines
from clusterls.workspace import Workspace
from clusterls.workspace.live import LiveProject, declarations_in
from clusterls_engine.names.words import split_words
from clusterls_engine.progress import Progress

_LISTED = 3


class Position(Struct):
    line: int
    character: int


class RenameData(Struct, rename="camel"):
    """The `data` of a quick fix. A client that has renamed the class by other means asks for `move`."""

    action: Literal["rename", "renameAll", "move"]
    uri: str
    position: Position
    old_name: str
    new_name: str


def findings_like(session: Session, project: LiveProject, finding: Finding) -> list[Finding]:
    """Those on screen that have its rule and ask for the same words to be swapped, itself included."""

    def change(each: Finding) -> object:
        old, new = (Counter(split_words(name or "")) for name in (each.declaration.name, each.suggestion))
        return each.rule, old - new, new - old

    wanted, shown = change(finding), session.publisher.shown.get(project.workspace.root, {})
    return [each for path in sorted(shown) for each in shown[path].findings if change(each) == wanted]


async def rename_edit(session: Session, data: RenameData) -> tuple[types.WorkspaceEdit, Plan]:
    """Raises `UserError` with the reason if nothing can be renamed safely."""
    file = path_of(data.uri)
    owner = file and session.projects.owner(file)
    if not owner or owner[0].lone_files:
        raise UserError("a rename needs a project, to find the references; open the file's folder")
    project, path = owner
    root, buffers = project.workspace.root, dict(session.places.buffers)
    texts = {
        each.relative_to(root).as_posix(): buffer.text
        for each, buffer in buffers.items()
        if each.is_relative_to(root) and (each.exists() or each.relative_to(root).as_posix() in project.texts)
    }
    alike = _alike(session, project, path, data) if data.action == "renameAll" else []

    def plan(progress: Progress) -> Plan:
        # Its own look at the disk: the index may be a poll behind, and a missed file would break code.
        workspace = Workspace(root, settings=project.workspace.settings, progress=progress)

        def current(path: str, line: int, name: str) -> Declaration:
            for found in declarations_in(path, texts[path] if path in texts else workspace.read(path)):
                if (found.line, found.name) == (line, name):
                    return found
            raise UserError(f"`{name}` has been edited since the fix was offered")

        found = current(path, data.position.line + 1, data.old_name)
        if data.action != "renameAll":
            plan_one = plan_move if data.action == "move" else plan_rename
            return plan_one(workspace, found, data.new_name, texts, progress)
        renames = [Rename(current(was.path, was.line, was.name), new, unattended=True) for was, new in alike]
        return plan_renames(workspace, renames, texts, progress)

    planned = await _until_cancelled(plan)
    if planned.refused and not planned.renamed:
        raise UserError(f"nothing can be renamed: {'; '.join(_refusals(planned)[:_LISTED])}")
    moves = {root / source: root / target for source, target in planned.moves.items()}
    return workspace_edit(session, buffers, _text_edits(session, root, planned), moves=moves), planned


def _alike(
    session: Session, project: LiveProject, path: str, data: RenameData
) -> list[tuple[Declaration, str]]:
    shown = session.publisher.shown.get(project.workspace.root, {}).get(path)
    for finding in shown.findings if shown else ():
        if (finding.declaration.name, finding.suggestion) == (data.old_name, data.new_name):
            alike = findings_like(session, project, finding)
            return [(each.declaration, each.suggestion) for each in alike if each.suggestion]
    raise UserError(f"`{data.old_name}` is no longer reported")


async def _until_cancelled(plan: Callable[[Progress], Plan]) -> Plan:
    """A thread cannot be killed, so it stops itself at its next report of progress."""
    is_abandoned = threading.Event()

    def progress(stage: str, done: int, total: int) -> None:
        if is_abandoned.is_set():
            raise asyncio.CancelledError

    try:
        return await asyncio.to_thread(plan, progress)
    finally:
        is_abandoned.set()


def _text_edits(session: Session, root: Path, plan: Plan) -> dict[Path, list[types.TextEdit]]:
    edits = {}
    for path, in_file in plan.edits.items():
        lines = split_lines(plan.texts[path])
        edits[root / path] = [
            types.TextEdit(
                session.places.range_of(lines[each.line - 1], each.line, each.column, each.old), each.new
            )
            for each in in_file
        ]
    return edits


def caveats(plan: Plan) -> str:
    """In brief, what the edit leaves undone. Empty if nothing."""
    refused = [f"`{rename.declaration.name}`" for rename in plan.refused]
    places = [f"{each.path}:{each.line}" for each in plan.mentions]
    parts = [
        f"{counted(len(items), noun)} {state}: {', '.join(items[:_LISTED])}{', …' * (len(items) > _LISTED)}"
        for items, noun, state in (
            (refused, "class", "cannot be renamed"),
            (places, "place", "to check by hand"),
        )
        if items
    ]
    return "; ".join(parts)


def announce_caveats(session: Session, plan: Plan) -> None:
    if summary := caveats(plan):
        places = [
            f"{each.path}:{each.line}:{each.column}: {each.text} ({each.note or 'keeps the old name'})"
            for each in plan.mentions
        ]
        listing = "\n".join([*_refusals(plan), *places])
        session.server.window_log_message(types.LogMessageParams(types.MessageType.Info, listing))
        message = f"clusterls: {summary}. The log has the details."
        session.server.window_show_message(types.ShowMessageParams(types.MessageType.Warning, message))


def _refusals(plan: Plan) -> list[str]:
    return [f"`{rename.declaration.name}`: {reason}" for rename, reason in plan.refused.items()]
