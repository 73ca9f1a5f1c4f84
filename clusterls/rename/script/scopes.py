"""Where TypeScript and JavaScript bind a name. Types and values are looked up apart."""

from collections import defaultdict
from enum import Flag, auto

from msgspec import Struct

from clusterls.rename.file import File, remembered
from clusterls.rename.trees import enclosing, field, fills, has_token, outermost, parent_of
from clusterls.scan.syntax import Node

NAMESPACES = ("internal_module", "module")
PARAMETERS = ("required_parameter", "optional_parameter", "formal_parameters")
IMPORTS = ("import_specifier", "import_clause", "namespace_import", "import_require_clause", "import_alias")
_FUNCTIONS = (
    *("function_declaration", "function_expression", "generator_function", "generator_function_declaration"),
    *("arrow_function", "method_definition", "class_static_block"),
)
_BLOCKS = ("program", "statement_block", "switch_body", "for_statement", "for_in_statement")


class Space(Flag):
    VALUE = auto()
    TYPE = auto()
    NAMESPACE = auto()
    ANY = VALUE | TYPE | NAMESPACE


_DECLARATIONS = {
    **dict.fromkeys(["class_declaration", "abstract_class_declaration"], Space.VALUE | Space.TYPE),
    **dict.fromkeys(["interface_declaration", "type_alias_declaration"], Space.TYPE),
    **dict.fromkeys(
        ["function_declaration", "generator_function_declaration", "function_signature"], Space.VALUE
    ),
    **dict.fromkeys(NAMESPACES, Space.VALUE | Space.NAMESPACE),
    "enum_declaration": Space.ANY,
}


class Binding(Struct, frozen=True):
    token: Node
    scope: Node
    space: Space
    declaration: Node


@remembered
def bindings_of(file: File, name: str) -> dict[Node, list[Binding]]:
    by_scope = defaultdict(list)
    for binding in filter(None, map(binding_at, file.tokens(name))):
        by_scope[binding.scope].append(binding)
    return dict(by_scope)


def binding_at(token: Node) -> Binding | None:
    parent = parent_of(token)
    if token.type == "property_identifier" and parent.type.startswith("enum_"):
        return Binding(token, enclosing(token, ["enum_body"]) or parent, Space.VALUE, parent)
    if token.type not in ("identifier", "type_identifier", "shorthand_property_identifier_pattern"):
        return None
    dotted = outermost(token, ("nested_identifier", "member_expression"))
    declaration = parent_of(dotted)
    if declaration.type in _DECLARATIONS and fills(dotted, "name"):
        return _in_block(token, _DECLARATIONS[declaration.type], declaration)
    if parent.type in ("class", "function_expression", "generator_function") and fills(token, "name"):
        return Binding(token, parent, Space.ANY if parent.type == "class" else Space.VALUE, parent)
    if parent.type in IMPORTS:
        local = field(parent, "alias") or parent.named_children[0]
        return _in_block(token, Space.ANY, parent) if token == local else None
    if parent.type in ("type_parameter", "mapped_type_clause") and fills(token, "name"):
        owner = parent_of(parent_of(parent)) if parent.type == "type_parameter" else parent_of(parent)
        return Binding(token, owner, Space.TYPE, parent)
    if parent.type == "infer_type" and token == parent.named_children[0]:
        return Binding(token, enclosing(token, ["conditional_type"]) or parent, Space.TYPE, parent)
    return _variable(token)


def whole_pattern(node: Node) -> Node:
    while True:
        parent = parent_of(node)
        inside = parent.type in ("object_pattern", "array_pattern", "rest_pattern") or (
            parent.type in ("pair_pattern", "assignment_pattern", "object_assignment_pattern")
            and fills(node, "value", "left")
        )
        if not inside:
            return node
        node = parent


def space_of(token: Node) -> Space:
    """In which sense a bare name is used."""
    if token.type == "type_identifier":
        return Space.TYPE
    holder = parent_of(outermost(token, ("nested_identifier", "member_expression")))
    if holder.type in ("nested_type_identifier", "import_alias"):
        return Space.NAMESPACE
    return Space.ANY if parent_of(token).type in ("export_specifier", "export_statement") else Space.VALUE


def export_statement(declaration: Node) -> Node | None:
    wrappers = ("ambient_declaration", "lexical_declaration", "variable_declaration")
    statement = parent_of(outermost(declaration, wrappers))
    return statement if statement.type == "export_statement" else None


def _variable(token: Node) -> Binding | None:
    pattern = whole_pattern(token)
    parent = parent_of(pattern)
    if parent.type == "variable_declarator" and fills(pattern, "name"):
        if parent_of(parent).type == "variable_declaration":
            return _hoisted(token, parent)
        return _in_block(token, Space.VALUE, parent)
    if parent.type == "for_in_statement" and fills(pattern, "left") and field(parent, "kind"):
        return (
            _hoisted(token, parent)
            if has_token(parent, "var")
            else Binding(token, parent, Space.VALUE, parent)
        )
    if parent.type == "formal_parameters" or (
        parent.type in PARAMETERS and fills(pattern, "pattern", "name")
    ):
        return Binding(token, parent_of(outermost(parent, PARAMETERS)), Space.VALUE, parent)
    if parent.type in ("arrow_function", "catch_clause") and fills(pattern, "parameter"):
        return Binding(token, parent, Space.VALUE, parent)
    if parent.type == "index_signature" and fills(token, "name"):
        return Binding(token, parent, Space.VALUE, parent)
    return None


def _in_block(token: Node, space: Space, declaration: Node) -> Binding:
    return Binding(token, enclosing(declaration, _BLOCKS) or declaration, space, declaration)


def _hoisted(token: Node, declaration: Node) -> Binding:
    owner = enclosing(token, (*_FUNCTIONS, *NAMESPACES, "program")) or declaration
    return Binding(token, field(owner, "body") or owner, Space.VALUE, declaration)
