"""Walking a tree as its .gitignore files allow, where there is no git to ask."""

import os
from pathlib import Path

import rignore

from clusterls.workspace.exclusions import ENVIRONMENT_MARKS, INSTALLED_FOLDERS, TOOL_FOLDERS
from clusterls.workspace.project import is_utf8


def walked_files(
    root: Path, *, in_repository: bool, enter_installed: bool
) -> tuple[list[str], list[str], list[str]]:
    """The files; the repositories inside; and the other folders that were not entered."""
    files: list[str] = []
    repositories: list[str] = []
    unread: list[str] = []
    prefix = len(os.path.join(root, ""))

    def relative(entry: Path) -> str:
        return str(entry)[prefix:].replace(os.sep, "/")

    def keeps_out(entry: Path) -> bool:
        """Record the entry, and answer False only for a folder that the walker should enter."""
        path = relative(entry)
        if entry.name in TOOL_FOLDERS and path:
            return True
        if path and (entry.is_symlink() or not entry.is_dir()):
            files.append(path)
            return True
        try:
            names = os.listdir(entry)
        except OSError:
            unread.append(path)
            return True
        is_installed = entry.name in INSTALLED_FOLDERS or not ENVIRONMENT_MARKS.isdisjoint(names)
        if path and ".git" in names:
            repositories.append(path)
        elif path and is_installed and not enter_installed:
            unread.append(path)
        else:
            # The walker drops names that are not UTF-8. Listed here, they get reported as left out.
            odd = [entry / name for name in names if not is_utf8(name)]
            files.extend(relative(file) for each in odd for file in (each, *each.rglob("*")))
            return False
        return True

    keeps_out(root)  # The walker asks only about what lies below.
    walker = rignore.walk(
        root,
        ignore_hidden=False,
        read_ignore_files=False,
        read_global_git_ignore=False,
        read_parents_ignores=in_repository,
        require_git=in_repository,
        should_exclude_entry=keeps_out,
    )
    while True:
        try:
            for _ in walker:
                pass
        except OSError:
            continue  # A folder has just vanished; the walk goes on.
        return files, repositories, unread
