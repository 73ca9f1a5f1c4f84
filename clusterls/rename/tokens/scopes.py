"""The packages, namespaces and types around a place, by their qualified names."""

import re
from itertools import accumulate

from clusterls.rename.file import File, remembered
from clusterls.rename.trees import ancestors, field, holds, name_of, parent_of, text_of
from clusterls.scan.source import module_name
from clusterls.scan.syntax import Node

_PACKAGE = re.compile(rb"(?m)^(?:<\?php)?[ \t]*(?:package|namespace)\s+(?!object\b)([\w.\\`]*+)([ \t]*\{)?")
_SCOPE = re.compile(
    r"(class|interface|enum|record|struct|union|object|trait|protocol|annotation_type|(file_scoped_)?namespace)"
    r"_(declaration|definition|specifier)|class|module|package_object|package_clause|mod_item|enum_item"
)
_BASES = re.compile(r"base_|super|extends|delegation|inheritance")


def joined(scope: str, name: str) -> str:
    return f"{scope}.{name}" if scope and name else scope or name


def is_scope(node: Node) -> bool:
    return bool(_SCOPE.fullmatch(node.type))


def outer_scopes(file: File, offset: int) -> list[str]:
    """Those that need no syntax tree, outermost first."""
    if file.family in ("go", "rust"):
        return [module_name(file.path)]
    clauses = [name for start, name in _packages(file) if start <= offset]
    if file.family == "php":
        return clauses[-1:] or [""]
    return list(accumulate(["", *clauses], joined))


def scopes_at(file: File, offset: int) -> list[str | Node]:
    """Outermost first. A node is the name of a class that is entered from outside, to be looked up."""
    scopes: list[str | Node] = [*outer_scopes(file, offset)]
    name, token = str(scopes[-1]), file.node_at(offset)
    for above in reversed([*ancestors(token)] if file.family not in ("go", "php") else []):
        if entered := _entered(above, token):
            scopes.append(entered)
        elif is_scope(above) and _is_inside(above, token):
            names = re.findall(r"\w+", re.sub(r"(?s)<.*>", "", name_of(above)))
            name = "" if name_of(above).startswith("::") else name
            # `class A::B` in Ruby does not open A, as `namespace A.B` does in C#.
            for part in names if file.family in ("csharp", "cpp", "swift") else [".".join(names)]:
                scopes.append(name := joined(name, part))
    return scopes[-1:] if file.family == "rust" else scopes


@remembered
def _packages(file: File) -> list[tuple[int, str]]:
    found = _PACKAGE.finditer(file.source) if file.family in ("java", "php") else ()
    clauses = [match for match in found if file.family == "php" or not match[2]]
    return [(match.start(), match[1].decode().replace("\\", ".").replace("`", "")) for match in clauses]


def _is_inside(declaration: Node, token: Node) -> bool:
    """A declaration's own name and its bases are looked up outside it."""
    if declaration.type == "enum_item":  # Rust's enums hold nothing but their variants.
        return parent_of(token).type == "enum_variant"
    outside = [field(declaration, "name"), *(n for n in declaration.children[:8] if _BASES.match(n.type))]
    return not any(holds(part, token) for part in outside)


def _entered(node: Node, token: Node) -> Node | None:
    """The base of Java's `new Base() { ... }`, and the class of C++'s `void Class::method() { ... }`."""
    if node.type == "object_creation_expression":
        body = node.children[-1]
        return field(node, "type") if body.type == "class_body" and holds(body, token) else None
    if node.type != "function_definition" or not (name := field(node, "declarator")):
        return None
    while name.type.endswith("declarator") and name.named_children:
        name = field(name, "declarator") or name.named_children[-1]
    is_after = token.start_byte > name.start_byte and "::" in text_of(name)
    return (
        name if is_after and (token.start_byte >= name.end_byte or token.end_byte == name.end_byte) else None
    )
