"""Telling a C# type from a property or variable of the same name, as in `Color.Red` beside `Color Color`."""

from collections.abc import Iterator

from clusterls.rename.csharp.resolver import CSharpResolver
from clusterls.rename.file import File
from clusterls.rename.nominal import Type, has_modifier
from clusterls.rename.trees import ancestors, enclosing, field, fills, holds, outermost, parent_of
from clusterls.scan.syntax import Node

_NOT_DECLARING = {
    *("member_access_expression", "member_binding_expression", "qualified_name", "alias_qualified_name"),
    *("argument", "attribute", "attribute_argument", "tuple_element", "using_directive"),
    *("constructor_declaration", "destructor_declaration", "type_parameter"),
}
_LOCAL_SCOPES = (
    *(
        "block",
        "lambda_expression",
        "anonymous_method_expression",
        "local_function_statement",
        "catch_clause",
    ),
    *("foreach_statement", "for_statement", "switch_expression_arm", "query_expression", "compilation_unit"),
    *("method_declaration", "constructor_declaration", "operator_declaration", "indexer_declaration"),
    *("conversion_operator_declaration", "arrow_expression_clause", "delegate_declaration"),
)


def declares(token: Node) -> bool:
    parent = parent_of(token)
    if token.type == "implicit_parameter" or (parent.type == "foreach_statement" and fills(token, "left")):
        return True
    return parent.type not in _NOT_DECLARING and fills(token, "name")


def members(resolver: CSharpResolver, holder: Type, name: str) -> Iterator[tuple[Type, Node]]:
    """The tokens that declare a member called `name` in the type or its ancestors, with the type of each."""
    for ancestor in resolver.lineage(holder):
        for piece in resolver.pieces(ancestor):
            for _, token in resolver.tokens(piece.file, name):
                scope = _scope(resolver, token) if declares(token) else None
                if scope and scope.start_byte == piece.node.start_byte:
                    yield piece, token


def is_static(token: Node) -> bool:
    declaration = parent_of(outermost(token, ("variable_declarator", "variable_declaration")))
    is_constant = declaration.type in (*CSharpResolver.declarations, "enum_member_declaration")
    return is_constant or has_modifier(declaration, "static") or has_modifier(declaration, "const")


def value_in_scope(resolver: CSharpResolver, file: File, place: Node, name: str) -> tuple[File, Node] | None:
    """The token that declares a variable or member which `name` means at `place`, rather than a type."""
    for view, token in resolver.tokens(file, name):
        scope = _scope(resolver, token) if declares(token) else None
        if scope and scope.type in _LOCAL_SCOPES and holds(scope, place) and not _is_type(token):
            return view, token
    for above in ancestors(place):
        if above.type in resolver.declarations:
            holder = Type(file, above)
            for piece, token in members(resolver, holder, name):
                declaration = parent_of(outermost(token, ("variable_declarator", "variable_declaration")))
                if piece in resolver.pieces(holder) or resolver.inherits(
                    holder, Type(piece.file, declaration)
                ):
                    return None if _is_type(token) else (piece.file, token)
    return None


def declared_type(token: Node) -> Node | None:
    parent = parent_of(token)
    found = field(parent_of(parent) if parent.type == "variable_declarator" else parent, "type")
    return field(found, "type") if found and found.type == "nullable_type" else found


def _is_type(token: Node) -> bool:
    return parent_of(token).type in CSharpResolver.declarations or "namespace" in parent_of(token).type


def _scope(resolver: CSharpResolver, token: Node) -> Node | None:
    parent = parent_of(token)
    start = token if parent.type in ("foreach_statement", "lambda_expression") else parent
    return enclosing(start, (*_LOCAL_SCOPES, *resolver.declarations))
