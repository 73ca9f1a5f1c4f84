"""Renaming a TypeScript or JavaScript class: every name that is spelled like it and leads to it."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain

from clusterls.model import Declaration
from clusterls.rename.file import File
from clusterls.rename.filenames import is_prose, stem_by_habit, stem_of
from clusterls.rename.renamer import Change, Keep, Opaque, Renamer, Verdict
from clusterls.rename.script.modules import ENDINGS, Module, module_of
from clusterls.rename.script.resolver import MEMBERS, Meaning, Resolver, Symbol, string_value
from clusterls.rename.script.scopes import NAMESPACES, Space, binding_at, space_of
from clusterls.rename.sources import Sources
from clusterls.rename.trees import ancestors, enclosing, field, fills, outermost, parent_of, parts, text_of
from clusterls.scan.syntax import Node

_RESERVED = """any arguments await bigint boolean break case catch class const continue debugger default
delete do else enum eval export exports extends false finally for function if implements import in instanceof
interface let module never new null number object package private protected public require return static
string super switch symbol this throw true try typeof undefined unknown var void while with yield"""
_ROUTED_FOLDERS = {"pages", "routes"}
_BEFORE_SPECIFIER = re.compile(rb"(?:from|import|module|(?:import|require|[mM]ock|Actual)\s*\()\s*$")


class ScriptRenamer(Renamer):
    endings = ENDINGS
    unread_endings = (".vue", ".svelte", ".astro", ".coffee", ".gts", ".gjs")
    reserved = frozenset(_RESERVED.split())
    extra_letters = "$"

    def __init__(self, sources: Sources, declaration: Declaration, new_name: str) -> None:
        super().__init__(sources, declaration, new_name)
        binding = binding_at(self.token)
        if not binding:
            raise self.unsure(self.home, self.token)
        self._resolver = Resolver(sources, self.home, binding)
        self._target = self._resolver.target
        self._merged = self._resolver.bindings(self.home, self.old)[binding.scope]
        self._is_value = any(each.space & Space.VALUE for each in self._merged)
        self._is_global = not isinstance(self._target.home, Module)

    def judge(self, file: File, offset: int, word: str) -> Verdict:
        token = file.node_at(offset)
        parent = parent_of(token)
        if token.type == "string_fragment" and text_of(token) == word:
            return self._judge_string(file, parent)
        if "identifier" not in token.type:
            return Keep.MENTION
        if text_of(token) != word or token.type == "statement_identifier":
            return Keep.OTHER
        if parent.type in ("import_specifier", "export_specifier"):
            return self._judge_specifier(file, token, parent)
        if parent.type in MEMBERS and token != parts(parent)[0]:
            return self._judge_member(file, token, self._resolver.evaluate(file, parent))
        if token.type == "property_identifier" or parent.type == "namespace_export":
            return self._judge_key(file, token)
        meaning = self._resolver.lookup(file, token, word, space_of(token))
        follows = meaning == self._target and (self._is_value or self._is_type_here(token))
        if token.type == "shorthand_property_identifier_pattern":
            return self._paired(
                self._is_target(file, token, self._resolver.received(file, token)), follows, ": "
            )
        if follows and token.type == "shorthand_property_identifier":
            return self._paired(parent in self._resolver.assigned_exports(file), True, ": ")
        if follows:
            return self.new
        is_namesake = (
            isinstance(meaning, Symbol)
            and meaning.path == self._target.path
            and not isinstance(meaning.home, Module)
        )
        return Keep.MENTION if (self._is_global and is_namesake) or "shorthand" in token.type else Keep.OTHER

    def check(self, changes: list[Change]) -> None:
        self._check_ownership()
        for file, offset, _, new in changes:
            token = file.node_at(offset)
            parent = parent_of(token)
            if parent.type.startswith("jsx_") and self.new[0].islower():
                raise file.refusal(token, f"JSX would read `{self.new}` as an HTML tag")
            if (binding := binding_at(token)) and new == self.new:
                for rival in self._resolver.bindings(file, self.new).get(binding.scope, ()):
                    raise self.taken(file, rival.token)
        for module in self._modules_that_could_clash(changes):
            exports_old = self._resolver.exported(module, self.old) == self._target
            if exports_old and isinstance(self._resolver.exported(module, self.new), Symbol | Module):
                path = self._resolver.modules.files[module][0]
                raise self.sources.file(path).refusal(0, f"this module already exports `{self.new}`")

    def moves(self) -> dict[str, str]:
        """A file stays if anything but code or prose spells its path, or if its name may be a URL."""
        stem, folder = stem_of(self.home.path), posixpath.dirname(self.home.path)
        if len(self._target.path) > 1 and self._merged[0].declaration.type != "class":
            return {}
        declarations = chain.from_iterable(self.sources.declarations(ENDINGS).values())
        new_stem = self.new if stem == self.old else stem_by_habit(declarations, stem, self.old, self.new)
        if (
            not new_stem
            or new_stem == stem
            or "index" in (stem, new_stem)
            or _ROUTED_FOLDERS & {*folder.split("/")}
        ):
            return {}
        paths = self._resolver.modules.files[module_of(self.home.path)]
        for file in self.sources.containing(stem):
            if not file.path.endswith(ENDINGS) and not is_prose(file):
                spelled = [f"/{stem}{end}" for end in "\"'`"] + [
                    f"{stem}{ending}" for ending in (*ENDINGS, ".d.ts")
                ]
                if any(spelling in file.text for spelling in spelled):
                    return {}
        new_module = Module(posixpath.join(folder, new_stem))
        if {new_module, Module(f"{new_module.stem}/index")} & self._resolver.modules.files.keys():
            raise self.home.refusal(self.token, f"the file would move to {new_module.stem}, which is taken")
        return {path: new_module.stem + path.removeprefix(module_of(path).stem) for path in paths}

    def follow(self, moves: dict[str, str]) -> Iterable[Change]:
        if not moves:
            return
        stem, new_stem = stem_of(self.home.path), stem_of(moves[self.home.path])
        for file, offset, specifier in self._paths_ending_in(stem):
            if self._resolver.modules.find(specifier, file.path) == module_of(self.home.path):
                yield file, offset, stem, new_stem

    def _paths_ending_in(self, stem: str) -> Iterator[tuple[File, int, str]]:
        """In strings, and in the `import("./x")` of JSDoc and the like in comments."""
        pattern = re.compile(
            rb"""["'`]((?:[^"'`\s]*/)?(%b)(?:\.[cm]?[jt]sx?)?)(?:\?\w*)?(?=["'`])"""
            % re.escape(stem.encode())
        )
        for file in self.sources.containing(stem):
            for match in pattern.finditer(file.source) if file.path.endswith(ENDINGS) else ():
                before = file.source[max(match.start() - 40, 0) : match.start()]
                if match[1].startswith(b".") or _BEFORE_SPECIFIER.search(before):
                    yield file, match.start(2), match[1].decode()

    def _modules_that_could_clash(self, changes: list[Change]) -> list[Module]:
        """Those that spell either name, and the barrels, which need spell neither."""
        rivals = [file for file in self.sources.containing(self.new) if file.path.endswith(ENDINGS)]
        files = (
            [*rivals, *(file for file, *_ in changes), *self.sources.containing("export *")] if rivals else []
        )
        return [module_of(path) for path in sorted({file.path for file in files}) if path.endswith(ENDINGS)]

    def _check_ownership(self) -> None:
        """An ambient declaration describes code that lives elsewhere under the old name."""
        declaration = parent_of(self.token)
        files = self._resolver.modules.files[module_of(self.home.path)]
        is_described = self.home.path.endswith((".d.ts", ".d.mts", ".d.cts")) and len(files) == 1
        ambient = enclosing(declaration, ["ambient_declaration"])
        extends_other = any(
            above.type == "ambient_declaration" and parts(above, "statement_block", "module")
            for above in ancestors(declaration)
        )
        is_defined_elsewhere = self._is_value and (is_described or (ambient and len(files) == 1))
        if extends_other or is_defined_elsewhere or (self._is_global and not self._is_value):
            raise self.home.refusal(
                self.token, "this declaration may describe or extend something defined elsewhere"
            )
        for file in self.sources.containing(self.old) if self._is_global else ():
            if file.path.endswith(ENDINGS) and module_of(file.path) != module_of(self.home.path):
                for binding in chain.from_iterable(self._resolver.bindings(file, self.old).values()):
                    same = self._resolver.lookup(file, binding.token, self.old, Space.ANY) == self._target
                    if same and binding.declaration.type not in (*NAMESPACES, "interface_declaration"):
                        raise file.refusal(binding.token, f"this script also declares a global `{self.old}`")

    def _judge_specifier(self, file: File, token: Node, specifier: Node) -> Verdict:
        meaning = self._resolver.specified(file, specifier)
        if fills(token, "name"):
            if meaning is Opaque.UNKNOWN and self._is_reachable:
                raise self.unsure(file, token)
            statement = enclosing(token, ("import_statement", "export_statement")) or token
            is_relative = string_value(field(statement, "source")).startswith(".")
            if is_relative and self._resolver.source_of(file, statement) is Opaque.FOREIGN:
                return Keep.MENTION  # The file is missing, perhaps until a build writes it.
            if field(specifier, "alias"):
                return self.new if meaning == self._target else Keep.OTHER
        if specifier.type == "import_specifier":
            follows = self._resolver.lookup(file, token, self.old, Space.ANY) == self._target
        else:
            follows = meaning == self._target and not enclosing(token, NAMESPACES)
        if fills(token, "alias"):
            return self.new if follows else Keep.OTHER
        return self._paired(meaning == self._target, follows, " as ")

    def _judge_member(self, file: File, token: Node, meaning: Meaning) -> Verdict:
        may_be_it = self._is_value or token.type == "type_identifier"
        if meaning == self._target or (may_be_it and self._is_target(file, token, meaning)):
            return self.new
        is_global = isinstance(meaning, Symbol) and not isinstance(meaning.home, Module)
        is_deep = isinstance(meaning, Symbol) and len(meaning.path) > 2  # A static field may hold a module.
        return Keep.MENTION if meaning is Opaque.UNKNOWN or is_global or is_deep else Keep.OTHER

    def _judge_key(self, file: File, token: Node) -> Verdict:
        parent = parent_of(token)
        if parent.type == "pair_pattern":
            return self._judge_member(
                file, token, self._resolver.received(file, field(parent, "value") or token)
            )
        if parent.type == "pair" and parent_of(parent) in self._resolver.assigned_exports(file):
            follows = self._resolver.exported(module_of(file.path), self.old) == self._target
            return self.new if follows else Keep.OTHER
        return Keep.OTHER if parent.type.startswith("enum_") else Keep.MENTION

    def _judge_string(self, file: File, string: Node) -> Verdict:
        """`module["Name"]`, as a value or as a type."""
        holder = parent_of(outermost(string, ["literal_type"]))
        if holder.type in ("subscript_expression", "lookup_type") and string.start_byte > holder.start_byte:
            owner = self._resolver.evaluate(file, parts(holder)[0])
            if self._resolver.member(owner, string_value(string)) == self._target:
                return self.new
        return Keep.MENTION

    def _is_target(self, file: File, place: Node, meaning: Meaning) -> bool:
        """A property of an unknown object is in doubt, unless other properties have that name."""
        if meaning is Opaque.UNKNOWN and self._is_reachable and not self._is_also_a_property:
            raise self.unsure(file, place)
        return meaning == self._target

    def _is_type_here(self, token: Node) -> bool:
        return space_of(token) is not Space.VALUE or binding_at(token) is not None

    def _paired(self, first_follows: bool, second_follows: bool, joint: str) -> Verdict:
        """One name that stands for two, as in `{ Name }`."""
        if first_follows == second_follows:
            return self.new if first_follows else Keep.OTHER
        return f"{self.new}{joint}{self.old}" if first_follows else f"{self.old}{joint}{self.new}"

    @cached_property
    def _is_reachable(self) -> bool:
        """Whether another file could get at the class by its name."""
        module = module_of(self.home.path)
        tops = [self._target, Symbol(self._target.home, self._target.path[:1])]
        return self._is_global or any(
            self._resolver.exported(module, name) in tops
            for name in (self.old, self._target.path[0], "default")
        )

    @cached_property
    def _is_also_a_property(self) -> bool:
        for file in self.sources.containing(self.old):
            for token in file.tokens(self.old) if file.path.endswith(ENDINGS) else ():
                parent = parent_of(token)
                if token.type == "shorthand_property_identifier" or (
                    token.type == "property_identifier" and parent.type not in (*MEMBERS, "pair_pattern")
                ):
                    exports = self._resolver.assigned_exports(file)
                    if parent not in exports and parent_of(parent) not in exports:
                        return True
                if fills(token, "property") and fills(parent, "left") and "exports" not in text_of(parent):
                    return True
        return False
