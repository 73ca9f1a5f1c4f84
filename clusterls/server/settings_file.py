"""Adding to a project's settings, to allow a word or settle a split.

The server writes the file itself. An edit handed to the editor would stay unsaved in a buffer that the
server is never sent, so the finding would remain and the next edit would be made from stale text.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lsprotocol import types
from msgspec import Struct

from clusterls.atomic import replacing
from clusterls.config import CONFIG_NAMES, config_file, settings_table
from clusterls.errors import UserError
from clusterls.server.edits import workspace_edit
from clusterls.server.places import path_of
from clusterls.server.session import Session
from clusterls.text import decode, encoding_of

COMMAND = "clusterls.addSettings"


class Addition(Struct):
    uri: str
    """The settings file, as `file_of` names it."""
    settings: dict[str, Any]


def file_of(root: Path) -> Path:
    """The file that holds a project's settings, or is to hold them."""
    own, shared = (root / name for name in CONFIG_NAMES)
    return config_file(root) or (shared if shared.is_file() else own)


async def add_settings(session: Session, addition: Addition) -> None:
    target = path_of(addition.uri)
    config = next((file for file in map(file_of, session.projects.by_root) if file.resolve() == target), None)
    if not config or not target:
        raise UserError(f"{addition.uri} does not hold the settings of an open project")
    data = config.read_bytes() if config.exists() else b""
    saved = decode(data, config)
    with replacing(config) as scratch:
        edited = with_settings(saved, config, addition.settings)
        scratch.write_bytes(edited.encode(encoding_of(data) or "utf-8"))
    session.disk_changed()

    # Saving the user's own changes later must not undo this one.
    if (buffer := session.places.buffers.get(target)) and buffer.text != saved:
        everything = types.Range(types.Position(0, 0), session.places.end_of(buffer.text))
        change = types.TextEdit(everything, with_settings(buffer.text, config, addition.settings))
        edit = workspace_edit(session, session.places.buffers, {target: [change]})
        await session.server.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(edit))


def with_settings(text: str, config: Path, settings: Mapping[str, Any]) -> str:
    """The file's text with `settings` merged in. Comments and layout stay, and nothing is added twice."""
    import tomlkit  # On first use, to keep the start quick.
    from tomlkit.exceptions import TOMLKitError

    plain = text.replace("\r\n", "\n")
    try:
        document = tomlkit.parse(plain)
        if config.name == "pyproject.toml" and "clusterls" not in document.get("tool", {}):
            document = tomlkit.parse(plain.rstrip("\n") + "\n\n[tool.clusterls]\n")
        _merge(settings_table(document, config), settings)
        edited = tomlkit.dumps(document)
        tomlkit.parse(edited)  # A file that no tool can read is never written.
    except (TOMLKitError, AttributeError, TypeError) as error:
        raise UserError(f"{config} was left as it is, since it is not valid: {error}") from None
    return edited.replace("\n", "\r\n") if "\r\n" in text else edited


def _merge(table: Any, settings: Mapping[str, Any]) -> None:
    for key, value in settings.items():
        if key in table and isinstance(value, list):
            for item in value:
                if item not in table[key]:
                    table[key].append(item)
        elif key in table and isinstance(value, dict):
            _merge(table[key], value)
        else:
            table[key] = value
