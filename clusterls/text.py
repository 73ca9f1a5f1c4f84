"""Bytes to text, for every file that clusterls reads, and text to lines."""

import codecs
import os

from clusterls.errors import UserError


def encoding_of(data: bytes) -> str | None:
    """The codec that reads `data` and drops its BOM, or None for binary data."""
    # Nearly every file is UTF-8, and the detector takes ten times as long as scanning it does.
    if b"\0" not in data and (data.isascii() or data.decode(errors="ignore").encode() == data):
        return "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"
    import chardet

    era = chardet.EncodingEra.MODERN_WEB
    return chardet.detect(data, encoding_era=era, prefer_superset=True, max_bytes=len(data))["encoding"]


def decode(data: bytes, origin: object) -> str:
    """The text in `data`, without a BOM and with its line ends as they are."""
    encoding = encoding_of(data)
    if encoding is None:
        raise UserError(f"{origin}: not a text file")
    return data.decode(encoding, "replace")


def as_utf8(data: bytes, origin: object) -> bytes:
    """`decode(data, origin).encode()`, without the round trip for ASCII."""
    return data if data.isascii() and 0 not in data else decode(data, origin).encode()


def read_text(path: os.PathLike[str]) -> str:
    with open(path, "rb") as file:
        return decode(file.read(), path)


def split_lines(text: str) -> list[str]:
    """Lines as editors count them: unlike `str.splitlines`, a form feed or U+2028 ends none."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def counted(count: int, noun: str) -> str:
    """`1 class`, `1,200 classes`."""
    ending = "" if count == 1 else "es" if noun.endswith("s") else "s"
    return f"{count:,} {noun}{ending}"
