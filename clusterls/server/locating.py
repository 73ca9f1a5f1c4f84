"""Where a class is now, for a view or a map that was drawn before its file was edited."""

from lsprotocol import types
from msgspec import Struct

from clusterls.errors import UserError
from clusterls.server.places import path_of
from clusterls.server.session import Session
from clusterls.text import read_text, split_lines
from clusterls.workspace.live import declarations_in


class ClassPlace(Struct, rename="camel"):
    uri: str
    line: int
    """Where the class was, counted from 1. It decides between namesakes."""
    name: str | None = None
    qualified_name: str | None = None


async def locate(session: Session, place: ClassPlace) -> types.Range | None:
    """The range of the class's name; None if the file no longer declares it."""
    if not (file := path_of(place.uri)):
        raise UserError(f"{place.uri} is not a file")
    buffer = session.places.buffers.get(file)
    text = buffer.text if buffer else read_text(file)
    path = owner[1] if (owner := session.projects.owner(file)) else file.name
    found = min(
        (each for each in declarations_in(path, text) if place.name in (None, each.name)),
        key=lambda each: (each.qualified_name != place.qualified_name, abs(each.line - place.line)),
        default=None,
    )
    if found is None:
        return None
    return session.places.range_of(split_lines(text)[found.line - 1], found.line, found.column, found.name)
