"""Quick fixes: rename, fix all like this, ignore here, allow this word."""

from pathlib import Path

import msgspec
from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from clusterls.errors import UserError
from clusterls.model import Finding
from clusterls.server import settings_file
from clusterls.server.edits import workspace_edit
from clusterls.server.places import path_of
from clusterls.server.protocol import failing_the_request
from clusterls.server.renaming import (
    Position,
    RenameData,
    announce_caveats,
    caveats,
    findings_like,
    rename_edit,
)
from clusterls.server.session import Session
from clusterls.server.suppressing import with_ignore_comment
from clusterls.text import split_lines
from clusterls.workspace.live import LiveProject

_QUICK_FIX = types.CodeActionKind.QuickFix


async def code_actions(session: Session, params: types.CodeActionParams) -> list[types.CodeAction]:
    file = path_of(params.text_document.uri)
    owner = file and session.projects.owner(file)
    if (
        not file
        or not owner
        or (params.context.only and not {"", _QUICK_FIX.value}.intersection(params.context.only))
    ):
        return []
    project, path = owner
    shown = session.publisher.shown.get(project.workspace.root, {}).get(path)
    buffer = session.places.buffers.get(file)
    text = buffer.text if buffer else project.read(path)
    lines = split_lines(text)
    actions = []
    for finding, diagnostic in zip(shown.findings, shown.diagnostics, strict=True) if shown else ():
        found = finding.declaration
        is_current = found.line <= len(lines) and lines[found.line - 1].startswith(
            found.name, found.column - 1
        )
        if is_current and params.range.start.line < found.line <= params.range.end.line + 1:
            offered = [
                *await _renames(session, project, finding, diagnostic.range.start),
                _ignore(session, file, text, finding),
                _allow(session, project, finding),
            ]
            for action in filter(None, offered):
                action.kind, action.diagnostics = _QUICK_FIX, [diagnostic]
                actions.append(action)
    return actions


async def resolve(session: Session, action: types.CodeAction) -> types.CodeAction:
    if not action.edit and action.data:
        try:
            data = msgspec.convert(action.data, RenameData)
        except msgspec.ValidationError as error:
            raise JsonRpcInvalidParams(f"the action's data: {error}") from None
        with failing_the_request():
            action.edit, plan = await rename_edit(session, data)
        announce_caveats(session, plan)
    return action


async def _renames(
    session: Session, project: LiveProject, finding: Finding, start: types.Position
) -> list[types.CodeAction | None]:
    found, new = finding.declaration, finding.suggestion
    if not new:
        return []
    uri = session.places.uri_of(project.workspace.root / found.path)
    one = RenameData("rename", uri, Position(start.line, start.character), found.name, new)
    actions = [await _planned(session, f"Rename to `{new}`", one)]
    if (count := len(findings_like(session, project, finding))) > 1:
        every = msgspec.structs.replace(one, action="renameAll")
        actions.append(await _planned(session, f"Fix all {count:,} like this", every))
    return actions


async def _planned(session: Session, title: str, data: RenameData) -> types.CodeAction | None:
    """Planning is slow, so it waits until the fix is chosen if the client can ask then."""
    action = types.CodeAction(title, is_preferred=data.action == "rename", data=msgspec.to_builtins(data))
    document = session.server.client_capabilities.text_document
    abilities = document and document.code_action
    if abilities and abilities.resolve_support and "edit" in abilities.resolve_support.properties:
        return action
    try:
        action.edit, plan = await rename_edit(session, data)
    except (UserError, OSError) as error:
        action.disabled = types.CodeActionDisabled(str(error))
        return action if abilities and abilities.disabled_support else None
    if summary := caveats(plan):  # The fix is only on offer, so a message would be out of place.
        action.title += f" ({summary})"
    return action


def _ignore(session: Session, file: Path, text: str, finding: Finding) -> types.CodeAction:
    found = finding.declaration
    column, inserted = with_ignore_comment(text, found, finding.rule)
    place = session.places.range_of(split_lines(text)[found.line - 1], found.line, column, "")
    edit = workspace_edit(session, session.places.buffers, {file: [types.TextEdit(place, inserted)]})
    return types.CodeAction(f"Ignore `{finding.rule}` here", edit=edit)


def _allow(session: Session, project: LiveProject, finding: Finding) -> types.CodeAction | None:
    if not finding.word or project.lone_files:
        return None
    title = f"Allow `{finding.word}` in this project"
    addition = {
        "uri": session.places.uri_of(settings_file.file_of(project.workspace.root)),
        "settings": {"allow-words": [finding.word]},
    }
    return types.CodeAction(title, command=types.Command(title, settings_file.COMMAND, arguments=[addition]))
