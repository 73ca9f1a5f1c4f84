"""What the planner asks of each language."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from enum import Enum, auto
from typing import ClassVar

from clusterls.model import Declaration
from clusterls.rename.file import File
from clusterls.rename.plan import RenameRefusedError
from clusterls.rename.sources import Sources
from clusterls.scan.syntax import Node


class Keep(Enum):
    """Why a place with the old name stays as it is."""

    OTHER = auto()
    """It means something else."""
    MENTION = auto()
    """It is text, which a person should look at."""


class Opaque(Enum):
    """What an expression means, when that is nothing the project declares."""

    FOREIGN = auto()
    """Something that cannot lead to the class, such as a library."""
    UNKNOWN = auto()


Verdict = str | Keep
"""A string is the text that replaces the name."""

Change = tuple[File, int, str, str]
"""An offset in a file, the text there, and its replacement."""


class Renamer(ABC):
    """Decides, for each place that spells a class's name, whether it means that class."""

    endings: ClassVar[tuple[str, ...]]
    """Of the files that it can judge."""
    unread_endings: ClassVar[tuple[str, ...]]
    """Of code in other languages that can use the class directly."""
    reserved: ClassVar[frozenset[str]]
    extra_letters: ClassVar[str] = ""

    def __init__(self, sources: Sources, declaration: Declaration, new_name: str) -> None:
        self.sources = sources
        self.declaration = declaration
        self.old = declaration.name
        self.new = new_name
        self.home, self.token = self._find_declaration()

    @classmethod
    def accepts(cls, name: str) -> bool:
        plain = name.translate(dict.fromkeys(map(ord, cls.extra_letters), "_"))
        return plain.isidentifier() and name not in cls.reserved

    def spellings(self) -> list[str]:
        """The words that can refer to the class."""
        return [self.old]

    def view(self, file: File, offset: int) -> File:
        """The text to parse for this place, with the same offsets as `file`."""
        return file

    @abstractmethod
    def judge(self, file: File, offset: int, word: str) -> Verdict:
        """Raises `RenameRefusedError` if it cannot tell."""

    @abstractmethod
    def check(self, changes: list[Change]) -> None:
        """Refuse a rename that would do harm though every reference follows it."""

    @abstractmethod
    def moves(self) -> dict[str, str]:
        """The files that are named after the class, and their new paths."""

    def follow(self, moves: dict[str, str]) -> Iterable[Change]:
        """The changes that keep imports pointing at the moved files."""
        return ()

    def is_visible_in(self, unread: File) -> bool:
        return True

    def unsure(self, file: File, place: Node) -> RenameRefusedError:
        line = file.excerpt(place.start_byte, 60)
        return file.refusal(place, f"cannot tell whether `{self.old}` means this class in `{line}`")

    def taken(self, file: File, place: Node | int) -> RenameRefusedError:
        return file.refusal(place, f"the name `{self.new}` is taken")

    def _find_declaration(self) -> tuple[File, Node]:
        file = self.sources.file(self.declaration.path)
        place = self.declaration.line, self.declaration.column
        for offset in file.offsets(self.old):
            if file.position(offset) == place:
                view = self.view(file, offset)
                return view, view.node_at(offset)
        raise RenameRefusedError(f"{file.path}:{place[0]}: `{self.old}` is no longer declared here")
