"""Bytes to text, for every file that clusterls reads, and text to lines."""

from pathlib import Path

from clusterls.errors import UserError

# A short list keeps the answer right for a file with a single accented letter.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "iso-8859-1"]


def encoding_of(data: bytes) -> str | None:
    """The codec that reads `data` and drops its BOM, or None for binary data."""
    if data.isascii() and b"\0" not in data:
        return "utf-8"  # Most source files, which would otherwise double the time of a scan.
    import chardet

    return chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) or 1)["encoding"]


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
