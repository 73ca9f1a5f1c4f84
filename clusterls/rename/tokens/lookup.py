"""What a dotted name leads to among the project's declarations, through scopes, bases and imports."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate, chain

from clusterls.model import Declaration
from clusterls.paths import folder_of
from clusterls.rename.file import File, remembered
from clusterls.rename.sources import Sources
from clusterls.rename.target import Opaque, Target
from clusterls.rename.tokens.imports import Import, go_imports, imports_of
from clusterls.rename.tokens.scopes import joined, outer_scopes, scopes_at
from clusterls.rename.trees import text_of
from clusterls.scan.source import module_name

Meaning = str | Opaque | None
"""A qualified name, which ends in `=` for a value. None is a bare name that nothing brings into scope."""

_STANDARD = {
    "std",
    "core",
    "alloc",
    "boost",
    "java",
    "javax",
    "kotlin",
    "scala",
    "Swift",
    "Foundation",
    "System",
}
_INHERITED = {"Entry": "Map", "State": "Thread"}
"""Nested types of Java's library, and how the names of the classes that pass them on end."""


class Lookup:
    """Knows all of the project's types, and whatever else is added under the target's name."""

    def __init__(self, target: Target) -> None:
        self._target, self._sources, self._family = target, target.sources, target.family
        self._types = _types(self._sources, self._family)
        self.others: set[str] = set()
        """Values, aliases and forward declarations."""
        self.local: set[str] = set()
        """Types that only a function sees."""
        self.private: set[str] = set()
        self.imports: Callable[[File], dict[str, list[Import]]] = imports_of
        if self._family == "go":
            self.imports = cache(lambda file: go_imports(file, self._sources))
        self._known: dict[tuple[object, ...], Meaning] = {}
        self._bases: dict[str, list[Meaning]] = {}
        self._searched: set[tuple[object, ...]] = set()

    def forget(self) -> None:
        """Call this once all is added."""
        self._known.clear()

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

    def meaning(
        self, file: File, offset: int, names: Sequence[str], *, may_be_value: bool = False
    ) -> Meaning:
        is_outer = not names[0] or (self._family == "java" and not self._may_be_member(file, names[0]))
        scopes = outer_scopes(file, offset) if is_outer else self.scopes(file, offset)
        return self._resolve(file, offset, scopes, names, may_be_value)

    def lineage(self, start: str) -> list[str]:
        """A type and its ancestors in the project, nearest first."""
        found = [start]
        for name in found:
            if name not in self._bases:
                self._bases[name] = []  # Resolving a base may ask for the bases.
                self._bases[name] = [
                    self._base(d, base) for d in self._types.get(name, ()) for base in d.bases
                ]
            found += [base for base in self._bases[name] if isinstance(base, str) and base not in found]
        return found

    def _base(self, heir: Declaration, base: str) -> Meaning:
        file = self._sources.file(heir.path)
        scopes = list(accumulate(["", *heir.scope.split(".")], joined))
        if self._family == "java":  # A package does not see its parent.
            packages = outer_scopes(file, len(file.source))
            scopes = packages + [scope for scope in scopes if len(scope) > len(packages[-1])]
        return self._resolve(file, len(file.source) - 1, scopes, re.split(r"\.|::", base), False)

    def _may_be_member(self, file: File, name: str) -> bool:
        """Spares most files a parse."""
        if (key := (file, name)) not in self._known:
            named = [each.qualified_name for each in self._target.index.get(name, ()) if each.nested]
            owners = {each.split(".")[-2] for each in chain(named, self.others) if f".{name}" in each}
            inside = owners and any(
                self._member(d.qualified_name, name, True) for d in self._sources.declared_in(file.path)
            )
            is_near = inside or name in _INHERITED or any(f"{owner}(" in file.text for owner in owners)
            self._known[key] = name if is_near or file.path.endswith((".scala", ".sc")) else None
        return bool(self._known[key])

    def _resolve(
        self, file: File, offset: int, scopes: list[str], names: Sequence[str], value: bool
    ) -> Meaning:
        first, rest = names[0], [name for name in names[1:] if name not in ("Companion", "this")]
        found = self._first(file, offset, scopes, first, value and not rest)
        if found is None and rest and self._family == "rust":
            return (
                Opaque.UNKNOWN if re.search(rf"\bmod\s+{re.escape(first)}\b", file.text) else Opaque.LIBRARY
            )
        for count, name in enumerate(rest, 1):
            if isinstance(found, str):
                found = self._member(found, name, value and count == len(rest))
        if found is None and rest:
            return Opaque.LIBRARY if not first or first in _STANDARD else Opaque.UNKNOWN
        return found

    def _first(self, file: File, offset: int, scopes: list[str], name: str, value: bool) -> Meaning:
        if name in ("", "global", "_root_"):
            return ""
        crate = _crates(self._sources).get(name) if self._family == "rust" else None
        if crate is not None and (
            name not in self.imports(file) and not self._member(scopes[-1], name, False, inside=True)
        ):
            return crate
        if self._family == "rust" and name in ("crate", "$crate", "self", "super"):
            return {"self": scopes[-1], "super": scopes[-1].rpartition(".")[0]}.get(
                name, self._crate_of(file.path)
            )
        named, opened = (
            [e for e in self.imports(file).get(n, ()) if offset in e.reach and e.offset != offset]
            for n in (name, "*")
        )
        for scope in reversed(scopes):
            for each in (each for each in named if self._level(file, each) == scope):
                if (found := self._imported(file, each, value)) is not None:
                    return Opaque.LIBRARY if each.is_aliased and name == self._target.old else found
            found = self._member(scope, name, value, inside=True)
            if self._family == "java" and not scope and len(scopes) > 1 and name[0].isupper():
                found = None  # No package sees the classes that have none.
            if found and not (value and self._family in ("java", "rust")):
                return found
            offers = [
                self._imported(file, each, False) for each in opened if self._level(file, each) == scope
            ]
            offers += [] if scope else self._opened_everywhere(file)
            offered = {self._member(each, name, value) for each in offers if isinstance(each, str)} - {None}
            if found := next((each for each in offered if str(each).endswith("=")), found):
                return found
            own = {each for each in offered if isinstance(each, str)}
            if len(own) > 1 and not own.isdisjoint(self._target.names) and not own <= self._target.names:
                raise file.refusal(offset, f"more than one import brings in `{name}`")
            if offered:
                return min(own or offered, key=str)
        return crate

    def _level(self, file: File, found: Import) -> str:
        """The scope in which an import stands."""
        if (key := (file, found.offset)) not in self._known:
            is_outer = found.offset < 0 or found.path[:1] == ("",) or self._family == "ruby"
            self._known[key] = (outer_scopes if is_outer else self.scopes)(file, found.offset)[-1]
        return str(self._known[key])

    def _imported(self, file: File, found: Import, value: bool) -> Meaning:
        if (key := (file, found, value)) not in self._known:
            self._known[key] = None  # Imports may be relative to each other, but not to themselves.
            meaning = self.meaning(file, found.offset, found.path, may_be_value=value) if found.path else None
            self._known[key] = Opaque.LIBRARY if meaning is None else meaning
            if self._searched and not isinstance(meaning, str):  # It may be found once the search is over.
                return self._known.pop(key)
        return self._known[key]

    def _member(self, scope: str, name: str, value: bool, *, inside: bool = False) -> Meaning:
        if self._family == "rust" and name == "super":
            return scope.rpartition(".")[0]
        for owner in self.lineage(scope) if self._family not in ("go", "php", "rust") else [scope]:
            found = joined(owner, name)
            for each in [f"{found}="] * value + [found]:
                is_declared = each in self.others or (each in self._types and each not in self.local)
                if is_declared and (owner == scope or each not in self.private):
                    return each
            if self._family == "cpp" and f".{owner}".endswith(f".{name}") and self._types.get(owner):
                return owner  # A class's name is also its member.
            bases = (base for each in self._types.get(owner, ()) for base in each.bases)
            if name in _INHERITED and any(
                b.endswith(_INHERITED[name]) and b not in self._target.index for b in bases
            ):
                return Opaque.LIBRARY
        return self._passed_on(scope, name, value) if self._family == "rust" and not inside else None

    def _passed_on(self, module: str, name: str, value: bool) -> Meaning:
        """A Rust module also holds what it imports."""
        if (key := (module, name, value)) in self._searched or key in self._known:
            return self._known.get(key)
        is_first = not self._searched
        self._searched.add(key)
        files, meaning = _rust_modules(self._sources), None
        home = next((each for each in [*accumulate(module.split("."), joined)][::-1] if each in files), "")
        for file in map(self._sources.file, files.get(home, ())):
            found = [*self.imports(file).get(name, ()), *self.imports(file).get("*", ())]
            reach = max(
                (each.reach for each in found if self._level(file, each) == module), key=len, default=None
            )
            meaning = meaning or (self._first(file, reach.start, [module], name, value) if reach else None)
        if meaning or is_first:  # In a cycle of imports, "none" may be only part of the answer.
            self._known[key] = meaning
        self._searched = set() if is_first else self._searched
        return meaning

    def _opened_everywhere(self, file: File) -> list[Meaning]:
        """C#'s global usings, and the namespaces that C++ headers open."""
        if self._family not in ("csharp", "cpp"):
            return []
        opened = _global_usings(self._sources, self._family)
        return [
            name for folder, names in opened.items() if f"/{file.path}".startswith(folder) for name in names
        ]

    def _crate_of(self, path: str) -> str:
        top = folder_of(self._sources.nearest(path, "Cargo.toml"))
        is_apart = re.match(r"/?(?:tests|examples|benches|src/bin)/[^/]+(?=/|\.rs)", path.removeprefix(top))
        return module_name(f"{top}{is_apart[0]}.rs" if is_apart else posixpath.join(top, "src/lib.rs"))


@remembered
def _types(sources: Sources, family: str) -> dict[str, list[Declaration]]:
    """By qualified name. A namespace is there too, with no declaration."""
    types: dict[str, list[Declaration]] = {}
    for found in chain.from_iterable(sources.declarations(family).values()):
        types.setdefault(found.qualified_name, []).append(found)
    modules = map(
        module_name, sources.ending(".rs" if family == "rust" else ".go") if family in ("rust", "go") else ()
    )
    inline = (
        joined(module_name(file.path), name)
        for file in (sources.resembling("mod ", family) if family == "rust" else ())
        for name in re.findall(r"(?m)^(?:pub\S* )?mod (\w+) *\{", file.text)
    )
    for name in {*modules, *inline, *(name.rpartition(".")[0] for name in types)}:
        for prefix in accumulate(name.split("."), joined):
            types.setdefault(prefix, [])
    return types


@remembered
def _rust_modules(sources: Sources) -> dict[str, list[str]]:
    files = defaultdict(list)
    for path in sources.ending(".rs"):
        files[module_name(path)].append(path)
    return dict(files)


@remembered
def _crates(sources: Sources) -> dict[str, str]:
    """The module of each of the project's Rust crates, by the names that other crates use."""
    crates = {}
    for path in sources.ending("Cargo.toml"):
        text = sources.file(path).text
        own = [(name, ".") for name in re.findall(r'\[(?:package|lib)\][^[]*?\bname\s*=\s*"([\w-]+)"', text)]
        for name, folder in own + re.findall(r'(?m)^([\w-]+)\s*=.*\bpath\s*=\s*"([^"]+)"', text):
            root = posixpath.normpath(posixpath.join(folder_of(path), folder, "src/lib.rs"))
            crates[name.replace("-", "_")] = module_name(root)
    return crates


@remembered
def _global_usings(sources: Sources, family: str) -> dict[str, set[str]]:
    """By the folder in which they hold, as `/a/b/`. A file outside any project may be linked into each."""
    opened = defaultdict(set)
    projects = sorted(
        (f"/{folder_of(path)}/".replace("//", "/") for path in sources.ending(".csproj")), key=len
    )
    headers = (
        file for file in sources.resembling("using namespace", "cpp") if re.search(r"\.h\w*$", file.path)
    )
    for file in headers if family == "cpp" else chain(*map(sources.resembling, ("global using", "<using "))):
        folder = next((each for each in projects[::-1] if f"/{file.path}".startswith(each)), "/")
        for name in re.findall(
            r"""(?:global using (?:static )?|(?m:^)using namespace |<Using\s+Include=["'])([\w.:]+)""",
            file.text,
        ):
            opened[folder].add(name.replace("::", ".").removeprefix("global."))
    return opened
