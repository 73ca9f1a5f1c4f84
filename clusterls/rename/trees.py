"""Short ways to walk a syntax tree."""

from collections.abc import Container, Iterator

from clusterls.scan.syntax import Node


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def field(node: Node, name: str) -> Node | None:
    return node.child_by_field_name(name)


def name_of(node: Node) -> str:
    return text_of(field(node, "name"))


def parent_of(node: Node) -> Node:
    """The root stands in for its own parent."""
    return node.parent or node


def fills(node: Node, *fields: str) -> bool:
    """Whether `node` is in one of these fields of its parent."""
    parent = parent_of(node)
    return any(field(parent, name) and node in parent.children_by_field_name(name) for name in fields)


def ancestors(node: Node) -> Iterator[Node]:
    above = node.parent
    while above:
        yield above
        above = above.parent


def enclosing(node: Node, types: Container[str]) -> Node | None:
    return next((above for above in ancestors(node) if above.type in types), None)


def outermost(node: Node, wrappers: Container[str]) -> Node:
    """`node` with all the nodes of these types that directly wrap it."""
    while (above := node.parent) and above.type in wrappers:
        node = above
    return node


def parts(node: Node | None, *types: str) -> list[Node]:
    """The named children of these types; with none given, all but comments."""
    children = node.named_children if node else []
    return [child for child in children if (child.type in types if types else not child.is_extra)]


def holds(outer: Node | None, inner: Node) -> bool:
    return outer is not None and outer.start_byte <= inner.start_byte and inner.end_byte <= outer.end_byte


def has_token(node: Node, token: str) -> bool:
    return any(child.type == token for child in node.children)
