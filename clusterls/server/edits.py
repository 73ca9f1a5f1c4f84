"""Workspace edits, in the form that the client can apply."""

from collections.abc import Mapping
from pathlib import Path

from lsprotocol import types

from clusterls.errors import UserError
from clusterls.server.places import Buffer
from clusterls.server.session import Session


def workspace_edit(
    session: Session,
    buffers: Mapping[Path, Buffer],
    edits: Mapping[Path, list[types.TextEdit]],
    *,
    moves: Mapping[Path, Path] | None = None,
) -> types.WorkspaceEdit:
    """`buffers` are those that the edits were worked out from, whose versions they carry."""
    workspace = session.server.client_capabilities.workspace
    abilities = workspace and workspace.workspace_edit
    operations = (abilities and abilities.document_changes and abilities.resource_operations) or ()
    uri_of = session.places.uri_of
    if moves and "rename" not in operations:
        raise UserError("this editor cannot rename files; use the command line")
    if not (abilities and abilities.document_changes):
        return types.WorkspaceEdit(changes={uri_of(file): in_file for file, in_file in edits.items()})
    changes: list[types.TextDocumentEdit | types.RenameFile] = []
    for file, in_file in edits.items():
        version = buffers[file].version if file in buffers else None
        document = types.OptionalVersionedTextDocumentIdentifier(uri=uri_of(file), version=version)
        changes.append(types.TextDocumentEdit(document, list(in_file)))
    changes += [types.RenameFile(uri_of(old), uri_of(new)) for old, new in (moves or {}).items()]
    return types.WorkspaceEdit(document_changes=changes)
