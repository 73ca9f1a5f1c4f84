"""What both kinds of outline share: headers, and source with its comments and strings blanked."""

import re

from msgspec import Struct

IDENTIFIER = rb"[\w$\x80-\xff]++"


class Header(Struct):
    start: int
    text: bytes
    """The source from `start` to the body, and an empty body."""
    end: int
    """An offset that is past the headers inside this one, and not past any other."""


def mask(source: bytes, token: re.Pattern[bytes]) -> bytes:
    """Replace each match of `token`, which is one group, by as many NUL bytes."""
    parts = token.split(source)
    parts[1::2] = map(bytes, map(len, parts[1::2]))
    return b"".join(parts)


def is_balanced(code: bytes, pairs: tuple[bytes, ...] = (b"()", b"[]", b"{}")) -> bool:
    return all(code.count(opening) == code.count(closing) for opening, closing in pairs)
