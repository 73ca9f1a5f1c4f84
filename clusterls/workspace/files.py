"""Every file that belongs to a project, whatever its type. Inside a repository, git says which."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from clusterls.errors import UserError
from clusterls.workspace.git import GitError, fields_of, run_git
from clusterls.workspace.project import git_root, is_utf8


class ProjectFiles(Struct):
    """Paths are relative to the folder asked about."""

    paths: list[str] = []
    """Tracked files, and untracked ones that git does not ignore. A tracked one may have been deleted."""
    untracked: list[str] = []
    """Those of `paths` that git does not track."""
    absent: list[str] = []
    """Tracked files that a sparse checkout keeps off the disk."""
    links: list[str] = []
    """Tracked symbolic links. Untracked ones are among `paths`."""
    repositories: list[str] = []
    """Submodules, and other repositories that lie inside."""
    unread_folders: list[str] = []
    """Unreadable folders, and those of installed packages that a walk without git did not enter."""
    git_problem: str | None = None
    """Why git could not be asked in a repository. Tracked files that match .gitignore are then missing."""


def project_files(
    root: Path, *, enter_installed: bool = False, meanwhile: Callable[[], object] | None = None
) -> ProjectFiles:
    """Without a repository, or without a git that will read it, the folder is walked."""
    if not is_utf8(str(root)):
        raise UserError(f"{root}: the project's path is not UTF-8")
    top, problem = git_root(root), None
    if top:
        try:
            files = git_files(root, meanwhile=meanwhile)
            # git lists nothing for a project inside an ignored folder, so that one is walked.
            if root == top or files != ProjectFiles():
                return files
        except GitError as error:
            problem = str(error)
    from clusterls.workspace.gitignore import walked_files

    paths, repositories, unread = walked_files(
        root, in_repository=problem is not None, enter_installed=enter_installed
    )
    return ProjectFiles(paths, paths, repositories=repositories, unread_folders=unread, git_problem=problem)


def git_files(
    folder: Path, *, whole_repository: bool = False, meanwhile: Callable[[], object] | None = None
) -> ProjectFiles:
    """What git lists below `folder`, or raises GitError. Paths beyond `folder` start with `../`."""
    options = ("-z", "-t", "--stage", "--cached", "--others", "--exclude-standard")
    listed = run_git(folder, "ls-files", *options, *[":/"] * whole_repository, meanwhile=meanwhile)
    files = ProjectFiles()
    by_mode = {"100": files.paths, "120": files.links}
    for entry in fields_of(listed.stdout):
        # An entry is `? PATH` if untracked, and else `TAG MODE OBJECT STAGE\tPATH`.
        if entry[0] == "?":
            (files.repositories if entry[-1] == "/" else files.untracked).append(entry[2:].removesuffix("/"))
            continue
        path = entry.partition("\t")[2]
        if entry[0] == "S" and not os.path.lexists(folder / path):
            files.absent.append(path)
        else:
            by_mode.get(entry[2:5], files.repositories).append(path)
    # A file in conflict is listed once for each side.
    files.paths = [*files.untracked, *dict.fromkeys(files.paths)]
    if listed.stderr:
        closed = re.findall("could not open directory '(.+)/'", os.fsdecode(listed.stderr))
        top = git_root(folder) or folder
        files.unread_folders = [Path(os.path.relpath(top / path, folder)).as_posix() for path in closed]
    return files
