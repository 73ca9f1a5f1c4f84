"""Walking a tree as .gitignore files allow, with or without git."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from clusterls.errors import UserError
from clusterls.workspace.exclusions import ENVIRONMENT_MARKS, TOOL_FOLDERS
from clusterls.workspace.project import git_root


def unignored(root: Path, should_exclude: Callable[[Path], bool]) -> Iterator[Path]:
    """What git would not ignore. An excluded folder is not entered."""
    import rignore

    if str(root).encode(errors="replace").decode() != str(root):
        raise UserError(f"{root}: the project's path is not UTF-8")
    in_git = git_root(root) is not None
    walker = rignore.walk(
        root,
        ignore_hidden=False,
        read_ignore_files=False,
        read_global_git_ignore=False,  # Everyone who checks the project gets the same findings.
        read_parents_ignores=in_git,
        require_git=in_git,
        should_exclude_entry=should_exclude,
    )
    while True:
        try:
            yield from walker
        except OSError:
            continue  # A folder that vanished or cannot be read; the walk goes on.
        return


def unignored_files(root: Path) -> Iterator[str]:
    """Every file that git would not ignore, less environments and installed packages."""
    installed = {"node_modules", ".venv", "site-packages", *TOOL_FOLDERS}

    def is_foreign(entry: Path) -> bool:
        return entry.name in installed or (
            os.path.isdir(entry) and any(os.path.exists(f"{entry}/{mark}") for mark in ENVIRONMENT_MARKS)
        )

    for entry in unignored(root, is_foreign):
        if entry.is_file() and not entry.is_symlink():
            yield entry.relative_to(root).as_posix()
