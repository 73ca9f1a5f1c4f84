"""Renaming a TypeScript or JavaScript class: every name that is spelled like it and leads to it."""

import re
from functools import cached_property
from itertools import chain

from clusterls.rename.file import File
from clusterls.rename.markup import in_template
from clusterls.rename.script.modules import Module, module_of
from clusterls.rename.script.resolver import MEMBERS, Meaning, Resolver, Symbol, assigned_exports
from clusterls.rename.script.scopes import NAMESPACES, Space, binding_at, bindings_of, space_of
from clusterls.rename.spellings import stem_of
from clusterls.rename.target import Changes, Judge, Keep, Opaque, Target, Verdict
from clusterls.rename.trees import enclosing, field, fills, outermost, parent_of, parts, text_of
from clusterls.scan.syntax import Node

_BEFORE_SPECIFIER = re.compile(
    rb"(?:from|import|module|(?:import|require|[mM]ock|Actual)\s*\()\s*(?:/\*.*\*/\s*)?$"
)


class ScriptJudge(Judge):
    def __init__(self, target: Target) -> None:
        super().__init__(target)
        self._token = target.home.node_at(target.offset)
        if not (binding := binding_at(self._token)):
            raise target.unsure(target.home, self._token)
        self._resolver = Resolver(self.sources, target.home, binding)
        self._own = self._resolver.target
        self._is_value = any(
            each.space & Space.VALUE for each in bindings_of(target.home, self.old)[binding.scope]
        )
        self._is_global = not isinstance(self._own.home, Module)
        self.is_confined = (
            not self._is_reachable
            and not target.declaration.annotations
            and target.declaration.kind != "class"
        )

    def judge(self, file: File, offset: int, word: str) -> Verdict:
        if file.code[offset] != file.source[offset]:  # In a template, a name is the script's.
            verdict = self._bare(file, file.root, Space.ANY, offset) if in_template(file, offset) else None
            return verdict or Keep.MENTION
        token = file.node_at(offset)
        parent, resolver = parent_of(token), self._resolver
        if token.type == "string_fragment" and text_of(token) == word:  # `module["Name"]`
            holder = parent_of(outermost(parent, ["literal_type"]))
            is_key = (
                holder.type in ("subscript_expression", "lookup_type")
                and parent.start_byte > holder.start_byte
            )
            if is_key and resolver.member(resolver.evaluate(file, parts(holder)[0]), word) == self._own:
                return self.new
        if "identifier" not in token.type:
            return Keep.MENTION
        if text_of(token) != word or token.type == "statement_identifier":
            return Keep.OTHER
        if parent.type in ("import_specifier", "export_specifier"):
            return self._specifier(file, token, parent)
        if parent.type in MEMBERS and token != parts(parent)[0]:
            return self._member(file, token, resolver.evaluate(file, parent))
        if token.type == "property_identifier" or parent.type == "namespace_export":
            if parent.type == "pair_pattern":
                return self._member(file, token, resolver.received(file, field(parent, "value") or token))
            if parent.type == "pair" and parent_of(parent) in assigned_exports(file):
                return self.new if resolver.exported(module_of(file.path), word) == self._own else Keep.OTHER
            return Keep.OTHER if parent.type.startswith("enum_") else Keep.MENTION
        verdict = self._bare(file, token, space_of(token), offset)
        if token.type == "shorthand_property_identifier_pattern":
            return self._paired(self._member(file, token, resolver.received(file, token)), verdict, ": ")
        if token.type == "shorthand_property_identifier":
            is_export = verdict == self.new and parent in assigned_exports(file)
            return self._paired(self.new if is_export else Keep.MENTION, verdict, ": ")
        return verdict

    def verify(self, changes: Changes) -> None:
        home, resolver = self.target.home, self._resolver
        is_alone = len(resolver.modules.files[module_of(home.path)]) == 1
        is_ambient = enclosing(self._token, ["ambient_declaration"]) or re.search(r"\.d\.[cm]?ts$", home.path)
        if (self._is_value and is_ambient and is_alone) or (self._is_global and not self._is_value):
            raise self.target.refusal("this declaration may describe or extend something defined elsewhere")
        for other in self.target.namesakes if self._is_global else ():
            is_same = (other.path, self.target.offset_of(other)) in changes and other.kind != "interface"
            if is_same and module_of(other.path) != module_of(home.path):
                raise self.target.refusal(f"{other.path}:{other.line} also declares a global `{self.old}`")
        for file, offset in ((self.sources.file(path), at) for path, at in changes if self.new[0].islower()):
            if parent_of(file.node_at(offset)).type.startswith("jsx_"):
                raise file.refusal(offset, f"JSX would read `{self.new}` as an HTML tag")
        # A barrel that spells neither name may pass on both.
        rivals = [*self.sources.containing(self.new, "typescript")]
        for file in chain(rivals, self.sources.containing("export *", "typescript")) if rivals else ():
            exports = [resolver.exported(module_of(file.path), name) for name in (self.old, self.new)]
            if exports[0] == self._own and isinstance(exports[1], Symbol | Module):
                raise file.refusal(0, f"this module already exports `{self.new}`")

    def follow(self, file: File, offset: int, path: str, new_stem: str) -> Verdict | None:
        """In strings, and in the `import("./x")` of JSDoc."""
        before = re.search(rb"""["'`]((?:[^"'`\s]*/)?)$""", file.before(offset))
        rest = re.match(rb"""([^"'`\s/?]*)(?:\?\w*)?["'`]""", file.after(offset))
        if not before or not rest:
            return None
        start = offset - len(before[0])
        if not (
            before[1].startswith(b".") or _BEFORE_SPECIFIER.search(file.source[max(start - 200, 0) : start])
        ):
            return None
        found = self._resolver.modules.find((before[1] + rest[1]).decode(), file.path)
        if found == module_of(path):
            return new_stem
        is_asset = not re.search(rb"\.[cm]?[jt]sx?$", rest[1]) and rest[1].decode().rpartition(".")[
            0
        ] == stem_of(path)
        return None if found in (Opaque.UNKNOWN, Opaque.FOREIGN) and not is_asset else Keep.OTHER

    def _bare(self, file: File, token: Node, space: Space, offset: int) -> Verdict:
        meaning = self._resolver.lookup(file, token, self.old, space)
        if meaning == self._own:
            return self.new if self._is_value or space is not Space.VALUE or binding_at(token) else Keep.OTHER
        imports = (each.declaration for each in bindings_of(file, self.old).get(file.root, ()))
        if meaning is Opaque.UNKNOWN and any(
            each.type == "import_specifier" and not field(each, "alias") for each in imports
        ):
            return self.target.assume(file, offset) if self._is_reachable else Keep.OTHER
        is_unbound = isinstance(meaning, Symbol) and not isinstance(meaning.home, Module)
        return Keep.MENTION if is_unbound and self._is_reachable else Keep.OTHER

    def _specifier(self, file: File, token: Node, specifier: Node) -> Verdict:
        meaning = self._resolver.specified(file, specifier)
        source: Verdict = self.new if meaning == self._own else Keep.OTHER
        if fills(token, "name") and meaning is not Opaque.LIBRARY and self._is_reachable:
            if meaning is Opaque.UNKNOWN:
                source = self.target.assume(file, token)
            elif meaning is Opaque.FOREIGN or (
                isinstance(meaning, Symbol) and len(meaning.path) > 1 and source != self.new
            ):
                source = Keep.MENTION
        if specifier.type == "import_specifier":
            local = self._bare(file, field(specifier, "alias") or token, Space.ANY, token.start_byte)
        else:
            local = Keep.OTHER if enclosing(token, NAMESPACES) else source
        if field(specifier, "alias"):
            return source if fills(token, "name") else local
        return self._paired(source, local, " as ")

    def _member(self, file: File, token: Node, meaning: Meaning) -> Verdict:
        if meaning == self._own:
            return self.new
        may_be_it = self._is_reachable and (self._is_value or token.type == "type_identifier")
        if meaning is Opaque.UNKNOWN and may_be_it and not self._is_also_a_property:
            return self.target.assume(file, token, is_member=True)
        is_declared = isinstance(meaning, Symbol) and (
            meaning.path == (self.old,) or self._is_also_a_property
        )
        return (
            Keep.MENTION
            if may_be_it
            and meaning is not Opaque.LIBRARY
            and not (is_declared and isinstance(meaning, Symbol) and isinstance(meaning.home, Module))
            else Keep.OTHER
        )

    def _paired(self, first: Verdict, second: Verdict, joint: str) -> Verdict:
        """One name that stands for two, as in `{ Name }`."""
        if (first == self.new) == (second == self.new):
            return first
        return f"{self.new}{joint}{self.old}" if first == self.new else f"{self.old}{joint}{self.new}"

    @cached_property
    def _is_reachable(self) -> bool:
        """Whether another file could get at the class by its name."""
        module, own = module_of(self.target.home.path), self._own
        exported = (self._resolver.exported(module, name) for name in (self.old, own.path[0], "default"))
        is_script = bool(assigned_exports(self.target.home))  # A browser may load it as a plain script.
        return (
            self._is_global
            or is_script
            or any(each in (own, Symbol(own.home, own.path[:1])) for each in exported)
        )

    @cached_property
    def _is_also_a_property(self) -> bool:
        for file in self.sources.containing(self.old, "typescript"):
            for token in file.tokens(self.old):
                parent = parent_of(token)
                is_key = token.type.endswith("property_identifier") and parent.type not in (
                    *MEMBERS,
                    "pair_pattern",
                )
                if is_key and {parent, parent_of(parent)}.isdisjoint(assigned_exports(file)):
                    return True
                if fills(token, "property") and fills(parent, "left") and "exports" not in text_of(parent):
                    return True
        return False
