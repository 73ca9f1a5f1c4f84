"""Which project a path belongs to."""

import os
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from clusterls.config import config_file
from clusterls.errors import UserError


def is_root(folder: Path) -> bool:
    return os.path.exists(folder / ".git") or config_file(folder) is not None


def find_root(folder: Path, test: Callable[[Path], bool] = is_root) -> Path | None:
    """The nearest folder, from `folder` up, that is a git work tree or has clusterls settings."""
    return next(filter(test, (folder, *folder.parents)), None)


def git_root(folder: Path) -> Path | None:
    return next((above for above in (folder, *folder.parents) if os.path.exists(above / ".git")), None)


def is_utf8(path: str) -> bool:
    return path.isascii() or path.encode(errors="replace").decode() == path


def is_too_broad(folder: Path) -> bool:
    """Whether `folder` is the home folder or above it, and so too large to take for a project unasked."""
    return Path(os.path.realpath(os.path.expanduser("~"))).is_relative_to(folder) or folder == folder.parent


def group_by_root(paths: Iterable[str | Path]) -> dict[Path, list[str]]:
    """Each project that the paths touch, with the paths relative to it; the root itself is `""`."""

    # A hook passes thousands of files that share their parents.
    is_known_root = cache(is_root)
    resolve = cache(lambda folder: Path(folder).resolve())
    root_of = cache(lambda folder: find_root(folder, is_known_root))
    located = []
    for given in paths:
        if not os.path.lexists(given):
            raise UserError(f"{given}: no such file or folder")
        folder, name = (os.fspath(given), "") if os.path.isdir(given) else os.path.split(given)
        located.append((resolve(folder), root_of(resolve(folder)), name))

    loose = [folder if not name else _folder_for_file(folder) for folder, root, name in located if not root]
    shared = Path(os.path.commonpath(loose)) if loose else Path()
    groups: dict[Path, list[str]] = {}
    for place, found, name in located:
        root = found or (place if is_too_broad(shared) else shared)
        groups.setdefault(root, []).append("/".join([*place.parts[len(root.parts) :], name]).strip("/"))
    return groups


def _folder_for_file(folder: Path) -> Path:
    """A file outside any project is judged with the rest of the current folder."""
    current = Path.cwd().resolve()
    return current if folder.is_relative_to(current) and not is_too_broad(current) else folder
