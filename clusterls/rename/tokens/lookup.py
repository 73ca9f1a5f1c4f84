"""What a dotted name leads to among the project's declarations, through scopes, bases and imports."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, chain

from clusterls.model import Declaration
from clusterls.paths import folder_of
from clusterls.rename.file import File, remembered
from clusterls.rename.sources import Sources
from clusterls.rename.target import Opaque, Target
from clusterls.rename.tokens.imports import Import, imports_of
from clusterls.rename.tokens.scopes import joined, outer_scopes, scopes_at
from clusterls.rename.trees import text_of

Meaning = str | Opaque | None
"""A qualified name, which ends in `=` for a value. None is a bare name that nothing brings into scope."""

_STANDARD = ("", "std", "boost", "java", "javax", "kotlin", "scala", "Swift", "Foundation", "System")
_INHERITED = {"Entry": "Map", "State": "Thread"}
"""Nested types of Java's library, and how the names of the classes that pass them on end."""
_OPENS_EVERYWHERE = re.compile(
    r"""(?m)(?:global using (?:static )?|^using namespace |<Using\s+Include=.)([\w.:]+)"""
)


class Lookup:
    """Knows all of the project's types, and whatever else is added under the target's name."""

    def __init__(self, target: Target) -> None:
        self.target, self.sources, self._family = target, target.sources, target.family
        self.others: set[str] = set()
        """Values, aliases and forward declarations."""
        self.hidden: set[str] = set()
        """Types that no qualified name leads to, such as those inside a function."""
        self.private: set[str] = set()
        self.known: dict[tuple[object, ...], Meaning] = {}
        self.searching: set[tuple[object, ...]] = set()
        self._types = self.sources.qualified(self._family)
        self._bases: dict[str, list[Meaning]] = {}

    def forget(self) -> None:
        """Call this once all is added."""
        self.known.clear()

    def imports(self, file: File) -> dict[str, list[Import]]:
        return imports_of(file)

    @remembered
    def import_paths(self, file: File) -> dict[int, tuple[str, ...]]:
        """By the offset of each one's last name."""
        return {each.offset: each.path for each in chain.from_iterable(self.imports(file).values())}

    def scopes(self, file: File, offset: int) -> list[str]:
        """Outermost first."""
        scopes: list[str] = []
        for scope in scopes_at(file, offset):
            if isinstance(scope, str):
                scopes.append(scope)
                continue
            names = re.findall(r"\w+", re.sub(r"(?s)<.*>|(?<=\boperator)\b.*", "", text_of(scope)))
            for size in range(1, len(names) + (file.family != "cpp")):
                found = self._resolve(file, offset, scopes, names[:size], False)
                scopes += [found] if isinstance(found, str) else []
        return scopes

    def meaning(self, file: File, offset: int, names: Sequence[str], *, as_value: bool = False) -> Meaning:
        is_outer = not names[0] or (self._family == "java" and not self._may_be_member(file, names[0]))
        scopes = outer_scopes(file, offset) if is_outer else self.scopes(file, offset)
        return self._resolve(file, offset, scopes, names, as_value)

    def lineage(self, start: str) -> list[str]:
        """A type and its ancestors in the project, nearest first."""
        found = [start]
        for name in found if self._family not in ("go", "php", "rust") else ():  # These inherit no types.
            if name not in self._bases:
                self._bases[name] = []  # Resolving a base may ask for the bases.
                heirs = self._types.get(name, ())
                self._bases[name] = [
                    self._base(each, base) for each in heirs for base in self._base_names(each)
                ]
            found += [base for base in self._bases[name] if isinstance(base, str) and base not in found]
        return found

    def first(self, file: File, offset: int, scopes: list[str], name: str, value: bool) -> Meaning:
        """The first name of a dotted one. Each scope offers its named imports, its members, its wildcards."""
        if name in ("", "global", "_root_"):
            return ""
        for scope in reversed(scopes):
            for each in self._imports_in(file, offset, scope, name):
                if (found := self._imported(file, each, value)) is not None:
                    return Opaque.LIBRARY if each.is_aliased and name == self.target.old else found
            found = self.own(scope, name, value)
            if self._family == "java" and not scope and len(scopes) > 1 and name[0].isupper():
                found = None  # No package sees the classes that have none.
            if found and not (value and self._family == "java"):  # There a variable hides any type.
                return found
            opened = [
                self._imported(file, each, False) for each in self._imports_in(file, offset, scope, "*")
            ]
            if not scope and self._family in ("csharp", "cpp"):
                everywhere = _opened_everywhere(self.sources, self._family).items()
                opened += [each for top, names in everywhere if file.path.startswith(top) for each in names]
            offered = {self.member(each, name, value) for each in opened if isinstance(each, str)} - {None}
            if found := next((each for each in offered if str(each).endswith("=")), found):
                return found
            own = {each for each in offered if isinstance(each, str)}
            if own & self.target.names and own - self.target.names:
                raise file.refusal(offset, f"more than one import brings in `{name}`")
            if offered:
                return min(own or offered, key=str)
        return None

    def member(self, scope: str, name: str, value: bool) -> Meaning:
        """What `scope.name` means."""
        return self.own(scope, name, value)

    def own(self, scope: str, name: str, value: bool) -> Meaning:
        """What a scope declares or inherits."""
        for owner in self.lineage(scope):
            for each in [f"{joined(owner, name)}="] * value + [joined(owner, name)]:
                is_declared = each in self.others or (each in self._types and each not in self.hidden)
                if is_declared and (owner == scope or each not in self.private):
                    return each
            if self._family == "cpp" and f".{owner}".endswith(f".{name}") and self._types.get(owner):
                return owner  # A class's name is also its member.
            bases = (base for each in self._types.get(owner, ()) for base in each.bases if name in _INHERITED)
            if any(base.endswith(_INHERITED[name]) and base not in self.target.index for base in bases):
                return Opaque.LIBRARY
        return None

    @remembered
    def level(self, file: File, found: Import) -> str:
        """The scope in which an import stands."""
        is_outer = found.path[:1] == ("",) or self._family == "ruby"
        outer = outer_scopes(file, found.offset) if is_outer else scopes_at(file, found.offset)
        return [scope for scope in outer if isinstance(scope, str)][-1]

    def _resolve(self, file: File, at: int, scopes: list[str], names: Sequence[str], value: bool) -> Meaning:
        rest = [name for name in names[1:] if name not in ("Companion", "this")]
        found = self.first(file, at, scopes, names[0], value and not rest)
        for count, name in enumerate(rest, 1):
            found = (
                self.member(found, name, value and count == len(rest)) if isinstance(found, str) else found
            )
        if found is None and rest:
            return Opaque.LIBRARY if names[0] in _STANDARD else Opaque.UNKNOWN
        return found

    def _imports_in(self, file: File, offset: int, scope: str, name: str) -> list[Import]:
        near = (e for e in self.imports(file).get(name, ()) if offset in e.reach and e.offset != offset)
        return [each for each in near if self.level(file, each) == scope]

    def _imported(self, file: File, found: Import, value: bool) -> Meaning:
        if (key := (file, found, value)) not in self.known:
            self.known[key] = None  # Imports may be relative to each other, but not to themselves.
            meaning = self.meaning(file, found.offset, found.path, as_value=value) if found.path else None
            self.known[key] = Opaque.LIBRARY if meaning is None else meaning
            if self.searching and not isinstance(meaning, str):  # It may be found once the search is over.
                return self.known.pop(key)
        return self.known[key]

    def _base_names(self, heir: Declaration) -> list[str]:
        """Scala's companion object shares its class's name, but has bases of its own."""
        text = self.sources.file(heir.path).text if heir.language == "scala" else ""
        header = "".join(re.findall(rf"\bobject {re.escape(heir.name)}(\s+extends[^{{\n]*)", text))
        return [*heir.bases, *re.findall(r"\b(?:extends|with)\s+([\w.]+)", header)]

    def _base(self, heir: Declaration, base: str) -> Meaning:
        file = self.sources.file(heir.path)
        scopes = list(accumulate(["", *heir.scope.split(".")], joined))
        if self._family == "java":  # A package does not see its parent.
            packages = outer_scopes(file, len(file.source))
            scopes = packages + [scope for scope in scopes if len(scope) > len(packages[-1])]
        return self._resolve(file, len(file.source) - 1, scopes, re.split(r"\.|::", base), False)

    def _may_be_member(self, file: File, name: str) -> bool:
        """If not, the types around a place do not matter, and the file need not be parsed."""
        if (key := (file, name)) not in self.known:
            named = [each.qualified_name for each in self.target.index.get(name, ()) if each.nested]
            owners = {each.split(".")[-2] for each in chain(named, self.others) if f".{name}" in each}
            types = self.sources.declared_in(file.path) if owners else ()
            is_near = any(self.own(each.qualified_name, name, True) for each in types) or name in _INHERITED
            is_near |= not file.path.endswith(".java") or any(
                re.search(rf"new\s[\w.]*\b{each}\b", file.text) for each in owners
            )
            self.known[key] = name if is_near else None
        return bool(self.known[key])


@remembered
def _opened_everywhere(sources: Sources, family: str) -> dict[str, set[str]]:
    """C#'s global usings, and the namespaces that C++ headers open, by the folder in which they hold."""
    opened = defaultdict(set)
    projects = sorted((f"{folder_of(path)}/".lstrip("/") for path in sources.ending(".csproj")), key=len)
    keys = ["using namespace"] if family == "cpp" else ["global using", "<using "]
    for file in chain(*map(sources.resembling, keys)):
        # A C# file outside any project may be linked into each.
        folder = next((each for each in projects[::-1] if file.path.startswith(each)), "")
        for name in _OPENS_EVERYWHERE.findall(file.text) if family != "cpp" or ".h" in file.path else ():
            opened[folder].add(name.replace("::", ".").removeprefix("global."))
    return opened
