"""What an outline and a full parse both make of a file."""

from msgspec import Struct


class Definition(Struct, gc=False):
    """A named stretch of source, in bytes: a type, or a function or namespace that may hold one."""

    start: int
    end: int
    role: str
    """The capture's name in the query; docs/languages.md lists them."""
    name: str
    name_start: int
    bases: list[str]


class Outline(Struct, gc=False):
    """What a file defines, in source order."""

    definitions: list[Definition]
    code: bytes = b""
    """The source with NUL bytes for comments and strings, at least as far as the last definition's name."""
