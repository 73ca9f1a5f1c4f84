"""The strings and comments that Python's tools read as code."""

import re

from clusterls.rename.trees import field, fills, outermost, parent_of, parts, text_of
from clusterls.scan.syntax import Node

_SEQUENCES = (
    "string",
    "list",
    "tuple",
    "set",
    "expression_list",
    "binary_operator",
    "parenthesized_expression",
)
_TYPE_COMMENT = re.compile(r"#\s*type:(?!\s*ignore\b)([^#]*)")
_TYPING_NAME = re.compile(r"(?:(?:typing|typing_extensions|t|tp)\.)?(\w+)")
_GENERIC = re.compile(
    "Optional|Union|Callable|ClassVar|Final|Sequence|Mapping|Iterable|Iterator|Awaitable|Coroutine|Generator"
    "|Annotated|(?i:type|list|dict|set|frozenset|tuple)"
)


def is_export_list(content: Node) -> bool:
    """Whether a string is one of the names in `__all__`."""
    statement = parent_of(outermost(content, _SEQUENCES))
    if statement.type == "argument_list":
        return text_of(field(parent_of(statement), "function")).startswith("__all__.")
    return "assignment" in statement.type and text_of(field(statement, "left")) == "__all__"


def quoted_type_name(node: Node, offset: int, name: str) -> list[str] | None:
    """The dotted name that ends with `name` at `offset`, if this string or comment holds a type."""
    before = (node.text or b"")[: offset - node.start_byte].decode()
    if node.type == "comment":
        if not (match := _TYPE_COMMENT.fullmatch(before)):
            return None
        before = match[1]
    elif node.type != "string_content" or not _is_type(parent_of(node)):
        return None
    if re.search(r"Literal\[[^\]]*$", before):
        return None
    leading = re.search(r"(?:\w+\.)*$", before)
    return f"{leading[0] if leading else ''}{name}".split(".")


def _is_type(string: Node) -> bool:
    node = string
    generic = False
    while parent := node.parent:
        if parent.type in ("subscript", "generic_type"):
            head = text_of(parent.children[0])
            arguments = parent.children_by_field_name("subscript") or parts(parent.children[-1])
            if head.endswith("Literal") or (
                head.endswith("Annotated") and string.start_byte >= arguments[0].end_byte
            ):
                return False
            generic |= bool(_GENERIC.fullmatch(_typing_name(head))) or fills(
                parent_of(parent), "superclasses"
            )
        elif parent.type not in (*_SEQUENCES, "type", "type_parameter", "union_type", "constrained_type"):
            return generic or node.type in ("type", "type_parameter") or _expects_type(parent, node)
        node = parent
    return False


def _expects_type(parent: Node, node: Node) -> bool:
    if parent.type == "assignment":
        return text_of(field(parent, "type")).endswith("TypeAlias")
    keyword = text_of(field(parent, "name")) if parent.type == "keyword_argument" else None
    arguments = parent_of(parent) if keyword else parent
    if arguments.type != "argument_list":
        return False
    function = _typing_name(text_of(field(parent_of(arguments), "function")))
    first = node == parts(arguments)[0]
    if function in ("TypeVar", "NewType", "TypeAliasType", "assert_type"):
        return not first and keyword != "name"
    return first and function in ("cast", "ForwardRef")


def _typing_name(text: str) -> str:
    match = _TYPING_NAME.fullmatch(text)
    return match[1] if match else ""
