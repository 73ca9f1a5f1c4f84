"""Every file that could name a class, with unsaved text in place of the disk's."""

import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from copy import copy
from functools import cached_property
from itertools import accumulate, chain

from clusterls.errors import UserError
from clusterls.model import Declaration
from clusterls.paths import folder_of, folders_above
from clusterls.rename.families import family_of
from clusterls.rename.file import File, remembered
from clusterls.rename.plan import RenameRefusedError
from clusterls.scan.languages import language_of
from clusterls.scan.screening import reason_to_skip
from clusterls.scan.source import scan_file, scan_source
from clusterls.text import decode
from clusterls.workspace import Workspace
from clusterls.workspace.exclusions import INSTALLED_FOLDERS
from clusterls.workspace.files import git_files, project_files
from clusterls.workspace.project import git_root
from clusterls_engine.progress import Progress

MAX_SEARCHED_BYTES = 128 << 20
_FOLD = bytes(range(256)).lower()


def nearness(path: str, other: str) -> int:
    """How many leading folders two files share."""
    return len(set(folders_above(path)).intersection(folders_above(other))) - 1


def _key(word: str) -> bytes:
    """Only the ASCII letters are the same bytes in every encoding."""
    return max(re.split(rb"[\x80-\xff]", word.encode().translate(_FOLD, b"_-")), key=len)


class Sources:
    """Excluded, generated and nested projects' files are all here: their code breaks like any other."""

    def __init__(self, workspace: Workspace, buffers: Mapping[str, str], progress: Progress) -> None:
        self.root = workspace.root
        self.progress = progress
        self.paths = set(buffers)
        """The files that a rename may change."""
        self.outside: set[str] = set()
        """Tracked files that it only reads: beyond the project's root, or installed packages."""
        self.links: dict[str, str] = {}
        """Where each tracked symbolic link leads."""
        self._list_files()
        self._summaries = workspace.snapshot.summaries
        self._overlay = {path: File(path, text.removeprefix("\ufeff")) for path, text in buffers.items()}
        self._files: dict[str, File] = {}
        self._hits: dict[bytes, set[str]] = {}

    def after(self, texts: Mapping[str, str]) -> "Sources":
        """The project as it would be with these files' texts replaced."""
        changed = copy(self)
        changed._overlay = self._overlay | {path: File(path, text) for path, text in texts.items()}
        changed.__dict__.pop("memory", None)
        return changed

    def is_unsaved(self, path: str) -> bool:
        return path in self._overlay

    def file(self, path: str) -> File:
        """A binary file reads as empty."""
        if path in self._overlay:
            return self._overlay[path]
        if path not in self._files:
            data = self._read(path)
            try:
                self._files[path] = File(path, decode(data, path))
            except UserError:
                self._files[path] = File(path, "")
        return self._files[path]

    @remembered
    def ending(self, *endings: str) -> list[str]:
        return sorted(path for path in self.paths if path.endswith(endings))

    def nearest(self, path: str, name: str) -> str:
        """The file called `name` beside or above `path`; empty if there is none."""
        above = (posixpath.join(folder, name) for folder in folders_above(path))
        return next(filter(self.paths.__contains__, above), "")

    def named_like(self, word: str) -> list[str]:
        """The files and links whose path may hold `word`, spelled as for `resembling`."""
        key = _key(word)
        return [path for path, folded in self._folded_paths if key in folded]

    def resembling(self, word: str, family: str = "") -> Iterator[File]:
        """The files that may hold `word` in any letter case, with or without `_` and `-` inside."""
        key = _key(word)
        if key not in self._hits:
            narrower = min((hits for part, hits in self._hits.items() if part in key), key=len, default=None)
            folded = self._folded
            self._hits[key] = {
                path for path in (folded if narrower is None else narrower) if key in folded[path]
            }
        paths = sorted(self._hits[key] | self._overlay.keys())
        for done, path in enumerate(paths):
            if not family or (path in self.paths and family_of(path) == family):
                self.progress("Planning", done, len(paths))
                yield self.file(path)

    def containing(self, word: str, family: str = "") -> Iterator[File]:
        """Given a family, only the code that can be read and changed."""
        for file in self.resembling(word, family):
            if file.offsets(word) and not (family and reason_to_skip(file.source, skip_generated=False)):
                yield file

    @remembered
    def declarations(self, family: str) -> dict[str, list[Declaration]]:
        """By name."""
        by_name = defaultdict(list)
        for path in sorted(path for path in self.paths if family_of(path) == family):
            for declaration in self.declared_in(path):
                by_name[declaration.name].append(declaration)
        return dict(by_name)

    @remembered
    def qualified(self, family: str) -> dict[str, list[Declaration]]:
        """By qualified name. A namespace is there too, with no declaration."""
        types: dict[str, list[Declaration]] = {}
        for found in chain.from_iterable(self.declarations(family).values()):
            types.setdefault(found.qualified_name, []).append(found)
        for scope in {name.rpartition(".")[0] for name in types}:
            types |= {each: [] for each in accumulate(scope.split("."), "{}.{}".format) if each not in types}
        return types

    @remembered
    def declared_in(self, path: str) -> tuple[Declaration, ...]:
        if not language_of(path):
            return ()
        if path in self._overlay:
            return scan_source(path, self._overlay[path].source, skip_generated=False).declarations
        summary = self._summaries.get(path)
        if not summary or summary.skipped:
            summary = scan_file(str(self.root), path, skip_generated=False)
        return summary.declarations

    @cached_property
    def _folded_paths(self) -> list[tuple[str, bytes]]:
        return [
            (path, os.fsencode(path).translate(_FOLD, b"_-")) for path in sorted({*self.paths, *self.links})
        ]

    @cached_property
    def _folded(self) -> dict[str, bytes]:
        """Read once, however many names are looked for. Dropping NULs turns UTF-16 into ASCII."""
        folded = {}
        for done, path in enumerate(paths := self.paths | self.outside):
            self.progress("Searching", done, len(paths))
            folded[path] = self._read(path).translate(_FOLD, b"_-\0")
        return folded

    def _read(self, path: str) -> bytes:
        try:
            with open(f"{self.root}/{path}", "rb", buffering=0) as file:
                head = file.read(4096)
                if b"\0\0\0\0" in head:
                    return b""
                if os.fstat(file.fileno()).st_size <= MAX_SEARCHED_BYTES:
                    return head + file.readall()
                if b"\0" in head:
                    return b""
            problem = f"it is larger than {MAX_SEARCHED_BYTES >> 20} MiB"
        except FileNotFoundError:
            return b""
        except OSError as error:
            problem = str(error.strerror)
        raise RenameRefusedError(f"{path}: cannot look for references in this file: {problem}")

    def _list_files(self) -> None:
        files = project_files(self.root)
        if files.git_problem and "PATH" not in files.git_problem:
            raise RenameRefusedError(f"cannot tell which files are tracked, because {files.git_problem}")
        if not files.git_problem and git_root(self.root) not in (None, self.root):
            around = git_files(self.root, whole_repository=True)
            self.outside = {path for path in around.paths if path.startswith("../")}
            files.absent += around.absent
        for path in files.absent:
            raise RenameRefusedError(f"{path} is tracked, but this sparse checkout leaves it out")
        for folder in (each for each in files.unread_folders if not os.access(self.root / each, os.R_OK)):
            raise RenameRefusedError(f"{folder}: cannot look for references in this folder")
        paths = files.paths + files.links
        for inner in (folder for folder in files.repositories if (self.root / folder / ".git").exists()):
            paths += [f"{inner}/{path}" for path in project_files(self.root / inner).paths]
        top = self.root.resolve()
        folders = {
            folder: os.path.realpath(top / folder) == str(top / folder) for folder in {*map(folder_of, paths)}
        }
        for path in paths:
            if os.path.islink(f"{top}/{path}") or not folders[folder_of(path)]:
                self.links[path] = os.path.relpath(os.path.realpath(top / path), top).replace(os.sep, "/")
            elif os.path.isfile(f"{top}/{path}"):
                (self.paths if INSTALLED_FOLDERS.keys().isdisjoint(path.split("/")) else self.outside).add(
                    path
                )
        self.outside |= {
            link for link, real in self.links.items() if real not in self.paths and (top / link).is_file()
        }
