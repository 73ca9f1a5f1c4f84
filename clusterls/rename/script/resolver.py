"""What a TypeScript or JavaScript name refers to, through imports, re-exports and `require`."""

import re

from msgspec import Struct

from clusterls.model import STUB_ENDINGS
from clusterls.rename.file import File, remembered
from clusterls.rename.script import scopes
from clusterls.rename.script.modules import Module, module_of, modules_of
from clusterls.rename.script.scopes import NAMESPACES, Binding, Space, binding_at, bindings_of
from clusterls.rename.sources import Sources
from clusterls.rename.target import Opaque
from clusterls.rename.trees import ancestors, enclosing, field, fills, has_token, parent_of, parts, text_of
from clusterls.scan.syntax import Node

MEMBERS = ("member_expression", "nested_identifier", "nested_type_identifier")
_LOADER = re.compile(r"import|require|.*\b(?:require|import)(?:Actual|Mock)")
_WRAPPER = re.compile("(await|parenthesized|non_null|satisfies)_expression|type_annotation|type_query")


class Symbol(Struct, frozen=True):
    """Declarations that merge are one symbol."""

    home: Module | str
    """For a global, the package that it is in."""
    path: tuple[str, ...]
    dynamic: bool = False
    """A variable that could hold anything, even a module."""

    def child(self, name: str) -> "Symbol":
        return Symbol(self.home, (*self.path, name))


Meaning = Symbol | Module | Opaque


def string_value(node: Node | None) -> str:
    return text_of(node).strip("\"'`")


class Resolver:
    def __init__(self, sources: Sources, file: File, declared: Binding) -> None:
        self._sources = sources
        self.modules = modules_of(sources)
        self._bound: dict[tuple[File, Node], Meaning] = {}
        self._exported: dict[tuple[Module, str], Meaning | None] = {}
        self._searching: set[tuple[Module, str]] = set()
        self.target = self._symbol(file, declared)

    def lookup(self, file: File, place: Node, name: str, space: Space) -> Meaning:
        bindings = bindings_of(file, name)
        if (own := binding_at(place)) and text_of(place) == name:
            return self._meaning(file, bindings[own.scope])
        for scope in [*ancestors(place)] or [place]:
            if any(binding.space & space for binding in bindings.get(scope, ())):
                return self._meaning(file, bindings[scope])
            if scope.type == "statement_block" and (found := self._merged(file, scope, name)):
                return found
        return Symbol(self.modules.package_of(file.path), (name,))

    def member(self, owner: Meaning, name: str) -> Meaning:
        if isinstance(owner, Module):
            return self.exported(owner, name) or Opaque.UNKNOWN
        if isinstance(owner, Symbol):
            return Opaque.UNKNOWN if owner.dynamic else owner.child(name)
        return owner

    def source_of(self, file: File, statement: Node) -> Module | Opaque:
        return self.modules.find(string_value(field(statement, "source")), file.path)

    def evaluate(self, file: File, node: Node | None) -> Meaning:
        if not node:
            return Opaque.UNKNOWN
        if node.end_byte - node.start_byte < 15 and text_of(node) in ("exports", "module.exports"):
            return self._required(module_of(file.path))
        if node.type in ("identifier", "shorthand_property_identifier"):
            return self.lookup(file, node, text_of(node), scopes.space_of(node))
        if node.type in MEMBERS:
            owner = parts(node)[0]
            if owner.type in ("as_expression", "satisfies_expression"):
                owner = parts(owner)[-1]  # The grammar reads `x as a.b.C` as `(x as a.b).C`.
            return self.member(self.evaluate(file, owner), text_of(parts(node)[-1]))
        if _WRAPPER.fullmatch(node.type):
            return self.evaluate(file, parts(node)[0])
        if node.type == "as_expression":
            stated = self.evaluate(file, parts(node)[-1])
            return stated if isinstance(stated, Module) else self.evaluate(file, parts(node)[0])
        if node.type == "assignment_expression":
            return self.evaluate(file, field(node, "right"))
        if node.type == "class" and (name := field(node, "name")):
            return self.lookup(file, name, text_of(name), Space.ANY)
        if node.type == "call_expression":
            return self._result(file, node)
        return Opaque.UNKNOWN

    def received(self, file: File, pattern: Node) -> Meaning:
        """The value that a variable, a parameter or a destructuring pattern gets."""
        parent = parent_of(pattern)
        if pattern.type == "shorthand_property_identifier_pattern":
            return self.member(
                self.received(file, enclosing(pattern, ["object_pattern"]) or parent), text_of(pattern)
            )
        if parent.type == "pair_pattern":
            return self.member(self.received(file, parent_of(parent)), string_value(field(parent, "key")))
        if parent.type == "assignment_pattern":
            return self.received(file, parent)
        if parent.type == "assignment_expression":
            return self.evaluate(file, field(parent, "right"))
        if isinstance(stated := self.evaluate(file, field(parent, "type")), Module):
            return stated
        if parent.type == "variable_declarator":
            return self.evaluate(file, field(parent, "value"))
        if parent.type in (*scopes.PARAMETERS, "arrow_function"):
            function = enclosing(pattern, ("arrow_function", "function_expression", "method_definition"))
            callee = field(parent_of(parent_of(function)), "function") if function else None
            if callee and text_of(field(callee, "property")) == "then":
                promised = self.evaluate(file, field(callee, "object"))
                if isinstance(promised, Module):
                    return promised
        return Opaque.UNKNOWN

    def exported(self, module: Module, name: str) -> Meaning | None:
        key = module, name
        if key in self._exported or key in self._searching:
            return self._exported.get(key)
        self._searching.add(key)
        files = [self._sources.file(path) for path in self.modules.files.get(module, ())]
        found = [meaning for file in files if (meaning := self._export_of(file, name))]
        self._searching.remove(key)
        meaning = self.target if self.target in found else next(iter(found), None)
        if meaning or not self._searching:  # In a cycle of barrels, "none" may be only part of the answer.
            self._exported[key] = meaning
        return meaning

    def specified(self, file: File, specifier: Node) -> Meaning:
        """What the first name of an import or export specifier means."""
        statement = enclosing(specifier, ("import_statement", "export_statement")) or specifier
        name = field(specifier, "name")
        if not field(statement, "source"):
            return self.evaluate(file, name)
        source = self.source_of(file, statement)
        return (
            self._default(source) if text_of(name) == "default" else self.member(source, string_value(name))
        )

    def _export_of(self, file: File, name: str) -> Meaning | None:
        for value in assigned_exports(file):
            if value.type != "object":
                return self.member(self.evaluate(file, value), name) if name != "default" else None
        for token in file.tokens(name):
            if found := self._export_at(file, token):
                return found
        if name == "default":
            return None
        implied = bindings_of(file, name).get(file.root) if file.path.endswith(STUB_ENDINGS) else None
        if implied and implied[0].declaration.type not in scopes.IMPORTS:
            return self._meaning(file, implied)
        return self._passed_on(file, name)

    def _export_at(self, file: File, token: Node) -> Meaning | None:
        parent = parent_of(token)
        if binding := binding_at(token):
            owner = parent_of(binding.scope)
            if _is_augmentation(owner) and self.modules.find(
                string_value(field(owner, "name")), file.path
            ) == module_of(file.path):
                return self._symbol(file, binding)  # A package's typings may wrap themselves in its name.
            statement = scopes.export_statement(binding.declaration)
            is_named = statement and binding.scope == file.root and not has_token(statement, "default")
            return self.lookup(file, token, text_of(token), Space.ANY) if is_named else None
        if parent.type == "export_specifier" and token == (field(parent, "alias") or field(parent, "name")):
            return None if enclosing(token, NAMESPACES) else self.specified(file, parent)
        if parent.type == "namespace_export":
            return self.source_of(file, parent_of(parent))
        if parent.type == "export_statement" and token.type == "default":
            declared = field(field(parent, "declaration") or parent, "name")
            value = self.lookup(file, declared, text_of(declared), Space.ANY) if declared else None
            return _settled(value or self.evaluate(file, field(parent, "value")), file, token)
        if parent in assigned_exports(file):
            return self.evaluate(file, token)
        if parent_of(parent) in assigned_exports(file) and fills(token, "key", "name"):
            return _settled(self.evaluate(file, field(parent, "value")), file, token)
        if fills(token, "property") and text_of(field(parent, "object")) in ("exports", "module.exports"):
            right = field(parent_of(parent), "right") if fills(parent, "left") else None
            if right and not text_of(right).endswith(("void 0", "undefined", "null")):
                return _settled(self.evaluate(file, right), file, token)
        return None

    def _passed_on(self, file: File, name: str) -> Meaning | None:
        """By `export *`, or by a spread in `module.exports`."""
        if b"*" not in file.source and not assigned_exports(file):
            return None
        stars = [each for each in parts(file.root, "export_statement") if has_token(each, "*")]
        spreads = [spread for value in assigned_exports(file) for spread in parts(value, "spread_element")]
        owners = [self.source_of(file, star) for star in stars] + [
            self.evaluate(file, parts(s)[0]) for s in spreads
        ]
        offered = {self.exported(owner, name) if isinstance(owner, Module) else owner for owner in owners}
        known = [meaning for meaning in offered if isinstance(meaning, Symbol | Module)]
        if len(known) > 1 and self.target in known:
            raise file.refusal([*stars, *spreads][0], f"this module passes on two things called `{name}`")
        doubts = [doubt for doubt in (Opaque.UNKNOWN, Opaque.FOREIGN, Opaque.LIBRARY) if doubt in offered]
        return [*known, *doubts, None][0]

    def _meaning(self, file: File, bindings: list[Binding]) -> Meaning:
        """An import or a plain alias means what it names."""
        first = bindings[0]
        key = file, first.token
        if key not in self._bound:
            self._bound[key] = symbol = self._symbol(file, first)
            is_member = first.scope != file.root and scopes.export_statement(first.declaration)
            if len(bindings) == 1 and not is_member and symbol != self.target:
                self._bound[key] = self._aliased(file, first) or symbol
            if self._describes_target(file, first):
                self._bound[key] = self.target
            if first.scope.parent and _is_augmentation(parent_of(first.scope)):
                self._bound[key] = self._merged(file, first.scope, text_of(first.token)) or self._bound[key]
        return self._bound[key]

    def _describes_target(self, file: File, binding: Binding) -> bool:
        """A JavaScript package's typings may lie apart from its code."""
        name = text_of(binding.token)
        if not file.path.endswith(STUB_ENDINGS) or binding.scope != file.root or self.target.path != (name,):
            return False
        entries = self.modules.entries_of(self.modules.package_of(file.path))
        code = [entry for entry in entries if entry != module_of(file.path)]
        return len(code) < len(entries) and any(self.exported(entry, name) == self.target for entry in code)

    def _aliased(self, file: File, binding: Binding) -> Meaning | None:
        node = binding.declaration
        statement = enclosing(node, ["import_statement"]) or node
        match node.type:
            case "import_specifier":
                return self.specified(file, node)
            case "import_clause":
                return self._default(self.source_of(file, statement))
            case "namespace_import":
                return self._required(self.source_of(file, statement))
            case "import_require_clause":
                return self._required(self.source_of(file, node))
            case "import_alias":
                return self.evaluate(file, parts(node)[-1])
        if binding.space is not Space.VALUE or "function_" in node.type:
            return None
        return _settled(self.received(file, binding.token), file, binding.token)

    def _default(self, source: Module | Opaque) -> Meaning:
        return (self.exported(source, "default") if isinstance(source, Module) else None) or self._required(
            source
        )

    def _required(self, source: Module | Opaque) -> Meaning:
        for path in self.modules.files.get(source, ()) if isinstance(source, Module) else ():
            file = self._sources.file(path)
            for value in assigned_exports(file):
                if value.type != "object" and (key := (module_of(path), "=")) not in self._searching:
                    self._searching.add(key)
                    meaning = _settled(self.evaluate(file, value), file, value)
                    self._searching.remove(key)
                    return meaning
        return source

    def _result(self, file: File, call: Node) -> Meaning:
        function, arguments = field(call, "function"), parts(field(call, "arguments"))
        if _LOADER.fullmatch(text_of(function)) and arguments and arguments[0].type.endswith("string"):
            source = self.modules.find(string_value(arguments[0]), file.path)
            return source if text_of(function) == "import" else self._required(source)
        return Opaque.FOREIGN if self.evaluate(file, function) is Opaque.LIBRARY else Opaque.UNKNOWN

    def _merged(self, file: File, body: Node, name: str) -> Meaning | None:
        """What another block of the same namespace or module declares, as far as it leads to the target."""
        owner = parent_of(body)
        if _is_augmentation(owner):
            source = self.modules.find(string_value(field(owner, "name")), file.path)
            found = self.exported(source, name) if isinstance(source, Module) else None
            return found if found == self.target else None
        if owner.type in NAMESPACES:
            holder = self._holder(file, body)
            for size in range(
                len(holder.path), len(holder.path) - text_of(field(owner, "name")).count(".") - 1, -1
            ):
                path = (*holder.path[:size], name)
                if holder.home == self.target.home and self.target.path[: len(path)] == path:
                    return Symbol(holder.home, path)
        return None

    def _symbol(self, file: File, binding: Binding) -> Symbol:
        is_ambient = file.path.endswith(STUB_ENDINGS) or enclosing(binding.scope, ["ambient_declaration"])
        if binding.scope == file.root or is_ambient or scopes.export_statement(binding.declaration):
            return self._holder(file, binding.scope).child(text_of(binding.token))
        return _private(file, binding.scope).child(text_of(binding.token))

    def _holder(self, file: File, scope: Node) -> Symbol:
        owner = parent_of(scope)
        if owner.type == "ambient_declaration" and scope.type == "statement_block":
            return Symbol(self.modules.package_of(file.path), ())
        if scope == file.root:
            return Symbol(
                module_of(file.path) if _is_module(file) else self.modules.package_of(file.path), ()
            )
        first = name = field(owner, "name") if owner.type in NAMESPACES else None
        while first and first.named_children:
            first = first.named_children[0]
        if first and (binding := binding_at(first)):
            outer = self._symbol(file, binding)
            return Symbol(outer.home, (*outer.path, *text_of(name).split(".")[1:]))
        return _private(file, scope)


def _private(file: File, scope: Node) -> Symbol:
    return Symbol(module_of(file.path), (f"{file.path}@{scope.start_byte}-{scope.end_byte}",))


def _settled(meaning: Meaning, file: File, place: Node) -> Meaning:
    """An unknown value still has a known owner, so importing it is no reason for doubt."""
    return (
        Symbol(module_of(file.path), _private(file, place).path, dynamic=True)
        if meaning is Opaque.UNKNOWN
        else meaning
    )


def _is_augmentation(node: Node) -> bool:
    return node.type == "module" and text_of(field(node, "name")).startswith(("'", '"'))


@remembered
def _is_module(file: File) -> bool:
    if not file.path.endswith((".js", ".jsx", ".ts", ".tsx")) or parts(
        file.root, "import_statement", "export_statement"
    ):
        return True
    tokens = [token for word in ("require", "exports") for token in file.tokens(word)]
    return file.path.endswith((".js", ".jsx")) and any("identifier" in token.type for token in tokens)


@remembered
def assigned_exports(file: File) -> list[Node]:
    """The values of `module.exports = ...` and `export = ...`."""
    values = []
    for match in re.finditer(rb"exports?\s*=(?!=)", file.source):
        node = parent_of(file.node_at(match.start()))
        value = parts(node)[-1] if node.type == "export_statement" else None
        if text_of(node) == "module.exports" and fills(node, "left"):
            value = field(parent_of(node), "right")
        while value and value.type == "assignment_expression":
            value = field(value, "right")
        values += [value] if value else []
    return values
