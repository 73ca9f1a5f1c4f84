"""Sorting a project's files into the source to read, and what is left out and why."""

import os
from collections import Counter
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from clusterls.config import CONFIG_NAMES, Settings, config_file, path_matcher
from clusterls.model import Skipped
from clusterls.paths import folder_of, folders_above
from clusterls.scan.languages import EXTENSIONS
from clusterls.workspace.exclusions import (
    ENVIRONMENT,
    ENVIRONMENT_MARKS,
    INSTALLED_FOLDERS,
    file_reason,
    folder_reason,
)
from clusterls.workspace.files import ProjectFiles, project_files
from clusterls.workspace.project import git_root, is_utf8

EXCLUDED = "excluded by the settings"
ABSENT = "outside the sparse checkout"
_NESTED = "a project of its own"
_HEAD_BYTES = 16_384


class Omission(Struct, frozen=True, array_like=True):
    reason: str
    files: int
    """How many source files it covers; 0 for a folder that was not looked into."""


class Listing(Struct, frozen=True):
    sources: list[str] = []
    """Sorted."""
    omissions: dict[str, Omission] = {}
    """By file, or by folder with a `/` at its end."""
    projects: list[str] = []
    """Folders that are projects of their own."""
    git_problem: str | None = None
    untracked: list[str] = []

    def skipped(self) -> list[Skipped]:
        """What clusterls left out by itself, as against by the settings or a sparse checkout."""
        entries = self.omissions.items()
        return [Skipped(path, each.reason) for path, each in entries if each.reason not in (EXCLUDED, ABSENT)]

    def nested_roots(self) -> list[str]:
        return self.projects

    def reason_for(self, path: str) -> str | None:
        """Why a file or folder, or a folder above it, is left out."""
        places = [path, f"{path}/", *(f"{folder}/" for folder in folders_above(path))]
        return next((self.omissions[place].reason for place in places if place in self.omissions), None)

    def as_listed(self, root: Path, paths: Collection[str]) -> frozenset[str]:
        """The paths as the listing spells them: on Windows, `SHOP/VIEWS.PY` becomes `shop/views.py`."""
        unknown = [path for path in set(paths).difference(self.sources, [""]) if not self.reason_for(path)]
        if not unknown:
            return frozenset(paths)
        import unicodedata

        def folded(text: str) -> str:
            return unicodedata.normalize("NFC", text).casefold()

        files = [*self.sources, *self.projects, *(path.removesuffix("/") for path in self.omissions)]
        folders = {above for folder in set(map(folder_of, files)) for above in folders_above(f"{folder}/")}
        listed = {folded(path): path for path in (*files, *folders)}
        spellings = {}
        for path in set(unknown).difference(files, folders):
            with suppress(KeyError, OSError):
                if os.path.samefile(root / listed[folded(path)], root / path):
                    spellings[path] = listed[folded(path)]
        return frozenset(spellings.get(path, path) for path in paths)

    def would_list(self, path: str, settings: Settings) -> bool:
        """Whether a file that is not on disk yet would belong to the project, as far as settings tell."""
        return not (
            self.reason_for(path)
            or not set(self.projects).isdisjoint(folders_above(path))
            or not INSTALLED_FOLDERS.keys().isdisjoint(path.split("/"))
            or file_reason(path, default_excludes=settings.default_excludes)
            or (settings.exclude and path_matcher(settings.exclude)(path))
        )


def list_files(root: Path, settings: Settings, meanwhile: Callable[[], object] | None = None) -> Listing:
    """`meanwhile` is called while git lists the files, if git is asked."""
    files = project_files(root, enter_installed=not settings.default_excludes, meanwhile=meanwhile)
    sources = sorted([path for path in files.paths if path.endswith(EXTENSIONS)])
    folders = _Folders(root, settings, files, sources)
    kept = []
    counts: Counter[tuple[str, str]] = Counter()
    for path in sources:
        if omission := folders[folder_of(path)]:
            counts[omission] += 1
        elif folders.is_excluded(path):
            counts[path, EXCLUDED] += 1
        elif reason := file_reason(path, default_excludes=settings.default_excludes):
            counts[path, reason] += 1
        elif not is_utf8(path):
            counts[path, "its name is not UTF-8"] += 1
        else:
            kept.append(path)
    for paths, reason in ((files.absent, ABSENT), (files.links, "a symbolic link")):
        counts.update((path, reason) for path in paths if path.endswith(EXTENSIONS))
    # A folder of which git lists no files, such as a submodule, is recorded with a count of 0.
    counts.update({omission: 0 for folder in folders.marked if (omission := folders[folder])})
    omissions = {
        _shown(path): Omission(why, count) for (path, why), count in counts.items() if why != _NESTED
    }
    projects = sorted(path[:-1] for path, why in counts if why == _NESTED)
    return Listing(kept, omissions, projects, files.git_problem, files.untracked)


class _Folders(dict[str, tuple[str, str] | None]):
    """For each folder, worked out on demand: the outermost left-out folder that holds it, and the reason."""

    def __init__(self, root: Path, settings: Settings, files: ProjectFiles, sources: list[str]) -> None:
        super().__init__({"": None})
        self._root, self._settings, self._sources = root, settings, sources
        self.is_excluded = path_matcher(settings.exclude) if settings.exclude else lambda path: False
        self._files = set(files.paths)
        self.marked: dict[str, str] = {}
        """Folders that are left out for what they hold, such as a `pyvenv.cfg` or a `.git`."""
        for path in [path for path in files.paths if path.endswith(CONFIG_NAMES)]:
            if config_file(root / folder_of(path)):
                self.marked[folder_of(path)] = _NESTED
        for mark in ENVIRONMENT_MARKS if settings.default_excludes else ():
            parts = [f"{path}/".partition(f"/{mark}/") for path in files.paths if mark in path]
            self.marked |= {folder: ENVIRONMENT for folder, found, _ in parts if found}
        for folder in files.unread_folders:
            reason = INSTALLED_FOLDERS.get(folder.rpartition("/")[2], ENVIRONMENT)
            self.marked[folder] = reason if os.access(root / folder, os.R_OK | os.X_OK) else "unreadable"
        self.marked |= dict.fromkeys(
            files.repositories, "another git repository" if git_root(root) else _NESTED
        )

    def __missing__(self, folder: str) -> tuple[str, str] | None:
        omission = self[folder_of(folder)]
        if not omission and (reason := self._reason(folder)):
            omission = f"{folder}/", reason
        self[folder] = omission
        return omission

    def _reason(self, folder: str) -> str | None:
        if self.is_excluded(f"{folder}/"):
            return EXCLUDED
        if self._settings.default_excludes and (reason := folder_reason(folder, self._sources, self._head)):
            return reason
        # If a link has replaced a tracked folder, git lists both the link and the folder's former files.
        is_link = folder in self._files and os.path.islink(self._root / folder)
        return "a symbolic link" if is_link else self.marked.get(folder)

    def _head(self, path: str) -> bytes:
        file = self._root / path
        if file.is_symlink() or not file.is_file() or not os.access(file, os.R_OK):
            return b""
        with file.open("rb") as opened:
            return opened.read(_HEAD_BYTES)


def _shown(path: str) -> str:
    return path.encode(errors="replace").decode()
