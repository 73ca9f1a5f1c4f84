"""Each identifier that spells the name is a reference, unless its role, a local declaration, its
qualifier or an import shows that it comes from elsewhere."""

import posixpath
import re
from collections import defaultdict
from functools import cached_property
from itertools import accumulate

from msgspec import Struct

from clusterls.model import Declaration
from clusterls.paths import folder_of
from clusterls.rename.families import BUILT_IN, grammar_of
from clusterls.rename.file import File
from clusterls.rename.sources import nearness
from clusterls.rename.target import Changes, Judge, Keep, Opaque, Target, Verdict
from clusterls.rename.tokens.lookup import Lookup, Meaning
from clusterls.rename.tokens.roles import Role, role_of
from clusterls.rename.tokens.scopes import is_scope, joined
from clusterls.rename.trees import ancestors, enclosing, field, holds, outermost, parent_of
from clusterls.scan.syntax import Node

_LOCAL_SCOPE = re.compile(
    r"(indented_)?block|compound_statement|statements|constructor_body|func_literal|method_elem|function_type"
    r"|(function|method|constructor|delegate)_(declaration|definition|item)|lambda_\w+|\w+_case|for_range_loop"
    r"|(if|for|foreach|enhanced_for|\w*switch)_statement|catch_clause|switch_expression_arm"
)
_LOADS_FILE = re.compile(rb"""\b(?:require|include|autoload|load)\w*\b.*["'](?:\.*/)*([\w/.-]*)$""")
_SPELLED_OUT = ("java", "kotlin", "csharp", "go", "php")
"""Here a file's own text says all that it sees. Elsewhere macros, headers and mixins add more."""


class Local(Struct, frozen=True):
    """A variable, type parameter or class that hides the name within a function or a generic type."""

    start: int
    is_type: bool
    is_target: bool = False


class TokenJudge(Judge):
    def __init__(self, target: Target) -> None:
        super().__init__(target)
        self.lookup = Lookup(target)
        self.roles: dict[File, dict[int, Role]] = {}
        self.values: dict[str, tuple[File, Node]] = {}
        """The members and functions of the same name, by qualified name."""
        self.locals: dict[File, dict[Node, Local]] = defaultdict(dict)
        self.declared: dict[tuple[str, int], bool] = {}
        for found in target.parts + target.namesakes:
            self._declare(self.sources.file(found.path), target.offset_of(found), Role.TYPE, found)
        for file in self.sources.containing(self.old, target.family):
            offsets = file.offsets(self.old) if grammar_of(file.path) else ()
            self.roles[file] = {at: role_of(file, at, self.old) for at in offsets}
            for offset, role in self.roles[file].items():
                if role in (Role.VALUE, Role.ALIAS) and (file.path, offset) not in self.declared:
                    self._declare(file, offset, role)
        self.lookup.forget()
        self.is_confined = any(each.is_target for each in self.locals[target.home].values())

    def judge(self, file: File, offset: int, word: str) -> Verdict:
        role = self.roles[file][offset]
        if (file.path, offset) in self.declared:
            return self.new if self.declared[file.path, offset] else Keep.OTHER
        if role is Role.TEXT:
            return Keep.MENTION
        if role is Role.LABEL and not (file.is_garbled(offset) and file.before(offset, 1) not in b"$>"):
            return Keep.OTHER
        names = self.written(file, offset, word)
        if len(names) == 1 and (local := self.local_at(file, offset, role)):
            return self.new if local.is_target else Keep.OTHER
        if role is Role.FIELD and not (len(names) == 2 and names[0] in self.lookup.imports(file)):
            return self._embedded_field(file, offset)
        if self._is_variant(file, offset, role):
            return Keep.OTHER
        if (
            names[:1] == [""]
            and self.target.family in ("java", "csharp", "swift")
            and not self._import_at(file, offset)
        ):
            return self._untraced(file, offset, names, Opaque.UNKNOWN)
        meaning = self.lookup.meaning(file, offset, names, may_be_value=role is not Role.TYPE)
        if not isinstance(meaning, str):
            return self._untraced(file, offset, names, meaning)
        is_early = file.family == "ruby" and names == [word] and file is not self.target.home
        if (
            is_early
            and BUILT_IN.fullmatch(word)
            and not enclosing(file.node_at(offset), ["method", "singleton_method"])
        ):
            raise self.target.unsure(file, offset)  # It means Ruby's own class until this one is loaded.
        return self.new if self.is_target(file, offset, meaning) else Keep.OTHER

    def verify(self, changes: Changes) -> None:
        """A library's class of the new name would clash wherever a wildcard import brings it in."""
        if self.target.family not in ("java", "csharp") or self.new in self.target.index:
            return
        imports, offering = self.lookup.imports, set()
        for file in filter(
            lambda file: grammar_of(file.path), self.sources.containing(self.new, self.target.family)
        ):
            if any(
                role_of(file, at, self.new) is Role.TYPE for at in file.offsets(self.new)
            ) or self.new in imports(file):
                named = {each.path[:-1] for each in imports(file).get(self.new, ())}
                offering |= named or {each.path for each in imports(file).get("*", ())}
        for path in sorted({path for path, _ in changes} - {self.target.home.path}) if offering else ():
            file = self.sources.file(path)
            for each in () if self.old in imports(file) else imports(file).get("*", ()):
                if each.path in offering and self.lookup.meaning(file, each.offset, each.path) in (
                    None,
                    *Opaque,
                ):
                    raise file.refusal(each.offset, f"this import may bring in another `{self.new}`")

    def written(self, file: File, offset: int, word: str) -> list[str]:
        return list(self._import_at(file, offset) or [*file.qualifier(offset), word])

    def is_target(self, file: File, offset: int, meaning: Meaning) -> bool:
        """Separately built parts of a repository may declare one qualified name; each means its own."""
        copies = [each for each in self.target.namesakes if each.qualified_name == meaning]
        if meaning not in self.target.names or not copies or meaning in self.lookup.local:
            return meaning in self.target.names
        own, other = (max(_closeness(each, file) for each in group) for group in (self.target.parts, copies))
        if own == other:
            raise file.refusal(
                offset, f"`{self.old}` could also mean the class at {copies[0].path}:{copies[0].line}"
            )
        return own > other

    def local_at(self, file: File, offset: int, role: Role) -> Local | None:
        around = map(self.locals[file].get, ancestors(file.node_at(offset))) if self.locals[file] else ()
        fitting = (each for each in around if each and each.start <= offset)
        return next((each for each in fitting if each.is_type or role is not Role.TYPE), None)

    def follow(self, file: File, offset: int, path: str, new_stem: str) -> Verdict | None:
        """Ruby and PHP load a file by the end of its path."""
        loaded = _LOADS_FILE.search(file.before(offset)) if file.family in ("ruby", "php") else None
        stem, ending = posixpath.splitext(posixpath.basename(path))
        if not loaded or not re.match(rf"""{re.escape(stem)}(\{ending})?["']""".encode(), file.after(offset)):
            return None
        tail = f"/{loaded[1].decode()}{stem}{ending}"
        fitting = [each for each in self.sources.ending(ending) if f"/{each}".endswith(tail)]
        is_library = not loaded[1] and re.search(rb"""require\W*["']$""", file.before(offset))
        if fitting == [path] and not (is_library and posixpath.basename(folder_of(path)) != "lib"):
            return new_stem
        return Keep.OTHER if fitting and path not in fitting else None

    def _declare(self, file: File, offset: int, role: Role, found: Declaration | None = None) -> None:
        """Record something that has the name. A function of the same qualified name follows the class."""
        token = file.node_at(offset)
        is_own = found in self.target.parts
        if scope := _local_scope(token, role):
            start = offset if role is Role.VALUE or file.path.endswith(".java") else scope.start_byte
            self.locals[file].setdefault(scope, Local(start, role is not Role.VALUE, is_own))
            others = [each for each in self.target.index.get(self.old, ()) if found and each != found]
            if found and all(each.qualified_name != found.qualified_name for each in others):
                self.lookup.local.add(found.qualified_name)
        else:
            scopes = self.lookup.scopes(file, offset)
            is_field = file.family == "go" and parent_of(token).type.startswith(("field", "method"))
            name = found.qualified_name if found else joined("field" if is_field else scopes[-1], self.old)
            is_own = is_own or (not found and name in self.target.names)
            is_member = role is Role.VALUE and self.target.declaration.nested and file.family != "rust"
            if is_own and (
                is_member
                or (
                    parent_of(token).type in ("alias_declaration", "type_definition")
                    and file.family == "cpp"
                    and not found
                )
            ):
                raise file.refusal(
                    offset, f"this is also called `{self.old}`, and the two cannot be told apart"
                )
            if not found and not is_own:
                is_leaked = parent_of(token).type == "enumerator" and not re.search(
                    rb"\benum\s+(class|struct)\b", parent_of(parent_of(parent_of(token))).text or b""
                )
                for each in {name, joined(scopes[-2:][0], self.old) if is_leaked else name}:
                    name = each + "=" * (role is Role.VALUE)
                    self.lookup.others |= {name, *accumulate(name.split(".")[:-1], joined)}
                    self.values |= {name: (file, token)} if role is Role.VALUE else {}
            if self.is_private(re.split(rb"[;{}]", file.before(offset))[-1]):
                self.lookup.private.add(name)
        self.declared[file.path, offset] = is_own

    def is_private(self, modifiers: bytes) -> bool:
        return b"private " in modifiers

    def _import_at(self, file: File, offset: int) -> tuple[str, ...]:
        return self.lookup.import_paths(file).get(offset, ())

    def _untraced(self, file: File, offset: int, names: list[str], meaning: Meaning) -> Verdict:
        target, role = self.target, self.roles[file].get(offset, Role.TYPE)
        is_spelled_out = target.declaration.language in _SPELLED_OUT and not file.path.endswith(".scala")
        if meaning is Opaque.LIBRARY:
            return Keep.OTHER
        if len(names) > 1 and target.family != "rust":
            is_inner = names[-2] in ("self", "Self", "class")
            is_path = file.path.endswith(".scala") and names[-2][:1].islower() and not self.values
            is_module = target.family == "swift" and names[0] in target.home.path.split("/")
            if is_module or (names[-2] and names[-2] in target.holders and not is_spelled_out):
                return target.assume(file, offset)
            if target.declaration.nested and (is_inner or is_path):
                return target.assume(file, offset, is_member=is_path)
            is_shown = (is_spelled_out and not target.declaration.nested) or (
                self.values and role is not Role.TYPE
            )
            return Keep.OTHER if is_shown else Keep.MENTION
        if target.family in ("go", "php") or (len(names) > 1 and not names[-2][:1].islower()):
            return Keep.OTHER
        if file.before(offset, 5) == b".new " and target.declaration.nested:
            return target.assume(file, offset)
        is_mixed_in = target.family == "ruby" and len(target.holders) > 1
        is_common = (target.is_one_word and not is_mixed_in) or BUILT_IN.fullmatch(self.old)
        if is_spelled_out or (len(names) == 1 and is_common):
            return Keep.MENTION
        return target.assume(file, offset)

    def _is_variant(self, file: File, offset: int, role: Role) -> bool:
        """In Rust, `Name(x)` is a type only if that is a tuple struct."""
        if self.target.family != "rust" or role is not Role.NAME:
            return False
        size, home = len(self.old.encode()), self.target.home
        is_tuple = re.match(rb"(<.*?>)?\(", home.after(self.target.offset + size))
        return file.after(offset + size, 1) == b"(" and not is_tuple

    def _embedded_field(self, file: File, offset: int) -> Verdict:
        """In Go, a field that embeds a type takes the type's name."""
        if True not in self._embeddings:
            return Keep.OTHER
        if f"field.{self.old}=" in self.values or False in self._embeddings:
            raise self.target.unsure(file, offset)
        is_plain = self.old[0].islower() or file.before(offset, 1) != b"."
        return self.new if is_plain else self.target.assume(file, offset, is_member=True)

    @cached_property
    def _embeddings(self) -> set[bool]:
        """For each field that embeds a type of the name, whether that type is the class."""
        found = set()
        for file, roles in self.roles.items():
            for offset in (at for at, role in roles.items() if role is Role.TYPE):
                holder = parent_of(outermost(file.node_at(offset), ("qualified_type", "generic_type")))
                if holder.type == "field_declaration" and not field(holder, "name"):
                    found.add(isinstance(self.judge(file, offset, self.old), str))
        return found


def _closeness(found: Declaration, file: File) -> tuple[bool, bool, int]:
    """No other file sees a class in a C++ source file."""
    is_shared = not found.path.endswith((".cpp", ".cc", ".cxx"))
    return found.path == file.path, is_shared, nearness(found.path, file.path)


def _local_scope(token: Node, role: Role) -> Node | None:
    """The block, function or generic declaration to which a declared name is confined."""
    parent = parent_of(token)
    if role is Role.ALIAS and "type_parameter" in parent.type:
        return parent_of(
            outermost(parent, ("type_parameters", "type_parameter_list", "template_parameter_list"))
        )
    for above in ancestors(token):
        declarator = field(above, "declarator") or above
        if holds(field(above, "name") or field(declarator, "declarator"), token):
            continue
        if is_scope(above) or above.type in ("class_body", "struct_type", "interface_type"):
            return None
        if _LOCAL_SCOPE.fullmatch(above.type) or (
            above.type == "parameter_list" and "declarator" in parent_of(above).type and not _defines(above)
        ):
            return above
    return None


def _defines(parameters: Node) -> bool:
    wrappers = ("function_declarator", "pointer_declarator", "reference_declarator")
    return parent_of(outermost(parameters, wrappers)).type == "function_definition"
