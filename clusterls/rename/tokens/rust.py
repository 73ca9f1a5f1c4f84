"""What Rust adds: crates, modules that pass on what they import, and variants named like structs."""

import posixpath
import re
from collections import defaultdict
from itertools import accumulate

from clusterls.paths import folder_of
from clusterls.rename.file import File, remembered
from clusterls.rename.sources import Sources
from clusterls.rename.target import Keep, Opaque, Target, Verdict
from clusterls.rename.tokens.judge import TokenJudge
from clusterls.rename.tokens.lookup import Lookup, Meaning
from clusterls.rename.tokens.roles import Role
from clusterls.rename.tokens.scopes import joined
from clusterls.scan.source import module_name


class RustLookup(Lookup):
    def first(self, file: File, offset: int, scopes: list[str], name: str, value: bool) -> Meaning:
        if name in ("self", "super"):
            return scopes[-1] if name == "self" else scopes[-1].rpartition(".")[0]
        if name in ("crate", "$crate"):
            top = folder_of(self.sources.nearest(file.path, "Cargo.toml"))
            own = re.match(
                r"/?(?:tests|examples|benches|src/bin)/[^/]+(?=/|\.rs)", file.path.removeprefix(top)
            )
            return module_name(f"{top}{own[0]}.rs" if own else posixpath.join(top, "src/lib.rs"))
        crate = _crates(self.sources).get(name)
        if crate is not None and name not in self.imports(file) and not self.own(scopes[-1], name, False):
            return crate
        for each in (
            self.imports(file).get("*", ()) if value else ()
        ):  # A function's `use Enum::*` comes first.
            if offset in each.reach and len(each.reach) < len(file.source):
                enum = self.meaning(file, each.offset, each.path)
                if f"{enum}.{name}=" in self.others:
                    return f"{enum}.{name}="
        found = super().first(file, offset, scopes, name, value)
        is_library = name[:1].islower() and name != self.target.old and f"mod {name}" not in file.text
        return found if found is not None else Opaque.LIBRARY if is_library and crate is None else crate

    def member(self, scope: str, name: str, value: bool) -> Meaning:
        if name == "super":
            return scope.rpartition(".")[0]
        if (found := self.own(scope, name, value)) or (key := (scope, name, value)) in self.searching:
            return found
        if key in self.known:
            return self.known[key]
        is_first = not self.searching
        self.searching.add(key)
        modules = _modules(self.sources)
        home = next((each for each in [*accumulate(scope.split("."), joined)][::-1] if each in modules), "")
        for file in map(self.sources.file, modules.get(home, ())):
            imports = [*self.imports(file).get(name, ()), *self.imports(file).get("*", ())]
            if reaches := [each.reach for each in imports if self.level(file, each) == scope]:
                found = found or Lookup.first(self, file, max(reaches, key=len).start, [scope], name, value)
        if found or is_first:  # In a cycle of imports, "none" may be only part of the answer.
            self.known[key] = found
        self.searching = set() if is_first else self.searching
        return found

    def own(self, scope: str, name: str, value: bool) -> Meaning:
        found = super().own(scope, name, value)
        return found or (joined(scope, name) if joined(scope, name) in _modules(self.sources) else None)


class RustJudge(TokenJudge):
    def __init__(self, target: Target) -> None:
        super().__init__(target, RustLookup)

    def judge_use(self, file: File, offset: int, names: list[str], role: Role) -> Verdict:
        """`Name(x)` is a variant or a function, unless the class is a tuple struct."""
        size = len(self.old.encode())
        is_tuple = re.match(rb"(<.*?>)?\(", self.target.home.after(self.target.offset + size))
        if role is Role.NAME and file.after(offset + size, 1) == b"(" and not is_tuple:
            return Keep.OTHER
        return super().judge_use(file, offset, names, role)

    def untraced(self, file: File, offset: int, names: list[str], role: Role) -> Verdict:
        """A macro may make any of the project's modules pass the name on. A type holds no other type."""
        return self.target.assume(file, offset) if names[-2].lstrip("$")[:1].islower() else Keep.OTHER


@remembered
def _modules(sources: Sources) -> dict[str, list[str]]:
    """The files that hold each module."""
    files = defaultdict(list)
    for path in sources.ending(".rs"):
        for name in ["", *re.findall(r"(?m)^(?:pub\S* )?mod (\w+) *\{", sources.file(path).text)]:
            files[joined(module_name(path), name)].append(path)
    return dict(files)


@remembered
def _crates(sources: Sources) -> dict[str, str]:
    """The module of each of the project's crates, by the names that other crates use."""
    crates = {}
    for path in sources.ending("Cargo.toml"):
        text = sources.file(path).text
        own = [(name, ".") for name in re.findall(r'\[(?:package|lib)\][^[]*?\bname\s*=\s*"([\w-]+)"', text)]
        for name, folder in own + re.findall(r'(?m)^([\w-]+)\s*=.*\bpath\s*=\s*"([^"]+)"', text):
            root = posixpath.normpath(posixpath.join(folder_of(path), folder, "src/lib.rs"))
            crates[name.replace("-", "_")] = module_name(root)
    return crates
