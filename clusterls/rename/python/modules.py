"""Which files an import means, without knowing `sys.path`."""

import posixpath
import re
import sys
from collections import defaultdict

from msgspec import Struct

from clusterls.paths import folders_above
from clusterls.rename.file import remembered
from clusterls.rename.sources import Sources, nearness
from clusterls.rename.target import Opaque

_PROJECT_FILES = ("pyproject.toml", "setup.py", "setup.cfg")
_MANIFEST = re.compile(r"requirements|(?:^|/)(?:pyproject|setup)\.")


class Module(Struct, frozen=True):
    stems: tuple[str, ...]
    """Paths without an ending. A namespace package may have several."""
    certain: bool = True
    """False if it only might be on the import path."""


def stem_of(path: str) -> str:
    return f"/{path}".rpartition(".")[0].removesuffix("/__init__")[1:]


class Modules:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._files: dict[str, list[str]] = defaultdict(list)
        self._stems_named: dict[str, set[str]] = defaultdict(set)
        for path in sources.ending(".py", ".pyi"):
            self._files[stem_of(path)].append(path)
        for stem in {above for path in self._files for above in (path, *folders_above(path))}:
            self._stems_named[posixpath.basename(stem)].add(stem)

    def files(self, module: Module) -> list[str]:
        """Source before stub."""
        return [path for stem in module.stems for path in self._files.get(stem, ())]

    def child(self, module: Module, name: str) -> Module | None:
        stems = [posixpath.join(stem, name) for stem in module.stems]
        found = tuple(stem for stem in stems if stem in self._stems_named.get(name, ()))
        return Module(found, module.certain) if found else None

    def find(self, dotted: str, importer: str) -> Module | Opaque:
        names = dotted.lstrip(".").split(".") if dotted.strip(".") else []
        if level := len(dotted) - len(dotted.lstrip(".")):
            bases = list(folders_above(importer))[level - 1 : level]
            return self._descend(Module(tuple(bases)), names) or Opaque.UNKNOWN
        if not names:
            return Opaque.UNKNOWN
        ranked = defaultdict(list)
        for top in self._stems_named.get(names[0], ()):
            if self._descend(Module((top,)), names[1:]) and (
                rank := self._rank(top, importer, len(names) > 1)
            ):
                ranked[rank].append(top)
        if names[0] == self._sources.root.name and "" in self._files:
            ranked[True, True, 0].append("")
        if not ranked:
            return Opaque.LIBRARY if self._is_library(names[0]) else Opaque.FOREIGN
        best = max(ranked)
        found = self._descend(Module(tuple(sorted(ranked[best]))), names[1:])
        assert found
        rivals = [stem for stem in found.stems if any(p.endswith(".py") for p in self._files.get(stem, ()))]
        return Module(found.stems, best[0] and len(rivals) < 2)

    @remembered
    def _is_library(self, name: str) -> bool:
        """Whether the standard library has it, or the project requires a package with such a name."""
        spelled = "[_-]?".join(map(re.escape, name.replace("_", "")))
        required = (
            rf"(?im)^(?!name\b)(?:.*[\"'])?[\w.-]*{spelled}[\w.-]*(?:\[.*\])? *(?:[<>~!=]=|[<>]|= *\W+\d|$)"
        )
        manifests = filter(_MANIFEST.search, self._sources.ending(".txt", ".in", *_PROJECT_FILES))
        is_required = any(re.search(required, self._sources.file(path).text) for path in manifests)
        return name in sys.stdlib_module_names or is_required

    def _descend(self, module: Module, names: list[str]) -> Module | None:
        for name in names:
            if not (child := self.child(module, name)):
                return None
            module = child
        return module

    def _rank(self, top: str, importer: str, is_dotted: bool) -> tuple[bool, bool, int] | None:
        """Whether `top` is surely importable by its bare name, whether it has code, and how near it is."""
        root, name = posixpath.split(top)
        above = root in folders_above(importer)
        in_package = any(posixpath.join(root, f"__init__{e}") in self._sources.paths for e in (".py", ".pyi"))
        if name in sys.stdlib_module_names and (in_package or root != posixpath.dirname(importer)):
            return None
        may_be_on_path = (above or is_dotted) and top != stem_of(importer) and top in self._files
        if in_package and root and not may_be_on_path:
            return None
        usual = posixpath.basename(root) in ("", "src", "lib", "stubs", "typings") or any(
            posixpath.join(root, marker) in self._sources.paths for marker in _PROJECT_FILES
        )
        is_package = f"{top}/__init__.py" in self._sources.paths
        certain = not root or (not in_package and (above or usual or is_package))
        return (
            certain,
            top in self._files,
            nearness(top, importer) if above or not usual else nearness(root, importer),
        )


@remembered
def modules_of(sources: Sources) -> Modules:
    return Modules(sources)
