"""Workspace edits, in the form that the client can apply."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from lsprotocol import types
from rapidfuzz.distance import Postfix, Prefix

from clusterls.errors import UserError
from clusterls.server.places import Buffer, Places
from clusterls.server.session import Session

FileOperation = types.CreateFile | types.RenameFile


def workspace_edit(
    session: Session,
    buffers: Mapping[Path, Buffer],
    edits: Mapping[Path, list[types.TextEdit]],
    *,
    create: Sequence[Path] = (),
    moves: Mapping[Path, Path] | None = None,
) -> types.WorkspaceEdit:
    """`buffers` are those that the edits were worked out from, whose versions they carry."""
    workspace = session.server.client_capabilities.workspace
    abilities = workspace and workspace.workspace_edit
    operations = (abilities and abilities.document_changes and abilities.resource_operations) or ()
    uri_of = session.places.uri_of
    if (create and "create" not in operations) or (moves and "rename" not in operations):
        raise UserError("this editor cannot create or rename files; use the command line")
    if not (abilities and abilities.document_changes):
        return types.WorkspaceEdit(changes={uri_of(file): in_file for file, in_file in edits.items()})
    changes: list[types.TextDocumentEdit | FileOperation | types.DeleteFile] = [
        types.CreateFile(uri_of(file), options=types.CreateFileOptions(ignore_if_exists=True))
        for file in create
    ]
    for file, in_file in edits.items():
        version = buffers[file].version if file in buffers else None
        document = types.OptionalVersionedTextDocumentIdentifier(uri=uri_of(file), version=version)
        changes.append(types.TextDocumentEdit(document, list(in_file)))
    changes += [types.RenameFile(uri_of(old), uri_of(new)) for old, new in (moves or {}).items()]
    return types.WorkspaceEdit(document_changes=changes)


def smallest_edit(old: str, new: str, places: Places) -> types.TextEdit:
    """One edit that turns `old` into `new`, leaving the lines that they share at either end."""
    old_lines, new_lines = re.split("(?<=\n)", old), re.split("(?<=\n)", new)
    head = Prefix.similarity(old_lines[:-1], new_lines[:-1])
    tail = Postfix.similarity(old_lines[head:], new_lines[head:])
    start, end = ("".join(old_lines[:count]) for count in (head, len(old_lines) - tail))
    span = types.Range(places.end_of(start), places.end_of(end))
    return types.TextEdit(span, "".join(new_lines[head : len(new_lines) - tail]))
