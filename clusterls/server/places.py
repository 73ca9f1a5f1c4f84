"""Paths and columns as the client writes them."""

import os
from pathlib import Path
from urllib.parse import quote

from lsprotocol import types
from msgspec import Struct
from pygls import uris

from clusterls.text import split_lines

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Buffer(Struct, frozen=True):
    uri: str
    version: int
    text: str


def path_of(uri: str) -> Path | None:
    """One path for every spelling of a file's URI; None if it is no file."""
    path = uris.to_fs_path(uri) if uri.startswith("file:") else None
    return Path(os.path.realpath(path)) if path else None


class Places:
    def __init__(self) -> None:
        self.encoding = "utf-16"
        self.folders: dict[Path, str] = {}
        """Each workspace folder's real path, and its URI, which may go through a link."""
        self.buffers: dict[Path, Buffer] = {}

    def uri_of(self, path: Path) -> str:
        if buffer := self.buffers.get(path):
            return buffer.uri
        for folder, uri in list(self.folders.items()):
            if path.is_relative_to(folder):
                return f"{uri.rstrip('/')}/{quote(path.relative_to(folder).as_posix())}"
        return path.as_uri()

    def range_of(self, line_text: str, line: int, column: int, written: str) -> types.Range:
        """Where `written` stands, from its line and code-point column, both counted from 1."""
        start = column - 1 if line_text.isascii() else self._units(line_text[: column - 1])
        return types.Range(
            types.Position(line - 1, start), types.Position(line - 1, start + self._units(written))
        )

    def line_before(self, text: str, position: types.Position) -> str:
        """The text of a line up to `position`."""
        lines = split_lines(text)
        line = lines[position.line] if position.line < len(lines) else ""
        codec, size = _CODECS[self.encoding]
        return line.encode(codec, "replace")[: position.character * size].decode(codec, "ignore")

    def end_of(self, text: str) -> types.Position:
        lines = split_lines(text)
        return types.Position(len(lines) - 1, self._units(lines[-1]))

    def _units(self, text: str) -> int:
        codec, size = _CODECS[self.encoding]
        return len(text.encode(codec, "replace")) // size
