"""What a Java name refers to, by chapter 6 of the language specification."""

import re
from collections.abc import Callable, Hashable
from functools import cache, cached_property

from msgspec import Struct

from clusterls.rename.file import File
from clusterls.rename.nominal import Meaning, Namespace, Type, TypeResolver, dotted, has_modifier
from clusterls.rename.sources import Sources
from clusterls.rename.trees import (
    ancestors,
    enclosing,
    field,
    fills,
    has_token,
    holds,
    parent_of,
    parts,
    text_of,
)
from clusterls.scan.syntax import Node

QUALIFIED = ("scoped_identifier", "scoped_type_identifier", "field_access")
_BLOCKS = ("block", "constructor_body", "switch_block_statement_group", "switch_block", "program")
_VARIABLES = (
    *("variable_declarator", "formal_parameter", "catch_formal_parameter", "resource", "enum_constant"),
    *("enhanced_for_statement", "instanceof_expression"),
)
_VARIABLE_SCOPES = (
    *_BLOCKS,
    *("method_declaration", "constructor_declaration", "lambda_expression", "catch_clause", "for_statement"),
    *("enhanced_for_statement", "try_with_resources_statement"),
)
_JAVA_LANG = re.compile(
    "Appendable|AutoCloseable|Boolean|Byte|Character|CharSequence|Class|ClassLoader|Cloneable|Comparable"
    "|Deprecated|Double|Enum|Error|Exception|Float|Integer|Iterable|Long|Math|Module|Number|Object|Override"
    "|Package|Process|ProcessBuilder|Readable|Record|Runnable|Runtime|Short|String|StringBuffer|StringBuilder"
    "|System|Thread|ThreadGroup|ThreadLocal|Throwable|Void|(Runtime|Security|Illegal(Argument|State))Exception"
)


class Import(Struct, frozen=True):
    name: Node
    static: bool
    on_demand: bool


class JavaResolver(TypeResolver):
    endings = (".java",)
    declarations = tuple(
        f"{kind}_declaration" for kind in ("class", "interface", "enum", "record", "annotation_type")
    )
    bodies = ("class_body", "interface_body", "enum_body", "annotation_type_body")

    def __init__(self, sources: Sources, target: Type) -> None:
        super().__init__(sources, target)
        self.imports: Callable[[File], list[Import]] = cache(_imports)
        self._package: Callable[[File], str] = cache(_package)
        self._imported: dict[tuple[File, str], Type | None] = {}

    def namespace_of(self, found: Type) -> str:
        return self._package(found.file)

    def identity(self, found: Type) -> Hashable:
        return found

    def inherits(self, heir: Type, member: Type) -> bool:
        if has_modifier(member.node, "private"):
            return False
        is_open = parent_of(member.node).type in ("interface_body", "annotation_type_body") or any(
            has_modifier(member.node, word) for word in ("public", "protected")
        )
        return is_open or self.namespace_of(heir) == self.namespace_of(member)

    def base_names(self, node: Node) -> list[Node]:
        if node.type == "object_creation_expression":
            return node.children_by_field_name("type")
        clauses = parts(node, "superclass", "super_interfaces", "extends_interfaces")
        lists = [(parts(clause, "type_list") or [clause])[0] for clause in clauses]
        return [name for names in lists for name in parts(names)]

    def resolve(self, file: File, node: Node) -> Meaning:
        if node.type == "generic_type":
            return self.resolve(file, parts(node)[0])
        if node.type == "annotated_type":
            return self.resolve(file, parts(node)[-1])
        if node.type in QUALIFIED:
            left, name = self.resolve(file, parts(node)[0]), text_of(parts(node)[-1])
            if isinstance(left, Namespace):
                return self.nearest(self.top_level(left, name), file, node) or Namespace(left.child(name))
            if not left or (node.type == "field_access" and self.has_field(left, name)):
                return None
            return self.nested(left, name)
        if node.type not in ("identifier", "type_identifier"):
            return None
        name = text_of(node)
        if enclosing(node, ["import_declaration"]):
            return Namespace(name)
        if node.type == "identifier" and name == self.target.name and self._is_variable(file, node):
            return None
        return self._lookup(file, node, name)

    def has_field(self, holder: Type, name: str) -> bool:
        for each in self.lineage(holder) if name == self.target.name else ():
            for token in filter(_declares_variable, each.file.tokens(name)):
                declaration = parent_of(parent_of(token))
                scope = enclosing(
                    token, (*_VARIABLE_SCOPES, *self.declarations, "object_creation_expression")
                )
                if scope == each.node and (each == holder or not has_modifier(declaration, "private")):
                    return True
        return False

    def _is_variable(self, file: File, node: Node) -> bool:
        """In an expression, a variable hides a type."""
        if parent_of(node).type not in ("field_access", "method_invocation", "method_reference"):
            return False
        name = text_of(node)
        for token in filter(_declares_variable, file.tokens(name)):
            scope = enclosing(token, (*_VARIABLE_SCOPES, *self.declarations, *self.bodies))
            if (
                scope
                and scope.type in _VARIABLE_SCOPES
                and holds(scope, node)
                and token.start_byte < node.start_byte
            ):
                return True
        holders: list[Meaning] = [Type(file, parent_of(a)) for a in ancestors(node) if a.type in self.bodies]
        for each in self.imports(file):
            if each.static and (each.on_demand or text_of(field(each.name, "name")) == name):
                holders.append(self.resolve(file, each.name if each.on_demand else parts(each.name)[0]))
        return any(isinstance(holder, Type) and self.has_field(holder, name) for holder in holders)

    def _lookup(self, file: File, node: Node, name: str) -> Meaning:
        declared = self.declared_in(file, name)
        for above in ancestors(node):
            if above.type in self.bodies:
                holder = Type(file, parent_of(above))
                if found := self.nested(holder, name):
                    return found
                if name == self.target.name and self._inherits_from_library(holder):
                    return None
            elif above.type in _BLOCKS:
                for found in declared:
                    in_scope = above.type == "program" or found.node.start_byte <= node.start_byte
                    if found.node.parent == above and in_scope:
                        return found
            elif above.type.endswith("_declaration"):
                if self.declares_parameter(above, name):
                    return None
                in_header = above.type == "record_declaration" and holds(field(above, "parameters"), node)
                if in_header and (found := self.nested(Type(file, above), name)):
                    return found
        if (file, name) not in self._imported:
            self._imported[file, name] = None
            self._imported[file, name] = self._from_outside(file, node, name)
        return self._imported[file, name] or Namespace(name)

    def _from_outside(self, file: File, place: Node, name: str) -> Type | None:
        imports = self.imports(file)
        for each in imports:
            if not each.on_demand and text_of(field(each.name, "name")) == name:
                found = self.resolve(file, each.name)
                is_member = each.static and isinstance(self.resolve(file, parts(each.name)[0]), Type)
                if isinstance(found, Type) or not is_member:
                    return found if isinstance(found, Type) else None
        if near := self.nearest(self.top_level(Namespace(self._package(file)), name), file, place):
            return near
        holders = [self.resolve(file, each.name) for each in imports if each.on_demand]
        offered: list[Type] = []
        for holder in [*holders, Namespace("java.lang")]:
            if isinstance(holder, Namespace):
                offered += [t for t in self.top_level(holder, name) if has_modifier(t.node, "public")]
            elif (
                holder
                and (member := self.nested(holder, name))
                and self.inherits(Type(file, file.root), member)
            ):
                offered.append(member)
        chosen = self.nearest(offered, file, place)
        if self.is_target(chosen):
            homes = {self.namespace_of(each) for each in offered}
            others = [h.name for h in holders if isinstance(h, Namespace) and h.name not in homes]
            in_lang = _JAVA_LANG.fullmatch(name) and "java.lang" not in homes
            if in_lang or len(homes) > 1 or self._qualifiers.intersection(others):
                raise file.refusal(place, f"more than one wildcard import brings in `{name}`")
        return chosen

    def _inherits_from_library(self, holder: Type) -> bool:
        """A library's nested types are unknown, except for those that the project spells out somewhere."""
        name = self.target.name
        for base in self.library_bases(holder):
            if base in self._qualifier_ends or (name == "Entry" and base.endswith("Map")):
                return True
            if name in ("State", "UncaughtExceptionHandler") and base == "Thread":
                return True
        return False

    @cached_property
    def _qualifiers(self) -> set[str]:
        """Everything that the project writes before `.Name`."""
        name = self.target.name
        files = [file for file in self.sources.containing(name) if file.path.endswith(self.endings)]
        qualified = [(parent_of(token), token) for file in files for token in file.tokens(name)]
        return {
            dotted(parts(parent)[0])
            for parent, token in qualified
            if parent.type.startswith("scoped_") and token != parts(parent)[0]
        }

    @cached_property
    def _qualifier_ends(self) -> set[str]:
        return {qualifier.rpartition(".")[2] for qualifier in self._qualifiers}


def _declares_variable(token: Node) -> bool:
    parent = parent_of(token)
    if parent.type in ("inferred_parameters", "type_pattern", "record_pattern_component"):
        return token.type == "identifier"
    if parent.type == "lambda_expression":
        return fills(token, "parameters")
    return parent.type in _VARIABLES and fills(token, "name")


def _names(statement: Node) -> list[Node]:
    return parts(statement, "identifier", "scoped_identifier")


def _package(file: File) -> str:
    return "".join(dotted(name) for each in parts(file.root, "package_declaration") for name in _names(each))


def _imports(file: File) -> list[Import]:
    return [
        Import(name, has_token(statement, "static"), has_token(statement, "asterisk"))
        for statement in parts(file.root, "import_declaration")
        for name in _names(statement)
    ]
