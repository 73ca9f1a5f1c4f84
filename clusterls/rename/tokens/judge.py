"""Each identifier that spells the name is a reference, unless its role, a local declaration, its
qualifier or an import shows that it comes from elsewhere."""

import posixpath
import re

from clusterls.model import Declaration
from clusterls.paths import folder_of
from clusterls.rename.families import BUILT_IN, grammar_of
from clusterls.rename.file import File
from clusterls.rename.sources import nearness
from clusterls.rename.target import Changes, Judge, Keep, Opaque, Target, Verdict
from clusterls.rename.tokens.homonyms import Homonyms
from clusterls.rename.tokens.lookup import Lookup, Meaning
from clusterls.rename.tokens.roles import Role, role_of

_LOADS_FILE = re.compile(rb"""\b(?:require|include|autoload|load)\w*\b.*["'](?:\.*/)*([\w/.-]*)$""")
_SPELLED_OUT = (".java", ".kt", ".kts", ".cs", ".go", ".php")
"""Here a file's own text says all that it sees. Elsewhere macros, headers and mixins add more."""


class TokenJudge(Judge):
    def __init__(self, target: Target, lookup: type[Lookup] = Lookup) -> None:
        super().__init__(target)
        self.lookup = lookup(target)
        self.homonyms = Homonyms(target, self.lookup)
        self.is_confined = any(each.is_target for each in self.homonyms.locals[target.home].values())

    def judge(self, file: File, offset: int, word: str) -> Verdict:
        role = self.homonyms.roles[file][offset]
        if (file.path, offset) in self.homonyms.declared:
            return self.new if self.homonyms.declared[file.path, offset] else Keep.OTHER
        if role is Role.TEXT:
            return Keep.MENTION
        if role is Role.LABEL and (file.before(offset, 1) in (b"$", b">") or not file.is_garbled(offset)):
            return Keep.OTHER
        names = self.written(file, offset, word)
        if len(names) == 1 and (local := self.homonyms.local_at(file, offset, role)):
            return self.new if local.is_target else Keep.OTHER
        return self.judge_use(file, offset, names, role)

    def judge_use(self, file: File, offset: int, names: list[str], role: Role) -> Verdict:
        """`names` is the name with its qualifier. No local declaration hides it."""
        meaning: Meaning = Opaque.UNKNOWN
        is_imported = offset in self.lookup.import_paths(file)
        if (
            names[0] or is_imported or file.family not in ("java", "csharp", "swift")
        ):  # Else it is `f().Name`.
            meaning = self.lookup.meaning(file, offset, names, as_value=role is not Role.TYPE)
        if isinstance(meaning, str):
            return self.new if self.is_target(file, offset, meaning) else Keep.OTHER
        if meaning is Opaque.LIBRARY:
            return Keep.OTHER
        if len(names) > 1:
            return self.untraced(file, offset, names, role)
        for each in self.lookup.imports(file).get(self.old, ()):  # A use goes the way of its import.
            if offset in each.reach and len(each.path) > 1 and not each.is_aliased:
                return self.untraced(file, each.offset, [*each.path], role)
        return self.unbound(file, offset)

    def unbound(self, file: File, offset: int) -> Verdict:
        """A bare name that nothing brings into scope."""
        target = self.target
        if file.family in ("go", "php"):
            return Keep.OTHER
        if file.before(offset, 5) == b".new " and target.declaration.nested:  # Java's `outer.new Inner()`.
            return target.assume(file, offset)
        if file is target.home and file.root.has_error:  # Its scopes are in doubt.
            return target.assume(file, offset)
        is_mixed_in = file.family == "ruby" and len(target.holders) > 1
        is_common = (target.is_one_word and not is_mixed_in) or BUILT_IN.fullmatch(self.old)
        return Keep.MENTION if is_common or file.path.endswith(_SPELLED_OUT) else target.assume(file, offset)

    def untraced(self, file: File, offset: int, names: list[str], role: Role) -> Verdict:
        """A qualifier that leads nowhere."""
        target, last, has_values = self.target, names[-2], bool(self.homonyms.values)
        is_spelled_out = file.path.endswith(_SPELLED_OUT)
        is_module = file.family == "swift" and names[0] in target.home.path.split("/")
        if is_module or (last and last in target.holders and not is_spelled_out):
            return target.assume(file, offset)
        is_path = (
            file.path.endswith(".scala") and not has_values and any(self.sources.containing(f"val {last}"))
        )
        if target.declaration.nested and (is_path or last in ("self", "Self", "class")):
            return target.assume(file, offset)
        is_shown = (is_spelled_out and not target.declaration.nested) or (
            has_values and role is not Role.TYPE
        )
        return Keep.OTHER if is_shown else Keep.MENTION

    def verify(self, changes: Changes) -> None:
        """A library's class of the new name would clash wherever a wildcard import brings it in."""
        if self.target.family not in ("java", "csharp") or self.new in self.target.index:
            return
        imports, offering = self.lookup.imports, set()
        for file in self.sources.containing(self.new, self.target.family):
            offering |= (named := {each.path[:-1] for each in imports(file).get(self.new, ())})
            roles = (role_of(file, at, self.new) for at in file.offsets(self.new))
            if not named and grammar_of(file.path) and Role.TYPE in roles:
                offering |= {each.path for each in imports(file).get("*", ())}
        paths = sorted({path for path, _ in changes} - {self.target.home.path}) if offering else []
        for file in (file for file in map(self.sources.file, paths) if self.old not in imports(file)):
            for each in (each for each in imports(file).get("*", ()) if each.path in offering):
                if not isinstance(self.lookup.meaning(file, each.offset, each.path), str):
                    raise file.refusal(each.offset, f"this import may bring in another `{self.new}`")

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

    def written(self, file: File, offset: int, word: str) -> list[str]:
        return list(self.lookup.import_paths(file).get(offset) or [*file.qualifier(offset), word])

    def is_target(self, file: File, offset: int, meaning: Meaning) -> bool:
        """Separately built parts of a repository may declare one qualified name; each means its own."""
        copies = [each for each in self.target.namesakes if each.qualified_name == meaning]
        if meaning not in self.target.names or not copies or meaning in self.lookup.hidden:
            return meaning in self.target.names
        own, other = (max(_closeness(each, file) for each in group) for group in (self.target.parts, copies))
        if own == other:
            raise file.refusal(offset, f"`{self.old}` could also mean the class in {copies[0].path}")
        return own > other


def _closeness(found: Declaration, file: File) -> tuple[bool, bool, int]:
    """No other file sees a class in a C++ source file."""
    is_shared = not found.path.endswith((".cpp", ".cc", ".cxx"))
    return found.path == file.path, is_shared, nearness(found.path, file.path)
