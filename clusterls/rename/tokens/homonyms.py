"""Everything that the project declares under the class's name, and how far each declaration reaches."""

import re
from collections import defaultdict
from itertools import accumulate

from msgspec import Struct

from clusterls.model import Declaration
from clusterls.rename.families import grammar_of
from clusterls.rename.file import File
from clusterls.rename.target import Place, Target
from clusterls.rename.tokens.lookup import Lookup
from clusterls.rename.tokens.roles import Role, role_of
from clusterls.rename.tokens.scopes import is_scope, joined
from clusterls.rename.trees import ancestors, field, holds, outermost, parent_of, text_of
from clusterls.scan.syntax import Node

_LOCAL_SCOPE = re.compile(
    r"(indented_)?block|compound_statement|statements|constructor_body|func_literal|method_elem|function_type"
    r"|(function|method|constructor|delegate)_(declaration|definition|item)|lambda_\w+|\w+_case|for_range_loop"
    r"|(if|for|foreach|enhanced_for|\w*switch)_statement|catch_clause|switch_expression_arm"
)
_TYPE_PARAMETERS = ("type_parameters", "type_parameter_list", "template_parameter_list")
_DECLARATORS = ("function_declarator", "pointer_declarator", "reference_declarator")
GO_FIELDS = "(field)"
"""The scope that stands for all of Go's structs and interfaces."""


class Local(Struct, frozen=True):
    """A variable, type parameter or class that hides the name within a function or a generic type."""

    start: int
    is_type: bool
    is_target: bool


class Homonyms:
    """Tells `lookup` of those that other code can see."""

    def __init__(self, target: Target, lookup: Lookup) -> None:
        self._target, self._lookup = target, lookup
        self.roles: dict[File, dict[int, Role]] = {}
        self.values: dict[str, tuple[File, Node]] = {}
        """Members and functions, by the qualified names that `lookup` gives them."""
        self.locals: dict[File, dict[Node, Local]] = defaultdict(dict)
        self.declared: dict[Place, bool] = {}
        """For each declaration, whether it takes the new name."""
        for found in target.parts + target.namesakes:
            self._add_type(target.sources.file(found.path), target.offset_of(found), found)
        for file in target.sources.containing(target.old, target.family):
            offsets = file.offsets(target.old) if grammar_of(file.path) else ()
            self.roles[file] = {at: role_of(file, at, target.old) for at in offsets}
            for offset, role in self.roles[file].items():
                if role in (Role.VALUE, Role.ALIAS) and (file.path, offset) not in self.declared:
                    is_local = self._add_local(file, offset, role, is_target=False)
                    self.declared[file.path, offset] = not is_local and self._add_other(file, offset, role)
        lookup.forget()

    def local_at(self, file: File, offset: int, role: Role) -> Local | None:
        around = map(self.locals[file].get, ancestors(file.node_at(offset))) if self.locals[file] else ()
        fitting = (each for each in around if each and each.start <= offset)
        return next((each for each in fitting if each.is_type or role is not Role.TYPE), None)

    def _add_type(self, file: File, offset: int, found: Declaration) -> None:
        self.declared[file.path, offset] = is_target = found in self._target.parts
        if not self._add_local(file, offset, Role.TYPE, is_target=is_target):
            self._note_privacy(file, offset, found.qualified_name)
        elif sum(each.qualified_name == found.qualified_name for each in self._target.index[found.name]) < 2:
            self._lookup.hidden.add(found.qualified_name)

    def _add_local(self, file: File, offset: int, role: Role, *, is_target: bool) -> bool:
        if scope := _local_scope(file.node_at(offset), role):
            start = offset if role is Role.VALUE or file.path.endswith(".java") else scope.start_byte
            self.locals[file].setdefault(scope, Local(start, role is not Role.VALUE, is_target))
        return bool(scope)

    def _add_other(self, file: File, offset: int, role: Role) -> bool:
        """True for a function or a forward declaration with the class's qualified name, which follows it."""
        target, token = self._target, file.node_at(offset)
        parent, scopes = parent_of(token), self._lookup.scopes(file, offset)
        if file.family == "go" and parent.type.startswith(("field", "method")):
            scopes = [GO_FIELDS]
        if joined(scopes[-1], target.old) in target.names:
            is_member = role is Role.VALUE and target.declaration.nested and file.family != "rust"
            if is_member or (file.family == "cpp" and role is Role.ALIAS and "specifier" not in parent.type):
                raise file.refusal(offset, f"this is also called `{target.old}`, in the same scope")
            return True
        enum = text_of(parent_of(parent_of(parent))) if parent.type == "enumerator" else "enum class"
        for scope in scopes[-1 if re.match(r"enum\s+(class|struct)\b", enum) else -2 :]:  # C's enums leak.
            name = joined(scope, target.old) + "=" * (role is Role.VALUE)
            self._lookup.others |= {name, *accumulate(scope.split("."), joined)}
            self.values |= {name: (file, token)} if role is Role.VALUE else {}
            self._note_privacy(file, offset, name)
        return False

    def _note_privacy(self, file: File, offset: int, name: str) -> None:
        modifiers = re.split(rb"[;{}]", file.before(offset))[-1]
        is_default = file.family == "csharp" and not re.search(rb"public|protected|internal", modifiers)
        if is_default or b"private " in modifiers:
            self._lookup.private.add(name)


def _local_scope(token: Node, role: Role) -> Node | None:
    """The block, function or generic declaration to which a declared name is confined."""
    if role is Role.ALIAS and "type_parameter" in parent_of(token).type:
        return parent_of(outermost(parent_of(token), _TYPE_PARAMETERS))
    for above in ancestors(token):
        declarator = field(above, "declarator") or above
        if holds(field(above, "name") or field(declarator, "declarator"), token):
            continue
        if is_scope(above) or above.type in ("class_body", "struct_type", "interface_type"):
            return None
        is_prototype = above.type == "parameter_list" and parent_of(above).type in _DECLARATORS
        if is_prototype and parent_of(outermost(above, _DECLARATORS)).type != "function_definition":
            return above
        if _LOCAL_SCOPE.fullmatch(above.type):
            return above
    return None
