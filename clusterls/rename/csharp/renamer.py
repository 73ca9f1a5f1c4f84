"""Renaming a C# type: all its parts, its constructors, its files, and its short form as an attribute."""

import posixpath
from collections import Counter

from clusterls.model import Declaration
from clusterls.rename.csharp.conditions import Views
from clusterls.rename.csharp.members import declared_type, declares, is_static, members, value_in_scope
from clusterls.rename.csharp.resolver import QUALIFIED, CSharpResolver
from clusterls.rename.file import File
from clusterls.rename.nominal import Meaning, Namespace, Type, has_modifier
from clusterls.rename.renamer import Change, Keep, Renamer, Verdict
from clusterls.rename.sources import Sources
from clusterls.rename.trees import ancestors, enclosing, field, fills, outermost, parent_of, parts, text_of
from clusterls.scan.syntax import Node

_KEYWORDS = """abstract as base bool break byte case catch char checked class const continue decimal default
delegate do double dynamic else enum event explicit extern false file finally fixed float for foreach goto if
implicit in int interface internal is lock long namespace new null object operator out override params private
protected public readonly record ref required return sbyte scoped sealed short sizeof stackalloc static string
struct switch this throw true try typeof uint ulong unchecked unsafe ushort using var virtual void volatile
while"""
_SUFFIX = "Attribute"
_TYPE_HOLDERS = (
    *("base_list", "type_argument_list", "explicit_interface_specifier", "using_directive", "qualified_name"),
    *("type_pattern", "ERROR"),
)
_BUILD_FILES = ("proj", ".projitems", ".props", ".targets")
_OBJECT_STATICS = ("Equals", "ReferenceEquals")


class CSharpRenamer(Renamer):
    endings = CSharpResolver.endings
    unread_endings = (".razor", ".cshtml", ".xaml", ".axaml", ".aspx", ".ascx", ".vb", ".fs", ".csx", ".tt")
    reserved = frozenset(_KEYWORDS.split())

    def __init__(self, sources: Sources, declaration: Declaration, new_name: str) -> None:
        self._views = Views()
        super().__init__(sources, declaration, new_name)
        self._target = Type(self.home, parent_of(self.token))
        self._resolver = CSharpResolver(sources, self._target, self._views)

    def spellings(self) -> list[str]:
        return [word for word in dict.fromkeys([self.old, self.old.removesuffix(_SUFFIX)]) if word]

    def view(self, file: File, offset: int) -> File:
        return self._views.at(file, offset)

    def judge(self, file: File, offset: int, word: str) -> Verdict:
        token = file.node_at(offset)
        if token.type not in ("identifier", "implicit_parameter"):
            return Keep.MENTION
        if text_of(token).removeprefix("@") != word:
            return Keep.OTHER
        name = outermost(token, ["generic_name"])
        if parent_of(name).type in QUALIFIED and fills(name, "name"):
            name = parent_of(name)
        is_attribute = parent_of(name).type == "attribute" and fills(name, "name")
        longer = self._resolver.resolve(file, name, _SUFFIX) if is_attribute else None
        if word != self.old or isinstance(longer, Type):
            short = self.new.removesuffix(_SUFFIX)
            if not self._resolver.is_target(longer):
                return Keep.OTHER
            return short if self.accepts(short) else self.new
        if name == token and (declared := self._declared(file, token)):
            return self.new if self._resolver.is_target(declared) else Keep.OTHER
        if is_attribute or _is_type_position(name):
            meaning = self._resolver.resolve(file, name)
            if meaning is None and name.type not in QUALIFIED and self._is_linked(file):
                return Keep.MENTION
            return self.new if self._resolver.is_target(meaning) else Keep.OTHER
        if self._is_type_in_expression(file, name):
            return self.new
        # System.Text.Json generates `Context.Default.Name` for each type.
        return Keep.MENTION if text_of(name).endswith(f".Default.{word}") else Keep.OTHER

    def check(self, changes: list[Change]) -> None:
        resolver, target = self._resolver, self._target
        outer = resolver.owner(target.file, target.node)
        if outer and outer.name == self.new:
            raise self.taken(outer.file, outer.node)
        for holder in [target, outer] if outer else [target]:
            for piece, token in members(resolver, holder, self.new):
                if piece in resolver.pieces(holder):
                    raise self.taken(piece.file, token)
        if resolver.declares_parameter(target.node, self.new):
            raise self.taken(self.home, target.node)
        namespace = Namespace(resolver.namespace_of(target))
        for rival in () if outer else resolver.top_level(namespace, self.new):
            if resolver.arity(rival) == resolver.arity(target):
                raise self.taken(rival.file, rival.node)
        if not outer and resolver.is_namespace(namespace.child(self.new)):
            raise self.taken(self.home, self.token)
        if self._is_polyfill(namespace.name):
            raise self.home.refusal(self.token, "this class seems to stand in for one of .NET's own")
        for part in resolver.top_level(namespace, self.old) if has_modifier(target.node, "partial") else ():
            is_apart = has_modifier(part.node, "partial") and not resolver.is_target(part)
            in_projects = resolver.project_of(part.file.path) and resolver.project_of(self.home.path)
            if is_apart and not in_projects and resolver.arity(part) == resolver.arity(target):
                raise part.file.refusal(part.node, "cannot tell whether this is a part of the same class")
        for path in self._own_files() if not outer else ():
            resources = posixpath.join(posixpath.dirname(path), f"{self.old}.resx")
            if resources in self.sources.paths:
                raise self.home.refusal(self.token, f"{resources} is found by this class's name")

    def moves(self) -> dict[str, str]:
        """A file stays if a build file lists it, or if it also holds a generic type of the same name."""
        listing = "".join(
            file.text for file in self.sources.containing(self.old) if file.path.endswith(_BUILD_FILES)
        )
        moves = {}
        for path in self._own_files():
            folder, name = posixpath.split(path)
            declared = self._resolver.declared_in(self.sources.file(path), self.old)
            if all(map(self._resolver.is_target, declared)) and name not in listing:
                moves[path] = posixpath.join(folder, self.new + name.removeprefix(self.old))
        return moves

    def is_visible_in(self, unread: File) -> bool:
        """Markup gets its usings from other files; Visual Basic and F# name the namespace themselves."""
        namespace = self._resolver.namespace_of(self._target)
        return not unread.path.endswith((".vb", ".fs")) or namespace in unread.text

    def _own_files(self) -> set[str]:
        paths = {piece.file.path for piece in self._resolver.pieces(self._target)}
        return {path for path in paths if posixpath.basename(path).startswith(f"{self.old}.")}

    def _is_polyfill(self, namespace: str) -> bool:
        """Other builds take the class of the same name from the framework."""
        top = namespace.partition(".")[0]
        if top not in ("System", "Microsoft"):
            return False
        tops = Counter(
            found.qualified_name.partition(".")[0]
            for named in self._resolver.index.values()
            for found in named
        )
        before = self.sources.file(self.home.path).source[: self.token.start_byte]
        return before.count(b"#if") > before.count(b"#endif") or (
            top == "System" and tops[top] < tops.total() / 2
        )

    def _is_linked(self, file: File) -> bool:
        """A file outside any project gets its global usings from whichever project links it."""
        return not self._resolver.project_of(file.path) and bool(self._resolver.project_of(self.home.path))

    def _declared(self, file: File, token: Node) -> Meaning:
        parent = parent_of(token)
        if not fills(token, "name"):
            return None
        if parent.type in ("constructor_declaration", "destructor_declaration"):
            return self._resolver.owner(file, parent)
        return Type(file, parent) if parent.type in self._resolver.declarations else None

    def _is_type_in_expression(self, file: File, name: Node) -> bool:
        """Here a type can only qualify a member, be a pattern, or be the subject of `nameof`."""
        parent = parent_of(name)
        qualifies = parent.type == "member_access_expression" and fills(name, "expression")
        whole = outermost(name, ["member_access_expression"])
        call = enclosing(whole, ["invocation_expression"]) if parent_of(whole).type == "argument" else None
        is_named = call is not None and text_of(field(call, "function")) == "nameof"
        is_pattern = parent_of(outermost(name, ["invocation_expression"])).type == "constant_pattern"
        if declares(name) or not (qualifies or is_named or is_pattern):
            return False
        if not self._resolver.is_target(self._resolver.resolve(file, name)):
            return False
        if name.type == "member_access_expression":
            return not self._starts_with_other_value(file, name)
        value = value_in_scope(self._resolver, file, name, self.old) if name.type == "identifier" else None
        if value and is_pattern:
            return not is_static(value[1])
        if value:
            kind = declared_type(value[1])
            if not (qualifies and kind and self._resolver.is_target(self._resolver.resolve(value[0], kind))):
                return False
        if not qualifies or name.type == "generic_name":
            return True
        return self._has_static_member(file, parent, value is not None, is_named)

    def _starts_with_other_value(self, file: File, access: Node) -> bool:
        """Whether the first name of `A.B.C` is a variable, and not one whose type is called `A` too."""
        while access.type == "member_access_expression":
            access = access.children[0]
        value = value_in_scope(self._resolver, file, access, text_of(access))
        return value is not None and text_of(declared_type(value[1])).rpartition(".")[2] != text_of(access)

    def _has_static_member(self, file: File, access: Node, beside_value: bool, is_named: bool) -> bool:
        """`Name.Member` is the type's only if the member is static: a base may have a property `Name`."""
        last = field(access, "name") or access
        member = text_of(parts(last)[0] if last.type == "generic_name" else last)
        kinds = {is_static(token) for _, token in members(self._resolver, self._target, member)}
        if member in _OBJECT_STATICS:
            call = parent_of(access)
            return not beside_value or len(parts(field(call, "arguments"))) > 1
        holders = [
            Type(file, above) for above in ancestors(access) if above.type in self._resolver.declarations
        ]
        may_be_value = beside_value or any(map(self._extends_library, holders))
        if not may_be_value or kinds == {True} or (is_named and kinds and not beside_value):
            return True
        if True in kinds:
            if beside_value:
                raise self.unsure(file, access)
            return True
        if not kinds and not beside_value and self._extends_library(self._target):
            raise self.unsure(file, access)
        return False

    def _extends_library(self, heir: Type) -> bool:
        """By convention an interface's name is `I` and a capital; an interface passes on no property."""
        return any(
            not (base[:1] == "I" and base[1:2].isupper()) for base in self._resolver.library_bases(heir)
        )


def _is_type_position(name: Node) -> bool:
    parent = parent_of(name)
    holder = parent_of(outermost(name, ["qualified_name"]))
    if "namespace" in holder.type or (parent.type == "using_directive" and fills(name, "name")):
        return False
    if parent.type in ("as_expression", "is_expression"):
        return fills(name, "right")
    return name.type == "qualified_name" or parent.type in _TYPE_HOLDERS or fills(name, "type", "returns")
