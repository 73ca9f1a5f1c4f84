"""Bytes to text, for every file that clusterls reads, and text to lines."""

import codecs
import re
from pathlib import Path

from clusterls.errors import UserError

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "iso-8859-1"]
# Offered only where accents come in a row: else a file whose only one is in `Café` is taken for one of these.
_OTHER_SCRIPTS = ["cp1251", "cp1253", "cp932", "cp949", "gb18030", "big5hkscs"]
# Python and Ruby files can name any other, and the detector then goes by that.
_CODING_LINE = rb"(?i)(?:.*\n)?[ \t]*#.*?coding[:=][ \t]*+(?!utf)"


def encoding_of(data: bytes) -> str | None:
    """The codec that reads `data` and drops its BOM, or None for binary data."""
    # Nearly every source file. Loading the detector would double the time of a hook's run.
    if b"\0" not in data and (data.isascii() or data.decode(errors="ignore").encode() == data):
        return "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"
    import chardet

    likely = _ENCODINGS + _OTHER_SCRIPTS if re.search(rb"[\x80-\xff]{3}", data) else _ENCODINGS
    candidates = None if re.match(_CODING_LINE, data) else likely
    return chardet.detect(data, include_encodings=candidates, max_bytes=len(data) or 1)["encoding"]


def decode(data: bytes, origin: object) -> str:
    """The text in `data`, without a BOM and with its line ends as they are."""
    encoding = encoding_of(data)
    if encoding is None:
        raise UserError(f"{origin}: not a text file")
    return data.decode(encoding, "replace")


def read_text(path: Path) -> str:
    return decode(path.read_bytes(), path)


def split_lines(text: str) -> list[str]:
    """Lines as editors count them: unlike `str.splitlines`, a form feed or U+2028 ends none."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def counted(count: int, noun: str) -> str:
    """`1 class`, `1,200 classes`."""
    ending = "" if count == 1 else "es" if noun.endswith("s") else "s"
    return f"{count:,} {noun}{ending}"
