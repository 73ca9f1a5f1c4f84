"""A file's imports, in one form for all languages: a path of names, and the name that it binds."""

import re
from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from clusterls.rename.file import File, remembered
from clusterls.rename.trees import parent_of

_STATEMENTS = {
    "java": rb"(?:import|export)\s+(?:static\s+)?(?P<path>(?:\{[^}]*\}|[^;\n{])+)",
    "php": rb"use\s+(?!function\b|const\b)(?=(?P<path>[\w\\][^;(]*))",
    "rust": rb"use\s+(?=(?P<path>[^;]+))",
    "cpp": rb"(?:using\s+(?P<all>namespace\s)?|namespace\s+(?P<alias>\w+)\s*=)\s*(?P<path>[\w:]+)\s*;",
    "csharp": rb"using\s+(?:static\s+)?(?:(?P<alias>\w+)\s*=\s*|(?P<all>))(?:global::)?(?P<path>[\w.]+)[<;]",
    "ruby": rb"(?P<all>include|extend)[ (]+(?P<path>[A-Z:][\w:]*)",
}
_PART = re.compile(rb"=>|[{},*]|[\w$\x80-\xff]+")


class Import(Struct, frozen=True):
    path: tuple[str, ...]
    """Starts with an empty name if it is absolute."""
    offset: int
    """Of the path's last name."""
    reach: range
    is_aliased: bool = False


@remembered
def imports_of(file: File) -> dict[str, list[Import]]:
    """By the name that each binds, which is `*` if it brings in all. Those that reach least come first."""
    imports = defaultdict(list)
    start = [""] * (file.family == "php" or file.path.endswith((".java", ".kt", ".kts")))
    for match in re.finditer(_STATEMENTS.get(file.family, b"(?!)"), file.code):
        if not (reach := _reach(file, match.start())):
            continue
        groups = match.groupdict()
        bound = "*" if groups.get("all") is not None else (groups.get("alias") or b"").decode()
        for path, alias, offset in _paths(match["path"]):
            found = Import(
                (*start, *filter("*".__ne__, path)), match.start("path") + offset, reach, bool(bound or alias)
            )
            imports[bound or alias or path[-1]].append(found)
    return {name: sorted(found, key=lambda each: len(each.reach)) for name, found in imports.items()}


def _reach(file: File, start: int) -> range | None:
    """Where the statement at `start` holds; None if it only looks like an import."""
    if (before := file.before(start, 1)) and (
        before.isalnum() or file.seems_comment(start) or file.seems_quoted(start)
    ):
        return None
    if file.family in ("csharp", "ruby") or file.path.endswith((".java", ".kt", ".kts")):
        return range(len(file.source))
    statement = parent_of(keyword := file.node_at(start))
    is_trait = file.family == "php" and statement.type == "use_declaration"
    if keyword.is_named or is_trait:
        return None
    return range(*parent_of(statement).byte_range) if parent_of(statement).parent else range(len(file.source))


def _paths(written: bytes) -> Iterator[tuple[list[str], str, int]]:
    """Each path with its alias and its last name's offset. Braces group alike in Rust, PHP and Scala."""
    if written.replace(b".", b"").isalnum():  # The usual kind, of which Java has very many.
        yield written.decode().split("."), "", written.rfind(b".") + 1
        return
    stack: list[list[str]] = [[]]
    path: list[str] = []
    alias, offset = "", 0
    for part in _PART.finditer(re.sub(rb"//.*|/\*.*?\*/", lambda text: b" " * len(text[0]), written) + b","):
        text = part[0].decode(errors="replace")
        if text == "{":
            stack, path = [*stack, stack[-1] + path], []
        elif text in (",", "}"):
            if path:
                yield (stack[-1] if path == ["self"] and stack[-1] else stack[-1] + path), alias, offset
            stack, path, alias = stack[:-1] if text == "}" and len(stack) > 1 else stack, [], ""
        elif text in ("as", "=>") or alias:
            alias = text
        elif text in ("_", "*"):
            path.append("*")
        else:
            path, offset = [*path, text], part.start()
