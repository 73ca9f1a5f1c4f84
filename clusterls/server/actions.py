"""Quick fixes: rename, ignore here, allow this word."""

from pathlib import Path

from lsprotocol import types

from clusterls.errors import UserError
from clusterls.model import Finding
from clusterls.server import settings_file
from clusterls.server.edits import workspace_edit
from clusterls.server.places import path_of
from clusterls.server.protocol import failing_the_request
from clusterls.server.renaming import announce_mentions, rename_edit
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
        if (
            is_current
            and finding.suggestion
            and params.range.start.line < found.line <= params.range.end.line + 1
        ):
            offered = [
                await _rename(session, file, finding, diagnostic),
                _ignore(session, file, text, finding),
                _allow(session, project, finding),
            ]
            for action in filter(None, offered):
                action.kind, action.diagnostics = _QUICK_FIX, [diagnostic]
                actions.append(action)
    return actions


async def resolve(session: Session, action: types.CodeAction) -> types.CodeAction:
    data = action.data
    if (
        not action.edit
        and isinstance(data, dict)
        and data.get("action") == "rename"
        and (file := path_of(data["uri"]))
    ):
        with failing_the_request():
            action.edit, plan = await rename_edit(
                session, file, data["position"]["line"] + 1, data["oldName"], data["newName"]
            )
        announce_mentions(session, data["oldName"], plan)
    return action


async def _rename(
    session: Session, file: Path, finding: Finding, diagnostic: types.Diagnostic
) -> types.CodeAction | None:
    found, new, start = finding.declaration, finding.suggestion, diagnostic.range.start
    if not new:
        return None
    position = {"line": start.line, "character": start.character}
    data = {
        "action": "rename",
        "uri": session.places.uri_of(file),
        "position": position,
        "oldName": found.name,
        "newName": new,
    }
    action = types.CodeAction(f"Rename to `{new}`", is_preferred=True, data=data)
    document = session.server.client_capabilities.text_document
    abilities = document and document.code_action
    if abilities and abilities.resolve_support and "edit" in abilities.resolve_support.properties:
        return action
    try:
        action.edit, plan = await rename_edit(session, file, found.line, found.name, new)
    except (UserError, OSError) as error:
        action.disabled = types.CodeActionDisabled(str(error))
        return action if abilities and abilities.disabled_support else None
    if plan.mentions:  # The fix is only on offer, so a message would be out of place.
        places = ", ".join(f"{each.path}:{each.line}" for each in plan.mentions[:3])
        action.title += f" (leaves mentions at {places}{', ...' if len(plan.mentions) > 3 else ''})"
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
