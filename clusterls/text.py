"""Bytes to text, for every file that clusterls reads."""

from pathlib import Path

from clusterls.errors import UserError

# A short list keeps the answer right for a file with a single accented letter.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "iso-8859-1"]


def encoding_of(data: bytes) -> str | None:
    """The codec that reads `data` and drops its BOM, or None for binary data."""
    import chardet  # Slow to import, and a run over cached files never needs it.

    return chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) or 1)["encoding"]


def decode(data: bytes, origin: object) -> str:
    """The text in `data`, without a BOM and with its line ends as they are."""
    encoding = encoding_of(data)
    if encoding is None:
        raise UserError(f"{origin}: not a text file")
    return data.decode(encoding, "replace")


def read_text(path: Path) -> str:
    return decode(path.read_bytes(), path)
