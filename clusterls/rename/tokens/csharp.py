"""What C# adds: properties named like their types, generic arity, short attribute names, and markup."""

import re

from clusterls.rename.families import grammar_of
from clusterls.rename.file import File, remembered
from clusterls.rename.markup import judge_dotnet_markup
from clusterls.rename.target import Keep, Target, Verdict
from clusterls.rename.tokens.judge import TokenJudge
from clusterls.rename.tokens.roles import Role, role_of
from clusterls.rename.trees import enclosing, field, fills, outermost, parent_of, parts, text_of
from clusterls.scan.syntax import Node

_SUFFIX = "Attribute"


class CSharpJudge(TokenJudge):
    def __init__(self, target: Target) -> None:
        self._arity = _arity(target.home.node_at(target.offset))
        namesakes = [
            (each, target.sources.file(each.path).node_at(target.offset_of(each)))
            for each in target.namesakes
        ]
        target.namesakes = [each for each, token in namesakes if _arity(token) == self._arity]
        super().__init__(target)
        self.lookup.hidden |= {
            each.qualified_name for each, _ in namesakes if each not in target.namesakes
        } - target.names

    def spellings(self) -> list[str]:
        return [word for word in dict.fromkeys([self.old, self.old.removesuffix(_SUFFIX)]) if word]

    def judge(self, file: File, offset: int, word: str) -> Verdict:
        short = self.new.removesuffix(_SUFFIX) or self.new
        if not grammar_of(file.path):
            return judge_dotnet_markup(
                self.target, file, offset, word, self.new if word == self.old else short
            )
        token, role = file.node_at(offset), self.homonyms.roles.get(file, {}).get(offset)
        name = outermost(token, ("generic_name", "qualified_name"))
        if (
            parent_of(name).type == "attribute"
            and role is not Role.TEXT
            and file.after(token.end_byte, 1) != b"."
        ):
            longer = self.lookup.meaning(file, offset, self.written(file, offset, word + _SUFFIX))
            if word != self.old and not isinstance(longer, str):
                return Keep.MENTION
            if isinstance(longer, str):
                return short if self.is_target(file, offset, longer) else Keep.OTHER
        if word != self.old or (role is not Role.TEXT and _arity(token) != self._arity):
            return Keep.OTHER
        is_use = role is not Role.TEXT and (file.path, offset) not in self.homonyms.declared
        if is_use and role is not Role.TYPE and file.is_garbled(offset):
            if self.homonyms.values:
                raise self.target.unsure(file, offset)
        elif is_use and role is Role.NAME:
            return self._in_expression(file, offset, token)
        return super().judge(file, offset, word)

    def _in_expression(self, file: File, offset: int, token: Node) -> Verdict:
        """With a property `Color Color`, `Color.Red` means the type and `Color.Name` the property."""
        names = self.written(file, offset, self.old)
        if names[-2:-1] == ["Default"]:  # System.Text.Json generates `Context.Default.Name` for each type.
            return Keep.MENTION
        local = self.homonyms.local_at(file, offset, Role.NAME) if len(names) == 1 else None
        meaning = self.lookup.meaning(file, offset, names) if names[0] else None
        if (local and local.is_type) or not self.is_target(file, offset, meaning):
            return (
                Keep.MENTION
                if meaning is None and len(names) == 1 and not (local or self.homonyms.values)
                else Keep.OTHER
            )
        whole = parent_of(token) if fills(token, "name") else token
        value = (file, file.node_at(local.start)) if local else None
        value = value or self.homonyms.values.get(
            str(self.lookup.meaning(file, offset, names, as_value=True))
        )
        call = enclosing(token, ["invocation_expression"])
        is_named = call is not None and text_of(field(call, "function")) == "nameof"
        if parent_of(whole).type != "member_access_expression":
            if parent_of(outermost(whole, ["invocation_expression"])).type == "constant_pattern":
                return Keep.OTHER if value and _is_static(value[1]) else self.new
            return Keep.OTHER if value else self.new if is_named else Keep.MENTION
        member = text_of(field(parent_of(whole), "name")).partition("<")[0]
        kinds = self._kinds_of(member)
        if value:
            declaration = parent_of(outermost(value[1], ["variable_declarator"]))
            is_typed_alike = text_of(field(declaration, "type")).rstrip("?").rpartition(".")[2] == self.old
            if is_typed_alike and len(kinds) > 1:
                raise self.target.unsure(file, offset)
            return self.new if is_typed_alike and True in kinds else Keep.OTHER
        if (
            True in kinds
            or (kinds and is_named)
            or len(names) > 1
            or not self.target.extends_library(file.path)
        ):
            return self.new
        # A base class from a library may have a property of this name.
        return (
            Keep.OTHER
            if kinds
            else Keep.MENTION
            if self.target.is_one_word
            else self.target.assume(file, offset)
        )

    @remembered
    def _kinds_of(self, member: str) -> set[bool]:
        """For each member of that name in the class or its ancestors, whether it is static."""
        lineage = self.lookup.lineage(self.target.declaration.qualified_name)
        kinds = set()
        for found in (
            each for name in lineage for each in self.target.index.get(name.rpartition(".")[2], ())
        ):
            file = self.sources.file(found.path)
            for token in file.tokens(member) if found.qualified_name in lineage else ():
                is_type = (
                    self.target.index.get(member) and fills(token, "name") and field(parent_of(token), "body")
                )
                is_member = is_type or role_of(file, token.start_byte, member) is Role.VALUE
                is_local = enclosing(
                    token, ("block", "method_declaration", "constructor_declaration")
                ) not in (None, parent_of(token))
                if is_member and not is_local and self.lookup.scopes(file, token.start_byte)[-1] in lineage:
                    kinds.add(_is_static(token))
        return kinds


def _arity(token: Node) -> int:
    """`Name` and `Name<T>` are two types."""
    parent = parent_of(token)
    if parent.type == "constructor_declaration":
        parent = parent_of(parent_of(parent))
    elif parent.type != "generic_name" and not fills(token, "name"):
        return 0
    lists = parts(parent, "type_argument_list", "type_parameter_list")
    return sum(1 + sum(child.type == "," for child in each.children) for each in lists)


def _is_static(token: Node) -> bool:
    declaration = parent_of(outermost(token, ("variable_declarator", "variable_declaration")))
    is_constant = re.fullmatch(
        "(class|struct|record|interface|enum|enum_member)_declaration", declaration.type
    )
    return bool(is_constant) or any(
        text_of(each) in ("static", "const") for each in parts(declaration, "modifier")
    )
