"""What a Python name or attribute refers to."""

import builtins
import re
from collections.abc import Iterator

from msgspec import Struct

from clusterls.model import STUB_ENDINGS
from clusterls.rename.file import File, remembered
from clusterls.rename.python.modules import Module, modules_of
from clusterls.rename.python.quoted import is_export_list
from clusterls.rename.python.scopes import (
    FUNCTIONS,
    IMPORTS,
    bindings_of,
    bound_at,
    globals_of,
    scope_bound,
    scopes_around,
)
from clusterls.rename.sources import Sources
from clusterls.rename.target import Opaque
from clusterls.rename.trees import enclosing, field, fills, parent_of, parts, text_of
from clusterls.scan.syntax import Node


class Variable(Struct, frozen=True):
    file: File
    scope: Node
    name: str
    certain: bool = True
    """False if it was reached through a doubtful import."""


class Class(Struct, frozen=True):
    """A class, or an instance of it."""

    file: File
    node: Node


Value = Module | Class | Opaque
Meaning = Variable | Module | Opaque


class Resolver:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self.modules = modules_of(sources)
        self._values: dict[Variable, Value] = {}
        self._searching: set[tuple[File, str]] = set()

    def bindings(self, variable: Variable) -> list[Node]:
        return bindings_of(variable.file, variable.name).get(variable.scope, [])

    def lookup(self, file: File, place: Node, name: str, *, deferred: bool = False) -> Meaning:
        """A bare name. A `deferred` one, as in an annotation, also sees what is bound further down."""
        bindings = bindings_of(file, name)
        scopes = scopes_around(place)
        for scope in [scope_bound(place) or file.root, file.root]:
            if place in bindings.get(scope, ()):
                return Variable(file, scope, name)
        is_stub = file.path.endswith(STUB_ENDINGS)
        for depth, scope in enumerate(scopes):
            if globals_of(file, name).get(scope) == "global_statement":
                break
            tokens = bindings.get(scope, [])
            if scope.type == "class_definition":
                earlier = any(bound_at(token) <= place.start_byte for token in tokens)
                classes = any(parent_of(token).type == "class_definition" for token in tokens)
                if depth == 0 and (earlier or (classes and (deferred or is_stub))):
                    return Variable(file, scope, name)
            elif tokens and scope != file.root:
                return Variable(file, scope, name)
        runs_later = deferred or is_stub or any(scope.type in FUNCTIONS for scope in scopes)
        tokens = bindings.get(file.root, [])
        if any(runs_later or bound_at(t) <= place.start_byte or enclosing(t, FUNCTIONS) for t in tokens):
            return Variable(file, file.root, name)
        return self._starred(file, name, place) or (
            Opaque.LIBRARY if hasattr(builtins, name) else Opaque.FOREIGN
        )

    def star_sources(self, file: File, name: str) -> Iterator[tuple[Node, Meaning]]:
        """Each `import *` that may bring in `name`, with what it brings."""
        if (file, name) in self._searching:
            return
        self._searching.add((file, name))
        found: list[tuple[Node, Meaning]] = []
        for statement in _star_imports(file):
            module = self._source_module(file, statement)
            if module is Opaque.UNKNOWN:
                found.append((statement, module))
            elif isinstance(module, Module) and self._exports(module, name):
                found += [(statement, meaning) for meaning in [self._global(module, name)] if meaning]
        self._searching.remove((file, name))
        yield from found

    def member(self, owner: Value, name: str) -> Meaning | None:
        """None if a class has no such attribute in its body or its ancestors'."""
        if isinstance(owner, Opaque):
            return owner
        if isinstance(owner, Class):
            variables = [Variable(each.file, each.node, name) for each in self.lineage(owner)]
            return next(filter(self.bindings, variables), None)
        if found := self._global(owner, name) or self.modules.child(owner, name):
            return found
        files = [self._sources.file(path) for path in self.modules.files(owner)]
        stars = {self._source_module(file, star) for file in files for star in _star_imports(file)}
        is_lazy = any(b"__getattr__" in file.source for file in files)
        may_be_library = not files or not owner.certain or stars & {Opaque.FOREIGN, Opaque.LIBRARY}
        return Opaque.FOREIGN if may_be_library and not is_lazy else Opaque.UNKNOWN

    def lineage(self, start: Class) -> list[Class]:
        """The class and its ancestors in the project."""
        found = [start]
        for each in found:
            for base in parts(field(each.node, "superclasses"), "identifier", "attribute", "subscript"):
                value = self.evaluate(each.file, field(base, "value") or base)
                if isinstance(value, Class) and value not in found:
                    found.append(value)
        return found

    def imported(self, file: File, token: Node) -> Meaning | None:
        """What the import that holds `token` brings in; None if there is no such import."""
        statement = enclosing(token, IMPORTS)
        if not statement:
            return None
        clause = enclosing(token, ["aliased_import"])
        dotted = "".join(text_of(field(clause, "name") if clause else token.parent).split())
        if statement.type == "import_from_statement":
            module = self._source_module(file, statement)
            if isinstance(module, Module) and file.path in self.modules.files(module):
                return self.modules.child(module, dotted) or self.member(module, dotted)
            return self.member(module, dotted)
        found = self.modules.find(dotted, file.path)
        if clause or not isinstance(found, Module):
            return found
        return Module(tuple(stem.rsplit("/", dotted.count("."))[0] for stem in found.stems), found.certain)

    def follow(self, file: File, place: Node, names: list[str], *, deferred: bool = False) -> Meaning | None:
        """A dotted name."""
        meaning: Meaning | None = self.lookup(file, place, names[0], deferred=deferred)
        for name in names[1:]:
            meaning = self.member(self.value_of(meaning), name)
        return meaning

    def evaluate(self, file: File, node: Node | None) -> Value:
        match node.type if node else None:
            case "identifier" if node:
                return self.value_of(self.lookup(file, node, text_of(node)))
            case "attribute" if node:
                owner = self.evaluate(file, field(node, "object"))
                if text_of(field(node, "attribute")) == "__class__":
                    return owner
                return self.value_of(self.member(owner, text_of(field(node, "attribute"))))
            case "parenthesized_expression" | "type":
                return self.evaluate(file, parts(node)[0])
            case "call" if node:
                return self._result(file, node)
        return Opaque.UNKNOWN

    def value_of(self, meaning: Meaning | None) -> Value:
        if not isinstance(meaning, Variable):
            return meaning or Opaque.UNKNOWN
        if meaning not in self._values:
            self._values[meaning] = Opaque.UNKNOWN  # Ends a cycle.
            values = {self._assigned(meaning.file, token) for token in self.bindings(meaning)} - {None}
            self._values[meaning] = (values.pop() if len(values) == 1 else None) or Opaque.UNKNOWN
        return self._values[meaning]

    def _assigned(self, file: File, token: Node) -> Value | None:
        """None for a placeholder, such as the `x = None` that follows a failed import."""
        parent = parent_of(token)
        if parent.type == "class_definition":
            return Class(file, parent)
        if meaning := self.imported(file, token):
            return self.value_of(meaning)
        if parent.type == "assignment" and (right := field(parent, "right")):
            return None if right.type == "none" else self.evaluate(file, right)
        if isinstance(annotated := self.evaluate(file, field(parent, "type")), Class):
            return annotated
        if text_of(token) in ("self", "cls") and (function := scope_bound(token)):
            around = scopes_around(function)
            if function.type == "function_definition" and around[0].type == "class_definition":
                return Class(file, around[0])
        return Opaque.UNKNOWN

    def _result(self, file: File, call: Node) -> Value:
        function, arguments = field(call, "function"), parts(field(call, "arguments"))
        name = text_of(function).rpartition(".")[2]
        if name in ("import_module", "importorskip") and [each.type for each in arguments] == ["string"]:
            return self.modules.find(text_of(arguments[0]).strip("\"'"), file.path)
        if text_of(call) in ("super()", "type(self)") and (owner := enclosing(call, ["class_definition"])):
            return Class(file, owner)
        callee = self.evaluate(file, function)
        return callee if isinstance(callee, Class) else Opaque.UNKNOWN

    def _source_module(self, file: File, statement: Node) -> Module | Opaque:
        return self.modules.find("".join(text_of(field(statement, "module_name")).split()), file.path)

    def _global(self, module: Module, name: str) -> Meaning | None:
        for file in map(self._sources.file, self.modules.files(module)):
            own = Variable(file, file.root, name) if file.offsets(name) else None
            found = own if own and self.bindings(own) else self._starred(file, name)
            if isinstance(found, Variable) and not module.certain:
                return Variable(found.file, found.scope, name, certain=False)
            if found:
                return found
        return None

    def _starred(self, file: File, name: str, place: Node | None = None) -> Meaning | None:
        """The last import wins, unless it runs only sometimes or comes after `place`."""
        found = list(self.star_sources(file, name))
        if not found:
            return None
        statement, meaning = found[-1]
        wins = statement.parent == file.root and (not place or statement.start_byte < place.start_byte)
        return meaning if wins or all(each == meaning for _, each in found) else Opaque.UNKNOWN

    def _exports(self, module: Module, name: str) -> bool:
        for file in map(self._sources.file, self.modules.files(module)):
            lists = [parent_of(token) for token in file.tokens("__all__") if fills(token, "left", "object")]
            values = [field(statement, "right") for statement in lists]
            if any(token.type == "string_content" and is_export_list(token) for token in file.tokens(name)):
                return True
            if values and all(value and _is_literal(value) for value in values):
                return False
        return not name.startswith("_")


def _is_literal(names: Node) -> bool:
    return names.type in ("list", "tuple") and all(each.type == "string" for each in parts(names))


@remembered
def _star_imports(file: File) -> list[Node]:
    stars = [file.node_at(match.end() - 1) for match in re.finditer(rb"import[\s\\]*\*", file.source)]
    statements = [enclosing(star, ["import_from_statement"]) for star in stars if star.type == "*"]
    return [statement for statement in statements if statement]
