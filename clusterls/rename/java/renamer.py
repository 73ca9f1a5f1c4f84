"""Renaming a Java type, its constructors and its file."""

import posixpath
import re
from collections import defaultdict
from functools import cached_property
from itertools import chain

from clusterls.model import Declaration
from clusterls.paths import folders_above
from clusterls.rename.file import File
from clusterls.rename.java.resolver import QUALIFIED, JavaResolver
from clusterls.rename.nominal import Meaning, Namespace, Type
from clusterls.rename.renamer import Change, Keep, Renamer, Verdict
from clusterls.rename.sources import Sources
from clusterls.rename.trees import ancestors, enclosing, fills, name_of, outermost, parent_of, parts, text_of
from clusterls.scan.syntax import Node

_KEYWORDS = """_ abstract assert boolean break byte case catch char class const continue default do double
else enum extends false final finally float for goto if implements import instanceof int interface long native
new null package permits private protected public record return sealed short static strictfp super switch
synchronized this throw throws transient true try var void volatile while yield"""
_GENERATED_NAMES = (
    "AutoValue_{}",
    "Dagger{}",
    "Immutable{}",
    "Q{}",
    "{}_",
    "{}_Factory",
    "{}Builder",
    "{}Impl",
)
_RUN_BY_MAVEN = re.compile(r"Test.*|.*(Tests?|TestCase|IT)|IT[A-Z].*")


class JavaRenamer(Renamer):
    endings = JavaResolver.endings
    unread_endings = (".kt", ".kts", ".scala", ".sc", ".groovy", ".clj", ".jsp", ".aj")
    reserved = frozenset(_KEYWORDS.split())
    extra_letters = "$"

    def __init__(self, sources: Sources, declaration: Declaration, new_name: str) -> None:
        super().__init__(sources, declaration, new_name)
        self._target = Type(self.home, parent_of(self.token))
        self._resolver = JavaResolver(sources, self._target)
        self._package = self._resolver.namespace_of(self._target)
        self._outer = self._resolver.owner(self.home, self._target.node)

    def judge(self, file: File, offset: int, word: str) -> Verdict:
        token = file.node_at(offset)
        if token.type not in ("identifier", "type_identifier"):
            return Keep.MENTION
        is_reference = text_of(token) == word and self._resolver.is_target(self._meaning(file, token))
        return self.new if is_reference else Keep.OTHER

    def check(self, changes: list[Change]) -> None:
        node = self._target.node
        for rival in self._resolver.declared_in(self.home, self.new):
            if (
                node in ancestors(rival.node)
                or rival.node in ancestors(node)
                or rival.node.parent == node.parent
            ):
                raise self.taken(self.home, rival.node)
        for rival in () if self._outer else self._resolver.top_level(Namespace(self._package), self.new):
            raise self.taken(rival.file, rival.node)
        for file, offset, *_ in changes:
            is_import = enclosing(file.node_at(offset), ["import_declaration"])
            rivals = [each.name for each in self._resolver.imports(file) if name_of(each.name) == self.new]
            rivals += [
                t.node for t in self._resolver.declared_in(file, self.new) if t.node.parent == file.root
            ]
            if rivals and (is_import or (file is self.home and not self._outer)):
                raise self.taken(file, rivals[0])
        self._check_tools()

    def moves(self) -> dict[str, str]:
        folder, name = posixpath.split(self.home.path)
        if self._outer or name != f"{self.old}.java":
            return {}
        return {self.home.path: posixpath.join(folder, f"{self.new}.java")}

    def is_visible_in(self, unread: File) -> bool:
        """Other JVM languages reach a class by sharing or naming its package, or by inheriting it."""
        if self._outer:
            return any(unread.offsets(name) for name in self._holder_names)
        if not self._package:
            return True
        own = ".".join(re.findall(r"(?m)^\s*package\s+(?!object\b)([\w.]+)", unread.text))
        last = re.escape(self._package.rpartition(".")[2])  # Scala's imports may be relative.
        wanted = rf"(?:\*|_\b|{re.escape(self.old)}\b)"
        named = re.search(rf"\b{last}(?:\.{wanted}|\.\{{[^}}]*(?<!\w){wanted}|\s+{wanted})", unread.text)
        return bool(named) or f"{own}.".startswith(f"{self._package}.")

    @cached_property
    def _holder_names(self) -> set[str]:
        """Of the outer type and of all that may inherit from it."""
        heirs = defaultdict(set)
        for found in chain.from_iterable(self.sources.declarations((".java", ".kt", ".scala")).values()):
            for base in found.bases:
                heirs[base.rpartition(".")[2]].add(found.name)
        names = [self.declaration.scope.rpartition(".")[2]]
        for name in names:
            names += heirs.pop(name, ())
        return set(names)

    def _check_tools(self) -> None:
        """Annotation processors and test runners go by the name."""
        is_annotated = any(text_of(each).startswith("@") for each in parts(self._target.node, "modifiers"))
        for name in [pattern.format(self.old) for pattern in _GENERATED_NAMES] if is_annotated else ():
            for file in () if name in self._resolver.index else self.sources.containing(name):
                for token in file.tokens(name) if file.path.endswith(self.endings) else ():
                    imports = [
                        each.name for each in self._resolver.imports(file) if name_of(each.name) == name
                    ]
                    if all(text_of(each).startswith(f"{self._package}.") for each in imports):
                        raise file.refusal(token, f"`{name}` seems to be generated from the class's name")
        is_maven = any(
            posixpath.join(up, "pom.xml") in self.sources.paths for up in folders_above(self.home.path)
        )
        is_test = (
            not self._outer and not self.declaration.abstract and re.search(r"@\w*Test\b", self.home.text)
        )
        if (
            is_maven
            and is_test
            and _RUN_BY_MAVEN.fullmatch(self.old)
            and not _RUN_BY_MAVEN.fullmatch(self.new)
        ):
            raise self.home.refusal(
                self.token, f"Maven would not run the tests of a class called `{self.new}`"
            )

    def _meaning(self, file: File, token: Node) -> Meaning:
        parent = parent_of(token)
        if parent.type in self._resolver.declarations and fills(token, "name"):
            return Type(file, parent)
        if parent.type.endswith("constructor_declaration") and fills(token, "name"):
            return self._resolver.owner(file, parent)
        name = parent if parent.type in QUALIFIED and token != parts(parent)[0] else token
        if token.type == "identifier" and not _may_be_type(name):
            return None
        creation = parent_of(outermost(name, ["generic_type"]))
        if creation.type == "object_creation_expression" and creation.children[0].type != "new":
            return self._inner_class(file, token)
        meaning = self._resolver.resolve(file, name)
        if self._outer and parent_of(name).type == "import_declaration" and self._resolver.is_target(meaning):
            members = [parent_of(each).type for each in self.home.tokens(self.old) if fills(each, "name")]
            if "static" in text_of(parent_of(name)).split() and {
                "method_declaration",
                "variable_declarator",
            } & {*members}:
                raise file.refusal(token, f"this also imports a method or field called `{self.old}`")
        return meaning

    def _inner_class(self, file: File, token: Node) -> Meaning:
        """In `outer.new Inner()`, the class is a member of an expression's type."""
        if not self._outer or self.declaration.kind != "class":
            return None
        if sum(each.nested for each in self._resolver.index.get(self.old, ())) > 1:
            raise self.unsure(file, token)
        return self._target


def _may_be_type(name: Node) -> bool:
    """Whether the grammar allows a type where this identifier or dotted name stands."""
    parent = parent_of(name)
    if parent.type in ("field_access", "method_invocation"):
        return fills(name, "object")
    if parent.type in ("method_reference", "record_pattern"):
        return name == parts(parent)[0]
    if parent.type in ("annotation", "marker_annotation"):
        return fills(name, "name")
    holder = parent_of(outermost(name, ["scoped_identifier"])).type
    if parent.type == "scoped_identifier" and holder.endswith("annotation"):
        return True
    return holder in ("import_declaration", "uses_module_directive", "provides_module_directive", "ERROR")
