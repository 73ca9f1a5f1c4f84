"""Renaming a Python class: its variable, and each variable that imports it under the same name."""

import keyword
import posixpath
import re
from collections.abc import Iterable
from functools import cached_property

from clusterls.model import Declaration
from clusterls.rename.file import File
from clusterls.rename.python.modules import stem_of
from clusterls.rename.python.moving import Move, module_move
from clusterls.rename.python.quoted import is_export_list, quoted_type_name
from clusterls.rename.python.resolver import Class, Meaning, Resolver, Variable
from clusterls.rename.python.scopes import FUNCTIONS, IMPORTS, qualifier
from clusterls.rename.renamer import Change, Keep, Opaque, Renamer, Verdict
from clusterls.rename.sources import Sources
from clusterls.rename.trees import enclosing, field, fills, holds, name_of, parent_of, parts, text_of
from clusterls.scan.syntax import Node

_FOUND_BY_NAME = {"Command": "/management/commands", "Migration": "/migrations"}


class PythonRenamer(Renamer):
    endings = (".py", ".pyi")
    unread_endings = (".pyx", ".pxd", ".pyw")
    reserved = frozenset(keyword.kwlist)

    def __init__(self, sources: Sources, declaration: Declaration, new_name: str) -> None:
        super().__init__(sources, declaration, new_name)
        self._resolver = Resolver(sources)
        target = self._resolver.lookup(self.home, self.token, self.old)
        if not isinstance(target, Variable):
            raise self.unsure(self.home, self.token)
        self._target = target
        self._is_attribute = target.scope.type == "class_definition"
        self._is_local = not self._is_attribute and target.scope != self.home.root
        self._deciding: set[tuple[File, Node]] = set()

    @classmethod
    def accepts(cls, name: str) -> bool:
        return super().accepts(name) and not name.startswith("__")  # Mangled inside other classes.

    def spellings(self) -> list[str]:
        """Outside the class, its `__private` attribute is called `_Name__private`."""
        private = set(re.findall(r"\b__\w+\b(?<!__)", text_of(field(parent_of(self.token), "body"))))
        return [self.old, *(_mangling(self.old) + name for name in sorted(private))]

    def judge(self, file: File, offset: int, word: str) -> Verdict:
        if word != self.old:
            return self._judge_mangled(file, offset, word.removeprefix(_mangling(self.old)))
        node = file.node_at(offset)
        if node.type != "identifier":
            return self._judge_text(file, node, offset)
        if text_of(node) != word or (self._is_local and file is not self.home):
            return Keep.OTHER
        if statement := enclosing(node, IMPORTS):
            return self._judge_import(file, node, statement)
        parent = parent_of(node)
        if parent.type in ("keyword_argument", "keyword_pattern") and node == parent.children[0]:
            return Keep.MENTION if self._is_attribute else Keep.OTHER
        return self.new if self._follows(self._meaning(file, node), file, node) else Keep.OTHER

    def check(self, changes: list[Change]) -> None:
        for file, offset, _, new in changes:
            node = file.node_at(offset)
            if (
                node.type == "identifier"
                and not fills(node, "attribute")
                and not new.endswith(f" {self.old}")
            ):
                aliased = parent_of(parent_of(node)).type == "aliased_import"
                rival = self._resolver.lookup(file, node, self.new, deferred=True)
                if isinstance(rival, Variable) and not aliased:
                    raise self.taken(rival.file, self._resolver.bindings(rival)[0])
        if self._is_attribute:
            self._check_attribute(changes)
        self._check_tools()

    def moves(self) -> dict[str, str]:
        return self._move.paths if self._move else {}

    def follow(self, moves: dict[str, str]) -> Iterable[Change]:
        return self._move.changes if self._move else ()

    @cached_property
    def _move(self) -> Move | None:
        is_global = self._target.scope == self.home.root
        return module_move(self.sources, self._resolver, self.declaration, self.new) if is_global else None

    def is_visible_in(self, unread: File) -> bool:
        imports = rf"(?:\.|import\b(?:[^\n]*|\s*\([^)]*)\b){re.escape(self.old)}\b|import\s*\*"
        return not self._is_local and bool(re.search(imports, unread.text))

    def _check_tools(self) -> None:
        """Visitors, Django and pytest go by the name."""
        for method in [f"{prefix}{self.old}" for prefix in ("visit_", "depart_", "leave_")]:
            for file in self.sources.containing(method) if not self._is_local else ():
                if file.path.endswith(self.endings) and (tokens := file.tokens(method)):
                    raise file.refusal(tokens[0], f"a visitor may find `{method}` by the class's name")
        folder, name = posixpath.split(self.home.path)
        if self.old in _FOUND_BY_NAME and f"/{folder}".endswith(_FOUND_BY_NAME[self.old]):
            raise self.home.refusal(self.token, "Django finds this class by its name")
        is_test = name.startswith("test_") or name.endswith("_test.py")
        is_unittest = any("Test" in base for base in self.declaration.bases)
        if is_test and not is_unittest and self.old.startswith("Test") and not self.new.startswith("Test"):
            body = field(parent_of(self.token), "body")
            if "def test" in text_of(body):
                raise self.home.refusal(
                    self.token, "pytest would stop running these tests without `Test` in front"
                )

    def _check_attribute(self, changes: list[Change]) -> None:
        """Subclasses override a nested class, and frameworks look it up, by its name."""
        owner = Class(self.home, self._target.scope)
        lineage = self._resolver.lineage(owner)
        for name in (self.old, self.new):
            for file in self.sources.containing(name):
                for token in file.tokens(name) if file.path.endswith(self.endings) else ():
                    other = self._resolver.lookup(file, token, name)
                    if not isinstance(other, Variable) or other.scope.type != "class_definition":
                        continue
                    holder = Class(file, other.scope)
                    related = holder in lineage or owner in self._resolver.lineage(holder)
                    if related and name == self.new:
                        raise self.taken(file, token)
                    if related and not self._is_target(other):
                        raise file.refusal(token, f"this `{name}` and the one to rename override each other")
        extended = field(owner.node, "superclasses") or parent_of(owner.node).type == "decorated_definition"
        if extended and (len(changes) == 1 or self.old in ("Meta", "Config")):
            reason = f"a base or decorator of `{name_of(owner.node)}` may find this class by its name"
            raise self.home.refusal(self.token, reason)

    def _meaning(self, file: File, token: Node) -> Meaning | None:
        parent = parent_of(token)
        if parent.type == "attribute" and fills(token, "attribute"):
            receiver = field(parent, "object")
            owner = self._resolver.evaluate(file, receiver)
            if owner is Opaque.FOREIGN and self._is_attribute and "(" in text_of(receiver):
                return Opaque.UNKNOWN  # A library may hand back one of the project's objects.
            return self._resolver.member(owner, self.old)
        if parent.type == "dotted_name" and token != parent.children[0]:
            names = [text_of(part) for part in parts(parent) if part.start_byte <= token.start_byte]
            return self._resolver.follow(file, token, names)
        if parent.type == "member_type" and token != parent.children[0]:
            return Opaque.UNKNOWN
        return self._resolver.lookup(file, token, self.old, deferred=bool(enclosing(token, ["type"])))

    def _judge_mangled(self, file: File, offset: int, private: str) -> Verdict:
        for namesake in self.sources.declarations(self.endings).get(self.old, ()):
            is_twin = stem_of(namesake.path) == stem_of(self.home.path)
            is_other = not is_twin or namesake.qualified_name != self.declaration.qualified_name
            if is_other and self.sources.file(namesake.path).offsets(private):
                raise self.unsure(file, file.node_at(offset))
        return _mangling(self.new) + private

    def _judge_text(self, file: File, node: Node, offset: int) -> Verdict:
        meaning: Meaning | None = None
        if text_of(node) == self.old and is_export_list(node):
            meaning = self._resolver.lookup(file, node, self.old, deferred=True)
        elif names := quoted_type_name(node, offset, self.old):
            meaning = self._resolver.follow(file, node, names, deferred=True)
        if not isinstance(meaning, Variable):
            return Keep.MENTION
        return self.new if self._follows(meaning, file, node) else Keep.OTHER

    def _judge_import(self, file: File, token: Node, statement: Node) -> Verdict:
        clause = enclosing(token, ["aliased_import"])
        is_alias = fills(token, "alias")
        if holds(field(statement, "module_name"), token):
            return Keep.OTHER
        local = self._resolver.lookup(file, token, self.old) if is_alias or not clause else None
        binds = isinstance(local, Variable) and token in self._resolver.bindings(local)
        local_follows = binds and self._follows(local, file, token)
        if is_alias:
            return self.new if local_follows else Keep.OTHER
        if statement.type == "import_statement":
            if local_follows:
                raise self.unsure(file, token)
            return Keep.OTHER
        if self._follows(self._resolver.imported(file, token), file, token):
            return self.new if clause or local_follows else f"{self.new} as {self.old}"
        if local_follows:
            return f"{self.old} as {self.new}"
        # A library's module with the name of one on the way to the class may be that one, after all.
        source = text_of(field(statement, "module_name"))
        is_alike = source.rpartition(".")[2] in stem_of(self.home.path).split("/")
        is_library = self._resolver.modules.find(source, file.path) is Opaque.FOREIGN
        return Keep.MENTION if is_alike and is_library else Keep.OTHER

    def _follows(self, meaning: Meaning | None, file: File, place: Node) -> bool:
        """Whether `meaning` takes the new name."""
        if isinstance(meaning, Variable):
            follows = self._is_target(meaning) or self._only_imports_target(meaning)
            if follows and not meaning.certain:
                raise self.unsure(file, place)
            self._check_star_imports(meaning, follows)
            return follows
        is_dotted = not enclosing(place, IMPORTS) and parent_of(place).type == "attribute"
        if self._is_attribute:
            doubtful = is_dotted and meaning in (None, Opaque.UNKNOWN)
        else:
            doubtful = meaning is Opaque.UNKNOWN and not self._is_local
        if doubtful:
            raise self.unsure(file, place)
        return False

    def _is_target(self, variable: Variable) -> bool:
        if variable.name != self.old:
            return False
        if variable.file is self.home:
            return variable.scope == self._target.scope
        stems = [f"/{stem_of(file.path)}" for file in (variable.file, self.home)]
        modules = {
            stem.replace("/stubs/", "/").replace("/typings/", "/").replace("/src/", "/") for stem in stems
        }
        one_is_stub = variable.file.path.endswith(".pyi") != self.home.path.endswith(".pyi")
        return (
            one_is_stub and len(modules) == 1 and qualifier(variable.scope) == qualifier(self._target.scope)
        )

    def _only_imports_target(self, variable: Variable) -> bool:
        """A fallback such as `Name = None` may stand beside the import; other bindings keep the name."""
        key = variable.file, variable.scope
        if variable.scope.type == "class_definition" or key in self._deciding:
            return False
        tokens = [
            token for token in self._resolver.bindings(variable) if parent_of(token).type != "assignment"
        ]
        self._deciding.add(key)
        sources = [self._resolver.imported(variable.file, token) for token in tokens]
        follows = bool(tokens) and all(
            isinstance(source, Variable)
            and source.name == self.old
            and self._follows(source, variable.file, token)
            for token, source in zip(tokens, sources, strict=True)
        )
        self._deciding.remove(key)
        return follows

    def _check_star_imports(self, variable: Variable, follows: bool) -> None:
        """A global that `import *` also binds must either go the same way, or be rebound for good."""
        file = variable.file
        if variable.scope != file.root or (file, file.root) in self._deciding:
            return
        first = self._resolver.bindings(variable)[0]
        earlier = [token for token in file.tokens(self.old) if token.start_byte < first.start_byte]
        is_open = enclosing(first, ["block"]) or any(enclosing(token, FUNCTIONS) for token in earlier)
        self._deciding.add((file, file.root))
        for statement, source in self._resolver.star_sources(file, self.old):
            may_win = is_open or statement.start_byte > first.start_byte
            if may_win and isinstance(source, Variable) and self._follows(source, file, statement) != follows:
                line = first.start_point.row + 1
                raise file.refusal(statement, f"this import and line {line} both bind `{self.old}`")
        self._deciding.remove((file, file.root))


def _mangling(class_name: str) -> str:
    return "_" + class_name.lstrip("_")
