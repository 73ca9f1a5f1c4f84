"""The rename quick fix: the planner's answer as a workspace edit."""

import asyncio
from pathlib import Path

from lsprotocol import types

from clusterls.errors import UserError
from clusterls.rename import Plan, plan_rename
from clusterls.server.edits import workspace_edit
from clusterls.server.session import Session
from clusterls.text import counted, split_lines
from clusterls.workspace import Workspace
from clusterls.workspace.live import declarations_in


async def rename_edit(
    session: Session, file: Path, line: int, old: str, new: str
) -> tuple[types.WorkspaceEdit, Plan]:
    """Raises `UserError` with the reason if the class at `line` cannot be renamed safely."""
    owner = session.projects.owner(file)
    if not owner or owner[0].lone_files:
        raise UserError("a rename needs a project, to find the references; open the file's folder")
    project, path = owner
    root, buffers = project.workspace.root, dict(session.places.buffers)
    texts = {
        each.relative_to(root).as_posix(): buffer.text
        for each, buffer in buffers.items()
        if each.is_relative_to(root)
    }

    def plan() -> Plan:
        # Its own look at the disk: the index may be a poll behind, and a missed file would break code.
        workspace = Workspace(root, settings=project.workspace.settings)
        declarations = declarations_in(path, texts[path] if path in texts else workspace.read(path))
        found = next((each for each in declarations if (each.line, each.name) == (line, old)), None)
        if found is None:
            raise UserError(f"`{old}` has been edited since the fix was offered")
        return plan_rename(workspace, found, new, texts)

    planned = await asyncio.to_thread(plan)
    edits = {}
    for edited, in_file in planned.edits.items():
        lines = split_lines(planned.texts[edited])
        edits[root / edited] = [
            types.TextEdit(
                session.places.range_of(lines[edit.line - 1], edit.line, edit.column, edit.old), edit.new
            )
            for edit in in_file
        ]
    moves = {root / source: root / target for source, target in planned.moves.items()}
    return workspace_edit(session, buffers, edits, moves=moves), planned


def announce_mentions(session: Session, old: str, plan: Plan) -> None:
    if plan.mentions:
        places = [f"{each.path}:{each.line}:{each.column}: {each.text}" for each in plan.mentions]
        listing = "\n".join([f"The rename leaves these mentions of `{old}` as they are:", *places])
        session.server.window_log_message(types.LogMessageParams(types.MessageType.Info, listing))
        first = ", ".join(f"{each.path}:{each.line}" for each in plan.mentions[:3])
        more = "; the log lists them all" if len(places) > 3 else ""
        summary = (
            f"clusterls: {counted(len(places), 'mention')} of `{old}` outside code will stay: {first}{more}"
        )
        session.server.window_show_message(types.ShowMessageParams(types.MessageType.Warning, summary))
