"""Where Python binds a name, and which scopes a place can see."""

import re
from collections import defaultdict

from clusterls.rename.file import File, remembered
from clusterls.rename.trees import ancestors, field, fills, holds, outermost, parent_of, parts, text_of
from clusterls.scan.syntax import Node

FUNCTIONS = ("function_definition", "lambda")
IMPORTS = ("import_statement", "import_from_statement")
_COMPREHENSIONS = (
    *(f"{kind}_comprehension" for kind in ("list", "set", "dictionary")),
    "generator_expression",
)
_REDIRECTS = ("global_statement", "nonlocal_statement")
_UNPACKING = {
    *("pattern_list", "tuple_pattern", "list_pattern", "list_splat_pattern", "dictionary_splat_pattern"),
    *("tuple", "list", "parenthesized_expression", "list_splat"),
}
_TARGET_FIELDS = {
    **dict.fromkeys(["assignment", "augmented_assignment", "for_statement", "for_in_clause"], "left"),
    **dict.fromkeys(["class_definition", "function_definition", "named_expression"], "name"),
}


def scopes_around(node: Node) -> list[Node]:
    """Innermost first. Defaults, annotations, bases and a comprehension's first iterable lie outside."""
    scopes = []
    for above in ancestors(node):
        if above.type in (*FUNCTIONS, "class_definition"):
            generic = re.search(
                rf"[\[,]\s*\**{re.escape(text_of(node))}\b", text_of(field(above, "type_parameters"))
            )
            inside = holds(field(above, "body"), node) or (bool(generic) and not fills(node, "name"))
        elif above.type in _COMPREHENSIONS:
            inside = not any(
                holds(field(first, "right"), node) for first in parts(above, "for_in_clause")[:1]
            )
        else:
            inside = above.parent is None
        if inside:
            scopes.append(above)
    return scopes


@remembered
def bindings_of(file: File, name: str) -> dict[Node, list[Node]]:
    """The tokens that bind `name`, by scope."""
    tokens = [token for token in file.tokens(name) if token.type == "identifier"]
    redirects = globals_of(file, name)
    found = defaultdict(list)
    for token in tokens:
        scope = scope_bound(token)
        if scope and redirects.get(scope) == "global_statement":
            found[file.root].append(token)
        elif scope and scope not in redirects:
            found[scope].append(token)
    return dict(found)


@remembered
def globals_of(file: File, name: str) -> dict[Node, str]:
    """The scopes that declare `name` global or nonlocal, with the statement's type."""
    statements = [each for each in map(parent_of, file.tokens(name)) if each.type in _REDIRECTS]
    return {scopes_around(each)[0]: each.type for each in statements}


def scope_bound(token: Node) -> Node | None:
    """The scope in which `token` binds its name, if it does."""
    target = outermost(token, _UNPACKING)
    parent = parent_of(target)
    if parent.type in ("parameters", "lambda_parameters"):
        return parent.parent
    if parent.type in ("typed_parameter", "default_parameter", "typed_default_parameter"):
        return parent_of(parent).parent if target == parent.children[0] else None
    if parent.type == "named_expression" and fills(target, "name"):
        return next(scope for scope in scopes_around(token) if scope.type not in _COMPREHENSIONS)
    if parent.type == "type":
        owner = outermost(parent, ("type", "constrained_type", "type_parameter"))
        listed = parent.prev_sibling is None or parent.prev_sibling.type not in (":", "=", "ERROR")
        if listed and fills(owner, "type_parameters"):
            return owner.parent
    return scopes_around(token)[0] if _binds(target, parent) else None


def _binds(target: Node, parent: Node) -> bool:
    if parent.type in _TARGET_FIELDS:
        return fills(target, _TARGET_FIELDS[parent.type])
    if parent.type == "dotted_name":
        statement = parent_of(parent)
        if statement.type in ("case_pattern", "keyword_pattern"):
            return parent.named_child_count == 1
        return statement.type in IMPORTS and fills(parent, "name") and target == parent.children[0]
    if parent.type == "as_pattern":
        return parent_of(parent).type == "case_pattern"
    if parent.type in ("type", "generic_type"):
        whole = outermost(parent, ["type"])
        return parent_of(whole).type == "type_alias_statement" and fills(whole, "left")
    return parent.type in ("as_pattern_target", "splat_pattern", "aliased_import")


def bound_at(token: Node) -> int:
    """The offset from which a binding is in effect."""
    parent = parent_of(token)
    return parent.end_byte if parent.type in ("assignment", "class_definition") else token.end_byte
