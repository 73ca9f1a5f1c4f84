"""What a project's names add up to, in the part of it that the editor has open."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from clusterls.advice.families import LabelFamily, families_of
from clusterls.config import Settings
from clusterls.corpus import Corpus
from clusterls.model import Declaration, without_repeated_parts


class Scope(NamedTuple):
    """A project may reach beyond the editor's folders. What lies out there is not shown or counted."""

    prefixes: tuple[str, ...]

    @classmethod
    def of(cls, root: Path, folders: Iterable[Path]) -> "Scope":
        prefixes = set()
        for folder in folders:
            if root.is_relative_to(folder):
                prefixes.add("")
            elif folder.is_relative_to(root):
                prefixes.add(f"{folder.relative_to(root).as_posix()}/")
        return cls(tuple(sorted(prefixes)))

    def holds(self, path: str) -> bool:
        return path.startswith(self.prefixes)


class Overview:
    def __init__(self, root: Path, corpus: Corpus, settings: Settings, scope: Scope) -> None:
        self.root, self.corpus, self.settings, self.scope = root, corpus, settings, scope

    @cached_property
    def class_count(self) -> int:
        """As `check` counts them when it is given the editor's folders."""
        files = (summary for path, summary in self.corpus.files.items() if self.scope.holds(path))
        return len(without_repeated_parts(found for summary in files for found in summary.declarations))

    @cached_property
    def families(self) -> list[LabelFamily]:
        return families_of(self.corpus, self.settings, self.scope.holds)

    @cached_property
    def without_family(self) -> list[Declaration]:
        members = {found for family in self.families for found in family.members}
        return [
            found
            for found in self.corpus.declarations
            if found not in members and self.scope.holds(found.path)
        ]
