"""Renaming a Python class: its variable, and each variable that imports it under the same name."""

import re

from clusterls.rename.file import File, remembered
from clusterls.rename.python.modules import Module, stem_of
from clusterls.rename.python.quoted import is_export_list, quoted_type_name
from clusterls.rename.python.resolver import Class, Meaning, Resolver, Variable
from clusterls.rename.python.scopes import IMPORTS, bindings_of
from clusterls.rename.target import Changes, Judge, Keep, Opaque, Target, Verdict
from clusterls.rename.trees import enclosing, field, fills, holds, name_of, parent_of, text_of
from clusterls.scan.syntax import Node


class PythonJudge(Judge):
    def __init__(self, target: Target) -> None:
        super().__init__(target)
        self._resolver = Resolver(self.sources)
        self._token = target.home.node_at(target.offset)
        own = self._resolver.lookup(target.home, self._token, self.old)
        if not isinstance(own, Variable):
            raise target.unsure(target.home, self._token)
        self._own = own
        self._is_attribute = own.scope.type == "class_definition"
        self.is_confined = own.scope.type == "function_definition"
        self._deciding: set[Variable] = set()
        twins = [
            each for each in target.namesakes + target.parts if _module(each.path) == _module(own.file.path)
        ]
        stubs = [
            each for each in twins if each.path[-1] != own.file.path[-1] and each.nested == self._is_attribute
        ]
        target.namesakes = [each for each in target.namesakes if each not in stubs]
        self._stubs = {each.path for each in stubs}

    def spellings(self) -> list[str]:
        """Outside the class, its `__private` attribute is called `_Name__private`."""
        private = set(re.findall(r"\b__\w+\b(?<!__)", text_of(field(parent_of(self._token), "body"))))
        return [self.old, *(f"_{self.old.lstrip('_')}{name}" for name in sorted(private))]

    def judge(self, file: File, offset: int, word: str) -> Verdict:
        if word != self.old:
            private = word.removeprefix(f"_{self.old.lstrip('_')}")
            if any(self.sources.file(each.path).offsets(private) for each in self.target.namesakes):
                raise self.target.unsure(file, offset)
            return f"_{self.new.lstrip('_')}{private}"
        token = file.node_at(offset)
        parent = parent_of(token)
        if token.type != "identifier":
            names = [word] if is_export_list(token) else quoted_type_name(token, offset, word)
            meaning = self._resolver.follow(file, token, names, deferred=True) if names else None
            return self._verdict(meaning, file, offset) if isinstance(meaning, Variable) else Keep.MENTION
        if text_of(token) != word:
            return Keep.OTHER
        if statement := enclosing(token, IMPORTS):
            return self._judge_import(file, token, statement)
        if parent.type in ("keyword_argument", "keyword_pattern") and token == parent.children[0]:
            return Keep.MENTION if self._is_attribute else Keep.OTHER
        if fills(token, "attribute"):
            owner = self._resolver.evaluate(file, field(parent, "object"))
            if not self._is_attribute and owner is Opaque.UNKNOWN and file.before(offset, 2) == b").":
                return Keep.MENTION  # A call seldom returns a module.
            missing = Opaque.UNKNOWN if self._is_attribute else Opaque.FOREIGN
            return self._verdict(self._resolver.member(owner, word) or missing, file, offset, is_member=True)
        is_annotation = bool(enclosing(token, ["type"]))
        meaning = self._resolver.follow(file, token, [*file.qualifier(offset), word], deferred=is_annotation)
        return self._verdict(meaning, file, offset)

    def verify(self, changes: Changes) -> None:
        """Subclasses override a nested class, and frameworks look it up, by its name."""
        if not self._is_attribute:
            return
        owner = Class(self.target.home, self._own.scope)
        for name in (self.old, self.new):
            for file in self.sources.containing(name, "python"):
                for scope, tokens in bindings_of(file, name).items():
                    holder = Class(file, scope)
                    is_related = holder in self._resolver.lineage(owner) or owner in self._resolver.lineage(
                        holder
                    )
                    if is_related and (file.path, tokens[0].start_byte) not in changes:
                        raise file.refusal(
                            tokens[0], f"this `{name}` and the class would override each other"
                        )
        is_extended = (
            field(owner.node, "superclasses") or parent_of(owner.node).type == "decorated_definition"
        )
        if is_extended and (len(changes) == 1 or self.old in ("Meta", "Config")):
            raise self.target.refusal(
                f"a base or decorator of `{name_of(owner.node)}` may find this class by its name"
            )

    def follow(self, file: File, offset: int, path: str, new_stem: str) -> Verdict | None:
        token = file.node_at(offset)
        name, parent, statement = text_of(token), parent_of(token), enclosing(token, IMPORTS)
        source = field(statement, "module_name") if statement else None
        meaning: Meaning | None
        if token.type != "identifier" or fills(token, "alias") or parent.type == "keyword_argument":
            return None
        if source and not holds(source, token):
            meaning = self._resolver.imported(file, token)
        elif statement:
            dotted = file.source[(source or parent).start_byte : token.end_byte].decode()
            meaning = self._resolver.modules.find("".join(dotted.split()), file.path)
        elif fills(token, "attribute"):
            meaning = self._resolver.member(self._resolver.evaluate(file, field(parent, "object")), name)
            is_package = file.qualifier(offset)[-1:] == path.split("/")[-2:-1]
            meaning = meaning if isinstance(meaning, Module) or is_package else None
        else:  # Importing a submodule also binds its name in the package.
            meaning = self._resolver.lookup(file, token, name)
        if isinstance(meaning, Module) and stem_of(path) in meaning.stems:
            binds = parent_of(parent) == statement and fills(parent, "name") and parent.named_child_count == 1
            return Keep.MENTION if not meaning.certain else f"{new_stem} as {name}" if binds else new_stem
        return Keep.MENTION if meaning in (Opaque.UNKNOWN, Opaque.FOREIGN) else Keep.OTHER

    def _judge_import(self, file: File, token: Node, statement: Node) -> Verdict:
        if holds(field(statement, "module_name"), token) or statement.type == "import_statement":
            return Keep.OTHER
        is_aliased = bool(enclosing(token, ["aliased_import"]))
        local = self._resolver.lookup(file, token, self.old)
        binds = (
            isinstance(local, Variable) and token in self._resolver.bindings(local) and self._follows(local)
        )
        if fills(token, "alias"):
            return self.new if binds else Keep.OTHER
        verdict = self._verdict(self._resolver.imported(file, token), file, token.start_byte)
        return f"{self.new} as {self.old}" if verdict == self.new and not (is_aliased or binds) else verdict

    def _verdict(
        self, meaning: Meaning | None, file: File, offset: int, *, is_member: bool = False
    ) -> Verdict:
        if isinstance(meaning, Variable):
            if not self._follows(meaning):
                return Keep.OTHER
            return self.new if meaning.certain else self.target.assume(file, offset)
        is_reachable = self._own.scope == self.target.home.root or (self._is_attribute and is_member)
        if meaning is Opaque.UNKNOWN and is_reachable:
            return self.target.assume(file, offset, is_member=is_member)
        return Keep.MENTION if meaning is Opaque.FOREIGN else Keep.OTHER

    @remembered
    def _follows(self, variable: Variable) -> bool:
        """A variable takes the new name if it only imports the class, or else is a fallback such as None."""
        if variable.name != self.old or variable in self._deciding:
            return False
        self._deciding.add(variable)
        file, tokens = variable.file, self._resolver.bindings(variable)
        if file is self.target.home and variable.scope == self._own.scope:
            follows = True
        elif file.path in self._stubs:
            follows = name_of(variable.scope) == name_of(self._own.scope)
        else:
            imports = [token for token in tokens if parent_of(token).type != "assignment"]
            sources = [self._verdict(self._resolver.imported(file, t), file, t.start_byte) for t in imports]
            follows = {*sources} == {self.new} and variable.scope.type != "class_definition"
        # A global that `import *` also binds must either go the same way, or be rebound for good.
        is_open = enclosing(tokens[0], ["block"]) or any(
            t.start_byte < tokens[0].start_byte and enclosing(t, ["block"]) for t in file.tokens(self.old)
        )
        for statement, source in (
            self._resolver.star_sources(file, self.old) if variable.scope == file.root else ()
        ):
            may_win = is_open or statement.start_byte > tokens[0].start_byte
            if (
                may_win
                and isinstance(source, Variable)
                and source not in self._deciding
                and self._follows(source) != follows
            ):
                raise file.refusal(
                    statement, f"this import and line {tokens[0].start_point.row + 1} both bind `{self.old}`"
                )
        self._deciding.remove(variable)
        return follows


def _module(path: str) -> str:
    """The same for a module and its stub."""
    return re.sub("/(?:stubs|typings|src)/", "/", f"/{stem_of(path)}")
