"""What a C# namespace or type name refers to."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import cache, cached_property

from clusterls.paths import folders_above
from clusterls.rename.csharp.conditions import Views
from clusterls.rename.file import File
from clusterls.rename.nominal import Meaning, Namespace, Type, TypeResolver, dotted, has_modifier
from clusterls.rename.sources import Sources
from clusterls.rename.trees import ancestors, enclosing, field, has_token, holds, name_of, parts, text_of
from clusterls.scan.syntax import Node

QUALIFIED = ("qualified_name", "alias_qualified_name", "member_access_expression")
_NAMESPACES = ("namespace_declaration", "file_scoped_namespace_declaration")
_GLOBAL = Namespace("")

Using = tuple[File, Node]


class CSharpResolver(TypeResolver):
    endings = (".cs",)
    declarations = tuple(
        f"{kind}_declaration" for kind in ("class", "interface", "enum", "record", "struct", "delegate")
    )
    bodies = ("declaration_list", "enum_member_declaration_list")

    def __init__(self, sources: Sources, target: Type, views: Views) -> None:
        super().__init__(sources, target)
        self._views = views
        self._projects = {posixpath.dirname(path) for path in sources.ending((".csproj",))}
        self._pieces: dict[Type, list[Type]] = {}
        self._usings: Callable[[File, Node], list[Using]] = cache(self._usings_in)
        self._used: Callable[[File, Node], Meaning] = cache(self._resolve_using)
        self._global_usings: Callable[[str], list[Using]] = cache(self._global_usings_of)

    def tokens(self, file: File, name: str) -> Iterator[tuple[File, Node]]:
        for offset in self.sources.file(file.path).offsets(name):
            view = self._views.at(file, offset)
            token = view.node_at(offset)
            if (
                token.type in ("identifier", "implicit_parameter")
                and text_of(token).removeprefix("@") == name
            ):
                yield view, token

    def project_of(self, path: str) -> str:
        return next((folder for folder in folders_above(path) if folder in self._projects), "")

    def is_namespace(self, name: str) -> bool:
        return name in self._namespaces

    def namespace_of(self, found: Type) -> str:
        return _namespace_name(found.node)

    def arity(self, found: Type) -> int:
        return sum(len(parts(each)) for each in parts(found.node, "type_parameter_list"))

    def identity(self, found: Type) -> Hashable:
        """The parts of a partial type lie in one project; the versions under `#if` lie in one file."""
        nesting = [
            Type(found.file, n) for n in (found.node, *ancestors(found.node)) if n.type in self.declarations
        ]
        is_shared = has_modifier(found.node, "partial") and not has_modifier(nesting[-1].node, "file")
        home = self.project_of(found.file.path) if is_shared else found.file.path
        return home, self.namespace_of(found), tuple((each.name, self.arity(each)) for each in nesting)

    def pieces(self, found: Type) -> list[Type]:
        if found not in self._pieces:
            paths = {found.file.path}
            if has_modifier(found.node, "partial"):
                home = self.project_of(found.file.path)
                paths |= {d.path for d in self.index.get(found.name, ()) if self.project_of(d.path) == home}
            named = [
                t for path in sorted(paths) for t in self.declared_in(self.sources.file(path), found.name)
            ]
            identity = self.identity(found)
            self._pieces[found] = [each for each in named if self.identity(each) == identity] or [found]
        return self._pieces[found]

    def inherits(self, heir: Type, member: Type) -> bool:
        owner = self.owner(member.file, member.node)
        if owner and owner.node.type == "interface_declaration":
            return heir.node.type == "interface_declaration"
        return any(has_modifier(member.node, word) for word in ("public", "protected", "internal"))

    def base_names(self, node: Node) -> list[Node]:
        names = [name for bases in parts(node, "base_list") for name in parts(bases)]
        return [field(name, "type") or name for name in names if name.type != "argument_list"]

    def resolve(self, file: File, node: Node, suffix: str = "") -> Meaning:
        """`suffix` is added to the last name, as attributes need."""
        last = field(node, "name") if node.type in QUALIFIED else node
        if not last or last.type not in ("identifier", "generic_name"):
            return None
        name = text_of(parts(last)[0] if last.type == "generic_name" else last).removeprefix("@") + suffix
        lists = parts(last, "type_argument_list")
        arity = sum(1 + sum(child.type == "," for child in each.children) for each in lists)
        if node.type not in QUALIFIED:
            return self._lookup(file, node, name, arity)
        left = node.children[0]
        holder = _GLOBAL if text_of(left) == "global" else self.resolve(file, left)
        if isinstance(holder, Namespace):
            return self._in_namespace(holder, name, arity, file, node)
        return self.nested(holder, name, arity) if holder else None

    def _lookup(self, file: File, node: Node, name: str, arity: int) -> Meaning:
        for above in ancestors(node):
            if above.type in _NAMESPACES or above.parent is None:
                done, meaning = self._in_scope(file, above, node, name, arity)
                if done:
                    return meaning
            elif above.type.endswith(("_declaration", "function_statement")):
                if not arity and self.declares_parameter(above, name):
                    return None
                inside = above.type in self.declarations and not any(
                    holds(b, node) for b in parts(above, "base_list")
                )
                if inside and (found := self.nested(Type(file, above), name, arity)):
                    return found
        return None

    def _in_scope(self, file: File, scope: Node, place: Node, name: str, arity: int) -> tuple[bool, Meaning]:
        """Search a namespace declaration or a file: its members, its usings, its implied parents."""
        full, outer = _namespace_name(scope), _namespace_name(scope.parent) if scope.parent else ""
        if found := self._in_namespace(Namespace(full), name, arity, file, place):
            return True, found
        usings = self._usings(file, scope)
        if scope.parent is None:
            usings = usings + self._global_usings(self.project_of(file.path))
        if (file, enclosing(place, ["using_directive"])) in usings:
            usings = []  # The directives of one scope do not see each other.
        for using in usings:
            if not arity and name_of(using[1]) == name:
                return True, None if name == self.target.name else self._used(*using)
        offered: list[Type] = []
        for holder in [self._used(*using) for using in usings if not field(using[1], "name")]:
            if isinstance(holder, Namespace):
                offered += self._types(holder, name, arity, file)
            elif holder and (member := self.nested(holder, name, arity)):
                offered.append(member)
        if offered:
            return True, self._choose(offered, file, place)
        while (full := full.rpartition(".")[0]) and full != outer:
            if found := self._in_namespace(Namespace(full), name, arity, file, place):
                return True, found
        return False, None

    def _choose(self, offered: list[Type], file: File, place: Node) -> Type | None:
        """Two usings may offer one name only if one of the two classes is out of reach."""
        if any(map(self.is_target, offered)):
            home = self.project_of(file.path)
            reached = [
                t for t in offered if has_modifier(t.node, "public") or self.project_of(t.file.path) == home
            ]
            for rival in reached:
                if self.namespace_of(rival) != self.namespace_of(self.target) and any(
                    map(self.is_target, reached)
                ):
                    raise file.refusal(
                        place, f"`{rival.name}` could also mean the class in {rival.file.path}"
                    )
            offered = reached or offered
        return self.nearest(offered, file, place)

    def _in_namespace(self, namespace: Namespace, name: str, arity: int, file: File, place: Node) -> Meaning:
        if found := self.nearest(self._types(namespace, name, arity, file), file, place):
            return found
        return (
            Namespace(namespace.child(name))
            if not arity and namespace.child(name) in self._namespaces
            else None
        )

    def _types(self, namespace: Namespace, name: str, arity: int, file: File) -> list[Type]:
        return [
            found
            for found in self.top_level(namespace, name)
            if self.arity(found) == arity
            and (found.file.path == file.path or not has_modifier(found.node, "file"))
        ]

    def _usings_in(self, file: File, scope: Node) -> list[Using]:
        return [(file, each) for each in parts(field(scope, "body") or scope, "using_directive")]

    def _resolve_using(self, file: File, directive: Node) -> Meaning:
        return self.resolve(file, parts(directive)[-1])

    def _global_usings_of(self, project: str) -> list[Using]:
        files = [self._views.at(file, 0) for file in self._files_with_global_usings.get(project, ())]
        for folder in [project, *folders_above(project)]:
            names = (".csproj",) if folder == project else ()
            for path in self._build_files.get(folder, ()):
                if path.endswith((*names, ".props", ".targets")):
                    items = re.findall(
                        r"""<Using\s+Include=["']([\w.]+)["'](?![^>]*Alias)""", self.sources.file(path).text
                    )
                    files.append(File(f"{path}.cs", "".join(f"global using {item};" for item in items)))
        return [
            using
            for file in files
            for using in self._usings(file, file.root)
            if has_token(using[1], "global")
        ]

    @cached_property
    def _files_with_global_usings(self) -> dict[str, list[File]]:
        by_project = defaultdict(list)
        for file in self.sources.containing("global using"):
            if file.path.endswith(self.endings):
                by_project[self.project_of(file.path)].append(file)
        return by_project

    @cached_property
    def _build_files(self) -> dict[str, list[str]]:
        by_folder = defaultdict(list)
        for path in self.sources.ending((".csproj", ".props", ".targets")):
            by_folder[posixpath.dirname(path)].append(path)
        return by_folder

    @cached_property
    def _namespaces(self) -> set[str]:
        full = {found.scope for named in self.index.values() for found in named if not found.nested}
        full.add(self.namespace_of(self.target))
        return {".".join(name.split(".")[: size + 1]) for name in full for size in range(name.count(".") + 1)}


def _namespace_name(node: Node) -> str:
    """Of the namespace that `node` is, or is in."""
    declarations = [each for each in (node, *ancestors(node)) if each.type in _NAMESPACES]
    return ".".join(dotted(field(each, "name")) for each in reversed(declarations))
