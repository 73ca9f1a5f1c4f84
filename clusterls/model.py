"""The values that pass between layers."""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec import Struct, structs

Severity = Literal["warning", "info", "hint"]
STUB_ENDINGS = (".pyi", ".d.ts", ".d.mts", ".d.cts")


class Declaration(Struct, frozen=True, order=True, array_like=True, gc=False):
    """A class or other named type. Lines and columns count code points from 1."""

    path: str
    line: int
    column: int
    name: str
    qualified_name: str
    kind: str
    bases: tuple[str, ...]
    language: str
    nested: bool = False
    """Declared inside another type, or inside a Python, Go or Rust function."""
    abstract: bool = False
    partial: bool = False
    """One of possibly several parts of the same type."""
    ignores: tuple[str, ...] = ()
    """Rules that a comment switches off here; `*` stands for all."""
    arity: int = 0
    """A partial type's count of type parameters: in C#, `Foo` and `Foo<T>` are two types."""
    annotations: tuple[str, ...] = ()
    """Simple names of its annotations, attributes, decorators and derives: `Entity`, `dataclass`, `Clone`."""
    foreign: bool = False
    """Only adds to a type declared elsewhere, as `declare global { interface Window {} }` does."""
    holds_tests: bool = False
    """A top-level class with test methods, as against a helper beside it."""

    @property
    def scope(self) -> str:
        """The qualified name of what holds the declaration."""
        return self.qualified_name[: -len(self.name) - 1]

    def under(self, prefix: str) -> "Declaration":
        """As seen from a folder above the project."""
        return structs.replace(self, path=prefix + self.path)


def place_json(declaration: Declaration) -> dict[str, Any]:
    return {field: getattr(declaration, field) for field in ("path", "line", "column", "name")}


class FileSummary(Struct, frozen=True, array_like=True, gc=False):
    """All that the analysis keeps of a file."""

    declarations: tuple[Declaration, ...] = ()
    skipped: str | None = None
    """Why the file was not read as source."""


class Skipped(Struct, frozen=True, order=True):
    path: str
    reason: str


class Finding(Struct, frozen=True, array_like=True):
    declaration: Declaration
    rule: str
    severity: Severity
    message: str
    suggestion: str | None = None
    """The whole new name."""
    word: str | None = None
    """The word objected to, which `allow-words` would accept."""
    related: tuple[Declaration, ...] = ()
    probability: float = 1
    """That a maintainer would agree."""

    def under(self, prefix: str) -> "Finding":
        related = tuple(relative.under(prefix) for relative in self.related)
        return structs.replace(self, declaration=self.declaration.under(prefix), related=related)


class Changes(Struct, frozen=True):
    """How the declarations differ from an earlier revision's."""

    added: frozenset[Declaration] = frozenset()
    """New and renamed ones."""
    renames: tuple[tuple[Declaration, Declaration], ...] = ()
    """Old and new."""


def without_repeated_parts(declarations: Iterable[Declaration]) -> list[Declaration]:
    """Keep one part of each partial type: the first, with the bases, annotations and ignores of all.

    A stub's declaration gives way to the real one.
    """
    everything = list(declarations)
    real: set[str] | None = None
    kept: list[Declaration] = []
    position_of: dict[tuple[str, str, int], int] = {}
    for found in everything:
        if found.partial:
            if found.path.endswith(STUB_ENDINGS):
                if real is None:
                    real = {
                        each.qualified_name for each in everything if not each.path.endswith(STUB_ENDINGS)
                    }
                if found.qualified_name in real:
                    continue
            at = position_of.setdefault((found.language, found.qualified_name, found.arity), len(kept))
            if at < len(kept):
                if found.bases or found.annotations or found.ignores:
                    first = kept[at]
                    kept[at] = structs.replace(
                        first,
                        bases=tuple(dict.fromkeys(first.bases + found.bases)),
                        annotations=tuple(dict.fromkeys(first.annotations + found.annotations)),
                        ignores=first.ignores + found.ignores,
                    )
                continue
        kept.append(found)
    return kept
