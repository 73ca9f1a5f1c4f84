"""Every file that could name a class, with unsaved text in place of the disk's."""

import os
import shutil
from collections import defaultdict
from collections.abc import Iterable, Mapping
from copy import copy
from pathlib import Path

from clusterls.errors import UserError
from clusterls.model import Declaration
from clusterls.paths import folders_above
from clusterls.rename.file import File
from clusterls.rename.plan import RenameRefusedError
from clusterls.scan.languages import language_of
from clusterls.scan.source import scan_file, scan_source
from clusterls.text import decode
from clusterls.workspace import Workspace
from clusterls.workspace.files import project_files
from clusterls.workspace.git import run_git
from clusterls.workspace.project import git_root

MAX_SEARCHED_BYTES = 32 << 20


def nearness(path: str, other: str) -> int:
    """How many leading folders two files share."""
    return len(set(folders_above(path)).intersection(folders_above(other))) - 1


class Sources:
    """Excluded, generated and nested projects' files are all here: their code breaks like any other."""

    def __init__(self, workspace: Workspace, buffers: Mapping[str, str]) -> None:
        self.root = workspace.root
        self._summaries = workspace.snapshot.summaries
        self._overlay = {path: File(path, text.removeprefix("\ufeff")) for path, text in buffers.items()}
        self.paths = {path for path in project_files(self.root).paths if _is_own_file(self.root, path)}
        self.paths.update(buffers)
        tracked = [path for path in _tracked(self.root) if path not in self.paths]
        self.paths.update(path for path in tracked if _is_own_file(self.root, path))
        self.outside = [path for path in tracked if path.startswith("../") and language_of(path)]
        """The source files of the same repository that lie beyond the project's root."""
        self._files: dict[str, File] = {}
        self._hits: dict[str, set[str]] = {}
        self._on_disk: dict[str, tuple[Declaration, ...]] = {}

    def after(self, texts: Mapping[str, str]) -> "Sources":
        """The project as it would be with these files' texts replaced."""
        changed = copy(self)
        changed._overlay = self._overlay | {path: File(path, text) for path, text in texts.items()}
        return changed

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

    def ending(self, endings: tuple[str, ...]) -> list[str]:
        return sorted(path for path in self.paths if path.endswith(endings))

    def search(self, words: Iterable[str]) -> None:
        """Look for several words in one pass over the disk, ahead of `containing`."""
        wanted = {word: _spellings(word) for word in words if word not in self._hits}
        narrower = (hits for part, hits in self._hits.items() if all(part in word for word in wanted))
        paths = next(narrower, self.paths)
        self._hits.update({word: set() for word in wanted})
        for path in paths if wanted else ():
            data = self._read(path)
            if b"\0" in data[:4096]:
                if b"\0\0\0\0" in data[:4096]:
                    continue
                data = data.replace(b"\0", b"") + data  # UTF-16 and UTF-32.
            for word, spellings in wanted.items():
                if any(spelling in data for spelling in spellings):
                    self._hits[word].add(path)

    def containing(self, word: str) -> list[File]:
        self.search([word])
        files = map(self.file, sorted(self._hits[word] | self._overlay.keys()))
        return [file for file in files if file.offsets(word)]

    def containing_outside(self, word: str, endings: tuple[str, ...]) -> list[File]:
        paths = [path for path in self.outside if path.endswith(endings)]
        return [self.file(path) for path in paths if word.encode() in self._read(path)]

    def declarations(self, endings: tuple[str, ...]) -> dict[str, list[Declaration]]:
        """By name."""
        by_name = defaultdict(list)
        for path in self.ending(endings):
            for declaration in self._declared_in(path):
                by_name[declaration.name].append(declaration)
        return dict(by_name)

    def _declared_in(self, path: str) -> tuple[Declaration, ...]:
        if path in self._overlay:
            return scan_source(path, self._overlay[path].source, skip_generated=False).declarations
        if (summary := self._summaries.get(path)) and not summary.skipped:
            return summary.declarations
        if path not in self._on_disk:
            self._on_disk[path] = scan_file(str(self.root), path, skip_generated=False).declarations
        return self._on_disk[path]

    def _read(self, path: str) -> bytes:
        try:
            with open(f"{self.root}/{path}", "rb", buffering=0) as file:
                if os.fstat(file.fileno()).st_size <= MAX_SEARCHED_BYTES:
                    return file.readall()
            problem = f"it is larger than {MAX_SEARCHED_BYTES >> 20} MiB"
        except FileNotFoundError:
            return b""
        except OSError as error:
            problem = str(error.strerror)
        if language_of(path):
            raise RenameRefusedError(f"{path}: cannot look for references in this file: {problem}")
        return b""


def _tracked(root: Path) -> list[str]:
    """Git tracks a file that was added by force, whatever .gitignore says."""
    if not git_root(root) or not shutil.which("git"):
        return []
    others = ["--others", "--exclude-standard"] if git_root(root) != root else []
    listed = run_git(root, "ls-files", "-z", "--cached", ":/", *others, may_fail=True)
    return os.fsdecode(listed.stdout).split("\0")[:-1]


def _is_own_file(root: Path, path: str) -> bool:
    if {"..", "node_modules", "site-packages"}.intersection(path.split("/")):
        return False
    return (root / path).is_file() and (root / path).resolve() == root.resolve() / path


def _spellings(word: str) -> set[bytes]:
    if word.isascii():
        return {word.encode()}
    return {word.encode(codec, "replace") for codec in ("utf-8", "cp1252", "utf-16-le", "utf-16-be")}
