"""Which files a module specifier means: relative paths, tsconfig's `paths`, and the repository's packages."""

import json
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from msgspec import Struct

from clusterls.paths import folders_above
from clusterls.rename.file import remembered
from clusterls.rename.sources import Sources, nearness
from clusterls.rename.target import Opaque

ENDINGS = (".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs")
_ENDING = re.compile(r"(?:\.d)?\.[cm]?[jt]sx?$")
_CONFIG = re.compile(r"[jt]sconfig.*\.json")
_NOT_JSON = re.compile(
    r'("(?:\\.|[^"\\])*")|//[^\n]*|/\*.*?\*/|,(?=(?:\s|//[^\n]*\n|/\*(?:[^*]|\*(?!/))*\*/)*[]}])', re.DOTALL
)
_PACKAGE = re.compile(r"((?:@[\w.-]+/)?\w[\w.:-]*)(?:/(.*))?")
_NODE_MODULES = re.compile(
    r"\w+:.*|assert|buffer|cluster|console|crypto|dns|events|fs|https?|module|net|os|path|process|readline"
    r"|stream|tls|url|util|vm|worker_threads|zlib"
)
_BUILD_FOLDERS = re.compile(r"^(?:\./)?(?:(?:lib|dist|out|build|esm?|cjs|types)/)+")


class Module(Struct, frozen=True):
    stem: str
    """The path without its ending, which a script shares with its declaration file."""


def module_of(path: str) -> Module:
    return Module(_ENDING.sub("", path))


class Modules:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self.files: dict[Module, list[str]] = defaultdict(list)
        for path in sources.ending(*ENDINGS):
            self.files[module_of(path)].append(path)
        self._configs: dict[str, list[str]] = defaultdict(list)
        for path in sources.ending(".json"):
            if _CONFIG.fullmatch(posixpath.basename(path)):
                self._configs[posixpath.dirname(path)].insert(len(path) if path.count(".") > 1 else 0, path)
        self._found: dict[tuple[str, str], Module | Opaque] = {}

    def find(self, specifier: str, importer: str) -> Module | Opaque:
        key = specifier, posixpath.dirname(importer)
        if key not in self._found:
            tried = map(self._at, self._candidates(specifier.partition("?")[0], importer))
            self._found[key] = next(filter(None, tried), None) or self._unresolved(specifier)
        return self._found[key]

    def package_of(self, path: str) -> str:
        return self._sources.nearest(path, "package.json")

    def entries_of(self, manifest: str) -> set[Module]:
        """The modules that stand for the whole package: its code, and perhaps its typings."""
        paths = self._entries(manifest, None) if manifest else ()
        return {module for module in map(self._at, paths) if module}

    def _candidates(self, specifier: str, importer: str) -> Iterator[str]:
        if specifier.startswith("."):
            yield posixpath.join(posixpath.dirname(importer), specifier)
            return
        for folder in folders_above(importer):
            for config in self._configs.get(folder, ()):
                options = self._options(config, ())
                base = options.get("baseUrl", options.get("pathsBase", folder))
                yield from (posixpath.join(base, path) for path in _mapped(options.get("paths"), specifier))
                if "baseUrl" in options:
                    yield posixpath.join(base, specifier)
        if manifest := self.package_of(importer):
            yield from _built_or_source(manifest, _mapped(self._json(manifest).get("imports"), specifier))
        if (match := _PACKAGE.fullmatch(specifier)) and match[1] in self._packages:
            manifest = max(self._packages[match[1]], key=lambda path: nearness(path, importer))
            yield from self._entries(manifest, match[2])

    def _entries(self, manifest: str, subpath: str | None) -> Iterator[str]:
        package = self._json(manifest)
        exports = package.get("exports")
        if not (isinstance(exports, dict) and "".join(exports).startswith(".")):
            exports = {".": exports}
        paths = _mapped(exports, f"./{subpath}" if subpath else ".")
        mains = _strings([package.get(key) for key in ("source", "types", "typings", "module", "main")])
        return _built_or_source(manifest, [*paths, *([subpath] if subpath else [*mains, "index"])])

    def _at(self, path: str) -> Module | None:
        path = posixpath.normpath(path)
        manifest = posixpath.normpath(f"{path}/package.json")
        entries = self._entries(manifest, None) if manifest in self._sources.paths else ()
        modules = (module_of(posixpath.normpath(each)) for each in (path, *entries, f"{path}/index"))
        return next((module for module in modules if module in self.files), None)

    def _unresolved(self, specifier: str) -> Opaque:
        """Unless it is known for a library, a bundler or a build could make it mean a project file."""
        if specifier.startswith("."):
            return Opaque.FOREIGN
        match = _PACKAGE.fullmatch(specifier)
        if not match or match[1] in self._packages:
            return Opaque.LIBRARY if "://" in specifier else Opaque.UNKNOWN
        return (
            Opaque.LIBRARY
            if match[1] in self._dependencies or _NODE_MODULES.fullmatch(match[1])
            else Opaque.FOREIGN
        )

    def _options(self, config: str, extending: tuple[str, ...]) -> dict[str, Any]:
        folder, document = posixpath.dirname(config), self._json(config)
        options: dict[str, Any] = {}
        for parent in _strings(document.get("extends")) if config not in extending else ():
            if (match := _PACKAGE.fullmatch(parent)) and match[1] in self._packages:
                parent = f"/{posixpath.dirname(self._packages[match[1]][0])}/{match[2] or 'tsconfig'}"
            path = (
                posixpath.normpath(posixpath.join(folder, parent)).strip("/").removesuffix(".json") + ".json"
            )
            options |= self._options(path, (*extending, config))
        if isinstance(own := document.get("compilerOptions"), dict):
            if "paths" in own:
                options |= {"paths": own["paths"], "pathsBase": folder}
            if isinstance(own.get("baseUrl"), str):
                options["baseUrl"] = posixpath.join(folder, own["baseUrl"])
        return options

    @remembered
    def _json(self, path: str) -> dict[str, Any]:
        """Comments and trailing commas are allowed, as in tsconfig.json."""
        text = self._sources.file(path).text if path in self._sources.paths else ""
        try:
            document = json.loads(_NOT_JSON.sub(lambda match: match[1] or "", text))
        except ValueError:
            return {}
        return document if isinstance(document, dict) else {}

    @cached_property
    def _packages(self) -> dict[str, list[str]]:
        by_name = defaultdict(list)
        for manifest in self._sources.ending("package.json"):
            by_name[str(self._json(manifest).get("name"))].append(manifest)
        return dict(by_name)

    @cached_property
    def _dependencies(self) -> set[str]:
        return {
            name
            for manifests in self._packages.values()
            for manifest in manifests
            for key, names in self._json(manifest).items()
            if key.lower().endswith("dependencies") and isinstance(names, dict)
            for name, version in names.items()
            if not re.match("(?:file|link|workspace|portal):", str(version))
        }


def _built_or_source(manifest: str, paths: list[str]) -> Iterator[str]:
    """A package's entry points name built files; the source of each usually lies under `src`."""
    for path in paths:
        bare = _BUILD_FOLDERS.sub("", path)
        for candidate in (f"src/{bare}", path, bare):
            yield posixpath.join(posixpath.dirname(manifest), candidate)


def _mapped(table: object, specifier: str) -> list[str]:
    """The paths for `specifier` in a table of patterns, the most specific pattern first."""
    if not isinstance(table, dict):
        return []
    paths = []
    for pattern in sorted(table, key=lambda pattern: -f"{pattern}*".index("*")):
        if match := re.fullmatch(re.escape(pattern).replace(r"\*", "(.*)"), specifier):
            paths += [path.replace("*", "".join(match.groups())) for path in _strings(table[pattern])]
    return paths


def _strings(value: object) -> list[str]:
    if isinstance(value, dict | list):
        return [
            text for item in (value.values() if isinstance(value, dict) else value) for text in _strings(item)
        ]
    return [value] if isinstance(value, str) else []


@remembered
def modules_of(sources: Sources) -> Modules:
    return Modules(sources)
