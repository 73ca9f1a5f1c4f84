"""What Java and C# share: types that are found by package or namespace, by nesting and by inheritance."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator
from typing import ClassVar

from msgspec import Struct

from clusterls.rename.file import File
from clusterls.rename.sources import Sources, nearness
from clusterls.rename.trees import enclosing, field, fills, name_of, parent_of, parts, text_of
from clusterls.scan.syntax import Node


class Type(Struct, frozen=True):
    """One declaration of a type."""

    file: File
    node: Node

    @property
    def name(self) -> str:
        return name_of(self.node).removeprefix("@")


class Namespace(Struct, frozen=True):
    name: str

    def child(self, name: str) -> str:
        return f"{self.name}.{name}" if self.name else name


Meaning = Type | Namespace | None
"""None is a value, or something of a library's."""


def has_modifier(declaration: Node, word: str) -> bool:
    modifiers = parts(declaration, "modifier", "modifiers")
    return any(text_of(token) == word for each in modifiers for token in each.children or [each])


def dotted(node: Node | None) -> str:
    return "".join(text_of(node).split())


class TypeResolver(ABC):
    endings: ClassVar[tuple[str, ...]]
    declarations: ClassVar[tuple[str, ...]]
    """The node types that declare a type."""
    bodies: ClassVar[tuple[str, ...]]

    def __init__(self, sources: Sources, target: Type) -> None:
        self.sources = sources
        self.target = target
        self.index = sources.declarations(self.endings)
        self._top_level: dict[str, list[Type]] = {}
        self._nested: dict[str, bool] = {}
        self._bases: dict[Type, list[Meaning]] = {}

    @abstractmethod
    def resolve(self, file: File, node: Node) -> Meaning:
        """A possibly qualified name."""

    @abstractmethod
    def base_names(self, node: Node) -> list[Node]: ...

    @abstractmethod
    def namespace_of(self, found: Type) -> str: ...

    @abstractmethod
    def identity(self, found: Type) -> Hashable:
        """Equal for the declarations that make up one type."""

    @abstractmethod
    def inherits(self, heir: Type, member: Type) -> bool: ...

    def tokens(self, file: File, name: str) -> Iterator[tuple[File, Node]]:
        return ((file, token) for token in file.tokens(name))

    def pieces(self, found: Type) -> list[Type]:
        return [found]

    def arity(self, found: Type) -> int:
        """The number of type parameters, where that tells types apart."""
        return 0

    def is_target(self, meaning: Meaning) -> bool:
        named = isinstance(meaning, Type) and meaning.name == self.target.name
        return named and isinstance(meaning, Type) and self.identity(meaning) == self.identity(self.target)

    def declared_in(self, file: File, name: str) -> list[Type]:
        named = [(view, token) for view, token in self.tokens(file, name) if fills(token, "name")]
        found = [Type(view, parent_of(token)) for view, token in named]
        return [each for each in found if each.node.type in self.declarations]

    def owner(self, file: File, node: Node) -> Type | None:
        """The type whose body holds `node`."""
        body = enclosing(node, self.bodies)
        found = parent_of(body) if body else None
        return Type(file, found) if found and found.type != "namespace_declaration" else None

    def is_member(self, declaration: Node) -> bool:
        parent = parent_of(declaration)
        return parent.type in (*self.bodies, "enum_body_declarations")

    def top_level(self, namespace: Namespace, name: str) -> list[Type]:
        qualified = namespace.child(name)
        if qualified not in self._top_level:
            self._top_level[qualified] = [
                found
                for file in self._files_declaring(name, qualified)
                for found in self.declared_in(file, name)
                if not self.owner(found.file, found.node) and self.namespace_of(found) == namespace.name
            ]
        return self._top_level[qualified]

    def nested(self, outer: Type, name: str, arity: int = 0) -> Type | None:
        """A type that `outer` declares or inherits."""
        if not self.is_ever_nested(name):
            return None
        for holder in self.lineage(outer):
            for piece in self.pieces(holder):
                for found in self.declared_in(piece.file, name):
                    owner = self.owner(found.file, found.node)
                    inside = owner and owner.node.start_byte == piece.node.start_byte
                    fits = inside and self.is_member(found.node) and self.arity(found) == arity
                    if fits and (holder == outer or self.inherits(outer, found)):
                        return found
        return None

    def is_ever_nested(self, name: str) -> bool:
        if name not in self._nested:
            self._nested[name] = name == self.target.name or any(d.nested for d in self.index.get(name, ()))
        return self._nested[name]

    def bases(self, heir: Type) -> list[Meaning]:
        if heir not in self._bases:
            self._bases[heir] = []  # Resolving a base may ask for the bases.
            self._bases[heir] = [
                self.resolve(piece.file, name)
                for piece in self.pieces(heir)
                for name in self.base_names(piece.node)
            ]
        return self._bases[heir]

    def lineage(self, start: Type) -> Iterator[Type]:
        """The type and its ancestors in the project, nearest first."""
        found = [start]
        for each in found:
            yield each
            found += [base for base in self.bases(each) if isinstance(base, Type) and base not in found]

    def library_bases(self, start: Type) -> list[str]:
        """The simple names of the ancestors that the project does not declare."""
        return [
            dotted(name).partition("<")[0].partition("(")[0].rpartition(".")[2]
            for each in self.lineage(start)
            for name, base in zip(
                [name for piece in self.pieces(each) for name in self.base_names(piece.node)],
                self.bases(each),
                strict=False,
            )
            if not isinstance(base, Type)
        ]

    def nearest(self, candidates: Iterable[Type], file: File, place: Node) -> Type | None:
        """Separately built parts of a repository may declare the same name; each means its own."""
        ranked = [(f.file.path == file.path, nearness(f.file.path, file.path), f) for f in candidates]
        best = max((entry[:2] for entry in ranked), default=None)
        winners = [found for *rank, found in ranked if tuple(rank) == best]
        rivals = [found for found in winners if not self.is_target(found)]
        if rivals and len(rivals) < len(winners):
            other = f"{rivals[0].file.path}:{rivals[0].node.start_point.row + 1}"
            raise file.refusal(place, f"`{rivals[0].name}` could also mean the class at {other}")
        return winners[0] if winners else None

    def declares_parameter(self, node: Node, name: str) -> bool:
        listed = parts(node, "type_parameters", "type_parameter_list")
        names = [
            field(p, "name") or parts(p, "type_identifier")[0]
            for each in listed
            for p in parts(each, "type_parameter")
        ]
        return name in map(text_of, names)

    def _files_declaring(self, name: str, qualified: str) -> list[File]:
        if name == self.target.name:  # Read afresh, since the index may be stale and lacks C# delegates.
            return [file for file in self.sources.containing(name) if file.path.endswith(self.endings)]
        paths = {found.path for found in self.index.get(name, ()) if found.qualified_name == qualified}
        return [self.sources.file(path) for path in sorted(paths)]
