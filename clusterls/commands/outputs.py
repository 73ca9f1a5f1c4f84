"""Checks on the files that a command will write, made before its slow work."""

import os
from pathlib import Path

from clusterls.errors import UserError


def output_path(given: str, *suffixes: str, source: Path | None = None) -> Path:
    """`given` as an absolute path that ends in one of `suffixes`, if any, and does not replace `source`."""
    path = Path(os.path.abspath(given))
    if suffixes and path.suffix.lower() not in suffixes:
        raise UserError(f"{given}: the name must end in {' or '.join(suffixes)}")
    if path.is_dir():
        raise UserError(f"{given}: is a folder")
    if not path.parent.is_dir():
        raise UserError(f"{given}: the folder {path.parent} does not exist")
    if source and path.is_file() and path.samefile(source):
        raise UserError(f"{given}: writing it would replace the input")
    return path
