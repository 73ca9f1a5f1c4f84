"""Which files belong to a project. Only folders that have changed are walked again."""

import os
import zlib
from pathlib import Path
from typing import Literal

from msgspec import Struct, structs

from clusterls.config import CONFIG_NAMES, Settings, config_file, path_matcher
from clusterls.model import Skipped
from clusterls.paths import folder_of, folders_above
from clusterls.scan.languages import EXTENSIONS
from clusterls.workspace.exclusions import ENVIRONMENT_MARKS, TOOL_FOLDERS, file_reason, folder_reason
from clusterls.workspace.gitignore import unignored
from clusterls.workspace.project import git_root
from clusterls.workspace.stamps import UNSETTLED, stamps_of

_STEERING_NAMES = (".gitignore", *CONFIG_NAMES)
_MARKS = {".git", *_STEERING_NAMES, *ENVIRONMENT_MARKS}


class Folder(Struct, array_like=True, gc=False):
    stamp: int
    checksum: int
    """Of the names in it that matter."""
    state: Literal["open", "left out", "project"] = "open"
    files: list[str] = []
    subfolders: list[str] = []
    skipped: list[Skipped] = []


class Listing(Struct, frozen=True):
    folders: dict[str, Folder] = {}
    steering: dict[str, int] = {}
    """The stamp of each file whose content decides what is walked."""

    def files(self) -> list[str]:
        return sorted([path for folder in self.folders.values() for path in folder.files])

    def skipped(self) -> list[Skipped]:
        return [entry for folder in self.folders.values() for entry in folder.skipped]

    def nested_roots(self) -> list[str]:
        """Folders that are projects of their own."""
        return [path for path, folder in self.folders.items() if folder.state == "project"]

    def would_list(self, path: str, settings: Settings) -> bool:
        """Whether a file that is not on disk yet would belong to the project, as far as settings tell."""
        folder = self.folders.get(folder_of(path))
        is_excluded = settings.exclude and path_matcher(settings.exclude)(path)
        return bool(folder and folder.state == "open" and not file_reason(path, settings) and not is_excluded)


def list_files(root: Path, settings: Settings, previous: Listing) -> Listing:
    """The answer is `previous` itself when nothing has changed."""
    top, steering = str(root), list(previous.steering.values())
    if not previous.folders or UNSETTLED in steering or stamps_of(top, previous.steering) != steering:
        return _Walk(root, settings, {}).listing
    touched = {}
    changed: set[str] = set()
    for (path, folder), stamp in zip(previous.folders.items(), stamps_of(top, previous.folders), strict=True):
        if stamp != folder.stamp or stamp == UNSETTLED:
            if _checksum(*_entries(f"{top}/{path}")) == folder.checksum:
                touched[path] = structs.replace(folder, stamp=stamp)
            else:
                changed.update([path], folders_above(path))
    if not changed:
        return Listing(previous.folders | touched, previous.steering) if touched else previous
    unchanged = {path: folder for path, folder in (previous.folders | touched).items() if path not in changed}
    listing = _Walk(root, settings, unchanged).listing
    if (
        not listing.steering.items() <= previous.steering.items()
    ):  # A new .gitignore reaches below its folder.
        return _Walk(root, settings, {}).listing
    return Listing(listing.folders, previous.steering)


class _Walk:
    """Walks the tree, and takes the `unchanged` folders with all below them on trust."""

    def __init__(self, root: Path, settings: Settings, unchanged: dict[str, Folder]) -> None:
        self.listing = Listing()
        self._root, self._top, self._settings, self._unchanged = root, str(root), settings, unchanged
        self._prefix = len(os.path.join(root, ""))
        self._repository = git_root(root)
        self._is_excluded = path_matcher(settings.exclude) if settings.exclude else None
        self._folders_ahead: set[str] = set()
        if self._repository:
            above = ["../" * step for step in range(len(root.parts) - len(self._repository.parts) + 1)]
            self._watch([f"{folder}.gitignore" for folder in above[1:]] + [f"{above[-1]}.git/info/exclude"])
        self._enter("")
        for _ in unignored(root, self._visit):
            pass

    def _visit(self, entry: Path) -> bool:
        """Note an entry that git does not ignore, and say whether the walker should keep out of it."""
        path = str(entry)[self._prefix :].replace(os.sep, "/")
        is_folder = path in self._folders_ahead
        if not is_folder and not path.endswith(EXTENSIONS):
            return bool(path)
        above, _, name = path.rpartition("/")
        parent = self.listing.folders[above]
        if name in TOOL_FOLDERS or (self._is_excluded and self._is_excluded(path + "/" * is_folder)):
            return True
        reason = folder_reason(path, self._settings) if is_folder else file_reason(path, self._settings)
        if reason:
            parent.skipped.append(Skipped(path + "/" * is_folder, reason))
        elif not is_folder:
            parent.files.append(path)
        else:
            parent.subfolders.append(path)
            if path not in self._unchanged:
                return not self._enter(path)
            self._keep(path)
        return True

    def _enter(self, path: str) -> bool:
        """Note a folder's state before the walker reads it, so that no change slips between the two."""
        (stamp,), names, subfolders = stamps_of(self._top, [path]), *_entries(f"{self._top}/{path}")
        base = f"{path}/" if path else ""
        self.listing.folders[path] = folder = Folder(stamp, _checksum(names, subfolders))
        reason = None if names or os.access(f"{self._top}/{path}", os.R_OK | os.X_OK) else "unreadable"
        if marks := names & _MARKS:
            self._watch([base + name for name in _STEERING_NAMES if name in marks])
            if path and self._settings.default_excludes and not marks.isdisjoint(ENVIRONMENT_MARKS):
                reason = "virtual environment"
            elif path and self._repository and ".git" in marks:
                reason = "another git repository"
            elif path and (".git" in marks or config_file(self._root / path)):
                folder.state = "project"
        if reason:
            folder.state, folder.skipped = "left out", [Skipped(base, reason)]
        elif not "".join(names).isascii():  # The walker passes over names that are not UTF-8.
            sources = [name for name in names if name.endswith(EXTENSIONS) or name in subfolders]
            shown = {name.encode(errors="replace").decode() for name in sources} - names
            folder.skipped += [Skipped(base + name, "its name is not UTF-8") for name in sorted(shown)]
        self._folders_ahead.update([base + name for name in subfolders])
        return folder.state == "open" and folder.checksum != _NOTHING

    def _keep(self, path: str) -> None:
        pending = [path]
        for each in pending:
            self.listing.folders[each] = self._unchanged[each]
            pending += self._unchanged[each].subfolders

    def _watch(self, paths: list[str]) -> None:
        self.listing.steering.update(zip(paths, stamps_of(self._top, paths), strict=True))


def _entries(folder: str) -> tuple[set[str], set[str]]:
    """The names in a folder, and those of them that are folders."""
    try:
        with os.scandir(folder) as scanner:
            entries = list(scanner)
    except OSError:
        return set(), set()
    return {entry.name for entry in entries}, {e.name for e in entries if e.is_dir(follow_symlinks=False)}


def _checksum(names: set[str], subfolders: set[str]) -> int:
    relevant = [name for name in names if name.endswith(EXTENSIONS) or name in _MARKS]
    return zlib.crc32(os.fsencode("/".join([*sorted(relevant), "", *sorted(subfolders - TOOL_FOLDERS)])))


_NOTHING = _checksum(set(), set())
"""A folder with no source and no subfolders is not worth the walker's time."""
