"""The class being renamed, and what the planner asks about each place that spells its name."""

import re
from collections import defaultdict
from collections.abc import Collection
from enum import Enum, auto
from functools import cached_property
from itertools import chain

from clusterls.model import Declaration
from clusterls.rename.families import family_of
from clusterls.rename.file import File
from clusterls.rename.plan import Rename, RenameRefusedError
from clusterls.rename.sources import Sources
from clusterls.rename.spellings import stem_of, words_of
from clusterls.scan.syntax import Node

_PLAIN_BASE = re.compile(
    r"I[A-Z][a-z]\w*|\w*Exception|Serializable|Comparable|Runnable|\w*Closeable|Iterable"
)


class Keep(Enum):
    """Why a place with the old name stays as it is."""

    OTHER = auto()
    """It is shown to mean something else."""
    MENTION = auto()
    """Nothing shows what it means, so a person should look."""


class Opaque(Enum):
    """What an expression means, when that is nothing the project declares."""

    LIBRARY = auto()
    """Known to be a library's."""
    FOREIGN = auto()
    """Probably a library's, only because it was not found in the project."""
    UNKNOWN = auto()


Verdict = str | Keep
"""A string is the text that replaces the name."""
Place = tuple[str, int]
"""A path and an offset."""
Changes = dict[Place, tuple[str, str]]
"""The text at each place, and its replacement."""


class Target:
    def __init__(self, sources: Sources, rename: Rename, alike: Collection[Declaration] = ()) -> None:
        """`alike` holds the namesakes that get the same new name."""
        self.sources = sources
        self.declaration = declaration = rename.declaration
        self.old, self.new = declaration.name, rename.new
        self.family = family_of(declaration.path)
        self.index = sources.declarations(self.family)
        self.home = sources.file(declaration.path)
        self.offset = self.offset_of(declaration)
        others = [found for found in self.index.get(self.old, ()) if found.path != declaration.path]
        here = [found for found in sources.declared_in(declaration.path) if found.name == self.old]
        self.parts = [found for found in here + others if self._is_part(found) or found in alike]
        self.namesakes = [found for found in here + others if found not in self.parts and not found.foreign]
        self.names = {part.qualified_name for part in self.parts}
        self.is_one_word = len(words_of(self.old)) == 1
        """Libraries and data have many such names too."""
        self.notes: dict[Place, str] = {}
        """Places to list whatever becomes of them, and why."""

    def offset_of(self, found: Declaration) -> int:
        file = self.sources.file(found.path)
        for offset in file.offsets(found.name):
            if file.position(offset) == (found.line, found.column):
                return offset
        raise RenameRefusedError(f"{found.path}:{found.line}: `{found.name}` is no longer declared here")

    @cached_property
    def holders(self) -> set[str]:
        """The simple names of what directly holds the class, and of all that may inherit from that."""
        heirs = defaultdict(set)
        for found in chain.from_iterable(self.index.values()):
            for base in found.bases:
                heirs[base.replace(":", ".").rpartition(".")[2]].add(found.name)
        names = [part.scope.rpartition(".")[2] for part in self.parts]
        for name in names:
            names += heirs.pop(name, ())
        return set(names)

    def extends_library(self, path: str) -> bool:
        """Whether a type in the file has an ancestor from a library, which may have unknown members."""
        bases = [base for found in self.sources.declared_in(path) for base in found.bases]
        for base in bases:
            name = re.split(r"[.:]", base)[-1]
            if name not in self.index and not _PLAIN_BASE.fullmatch(name):
                return True
            bases += {above for found in self.index.get(name, ()) for above in found.bases}.difference(bases)
        return False

    def assume(self, file: File, place: Node | int, *, is_member: bool = False) -> str:
        """Take a place that cannot be traced for a reference, if the project declares the name only once."""
        if self.namesakes or (is_member and self.is_one_word):
            raise self.unsure(file, place)
        offset = place if isinstance(place, int) else place.start_byte
        self.notes[file.path, offset] = "renamed, though it could not be traced to the class"
        return self.new

    def unsure(self, file: File, place: Node | int) -> RenameRefusedError:
        line = file.excerpt(place if isinstance(place, int) else place.start_byte, 60)
        return file.refusal(place, f"cannot tell whether `{self.old}` means this class in `{line}`")

    def refusal(self, reason: str) -> RenameRefusedError:
        return self.home.refusal(self.offset, reason)

    def _is_part(self, found: Declaration) -> bool:
        """Partial types and stubs, and the versions of a type that different builds choose between."""
        own = self.declaration
        is_version = own.language == "go" or (
            own.language == "scala" and stem_of(found.path) == stem_of(own.path)
        )
        line = (
            self.sources.file(found.path).before(self.offset_of(found)) if own.language == "kotlin" else b""
        )
        is_version |= bool(re.search(rb"\b(?:expect|actual) ", line))
        together = found.path == own.path or found.partial or own.partial or is_version
        return together and (found.qualified_name, found.arity) == (own.qualified_name, own.arity)


class Judge:
    """Decides, for each place in code that spells the name, whether it means the class."""

    def __init__(self, target: Target) -> None:
        self.target = target
        self.sources = target.sources
        self.old, self.new = target.old, target.new
        self.is_confined = False
        """Whether no other file can get at the class, even by a string."""

    def spellings(self) -> list[str]:
        """The words that can refer to the class."""
        return [self.old]

    def judge(self, file: File, offset: int, word: str) -> Verdict:
        """Raises `RenameRefusedError` if leaving the place and renaming it could both break the code."""
        raise NotImplementedError

    def verify(self, changes: Changes) -> None:
        """Refuse a rename that would do harm though every reference follows it."""

    def follow(self, file: File, offset: int, path: str, new_stem: str) -> Verdict | None:
        """Judge a place that spells the stem of the file at `path`, which is to move. None if it cannot."""
        return None
