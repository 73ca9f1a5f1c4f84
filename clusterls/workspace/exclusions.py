"""What is left out by default: environments, vendored code and generated code."""

import re
from collections.abc import Callable, Sequence

from clusterls.paths import folder_of

TOOL_FOLDERS = {".git", ".hg", ".svn", ".jj", "__pycache__", ".mypy_cache", ".ruff_cache", ".pytest_cache"}
ENVIRONMENT = "virtual environment"
ENVIRONMENT_MARKS = frozenset({"pyvenv.cfg", "conda-meta"})
INSTALLED_FOLDERS = {
    **dict.fromkeys([".venv", ".tox", ".nox", ".eggs", "site-packages", "__pypackages__"], ENVIRONMENT),
    **dict.fromkeys(["node_modules", "bower_components", ".yarn"], "vendored"),
}
"""Folders that a package manager fills. Nothing in them is the project's to edit."""

_CERTAIN_FOLDERS = {
    **INSTALLED_FOLDERS,
    **dict.fromkeys(["_vendor", "vendored", "_vendored", "3rdparty"], "vendored"),
    **dict.fromkeys(["generated", "__generated__", "generated-sources"], "generated"),
    **dict.fromkeys([".next", ".nuxt", ".svelte-kit", ".angular", ".gradle", ".build"], "generated"),
}
# Projects also give these names to packages of their own, such as `com.shop.vendor`.
_DOUBTFUL_FOLDERS = {
    **dict.fromkeys(["vendor", "third_party", "third-party", "thirdparty", "Pods", "Carthage"], "vendored"),
    "venv": ENVIRONMENT,
    "dist": "generated",
}
_DOUBTFUL_TOP_FOLDERS = dict.fromkeys(["build", "target", "out", "obj"], "generated")
_GENERATED_ENDINGS = (
    "_pb2.py",
    "_pb2.pyi",
    "_pb2_grpc.py",
    ".g.cs",
    ".g.i.cs",
    ".Designer.cs",
    ".designer.cs",
    ".pb.go",
    ".pb.h",
    ".pb.cc",
    ".generated.cs",
    ".generated.ts",
)
_MINIFIED_ENDINGS = (".min.js", ".bundle.js")
_FILES_SAMPLED = 8
_UNTELLING_STEMS = {"__init__", "index", "main", "mod", "setup", "conftest"}


def file_reason(path: str, *, default_excludes: bool) -> str | None:
    if path.endswith(_MINIFIED_ENDINGS):
        return "minified"
    return "generated" if default_excludes and path.endswith(_GENERATED_ENDINGS) else None


def folder_reason(folder: str, sources: Sequence[str], read: Callable[[str], bytes]) -> str | None:
    """Why `folder` is not the project's own code. `sources` holds all the project's source files."""
    name = folder.rpartition("/")[2]
    if reason := _CERTAIN_FOLDERS.get(name):
        return reason
    reason = _DOUBTFUL_FOLDERS.get(name) or _DOUBTFUL_TOP_FOLDERS.get(folder)
    if not reason:
        return None
    prefix, word = f"{folder}/", re.sub("[-_]", ".?", name)
    inside = sorted((path for path in sources if path.startswith(prefix)), key=lambda p: (p.count("/"), p))
    if inside and re.search(rf"(?im)^(package|namespace) [\w.\\:]*\b{word}\b".encode(), read(inside[0])):
        return None
    direct = [path for path in inside if folder_of(path) == folder]
    if reason != "vendored":
        is_python_package = f"{prefix}__init__.py" in direct
        return None if is_python_package else reason
    is_feature = (
        _is_about(word, direct[:_FILES_SAMPLED], read)
        or _uses_the_project(folder, direct[:_FILES_SAMPLED], read)
        or _is_like_its_siblings(folder, inside, sources)
    )
    return None if is_feature else reason


def _is_about(word: str, paths: list[str], read: Callable[[str], bytes]) -> bool:
    """Whether files or types are named for the folder, as `vendor.service.ts` and `class VendorForm` are."""
    declaration = rf"(?im)^[a-z ]*\b(class|interface|struct|type|module) ([\w:]*[\w:])?{word}".encode()
    stems = [path.rpartition("/")[2].rpartition(".")[0] for path in paths]
    named = [stem for stem in stems if re.search(rf"(?i){word}\W?[a-z]{{3}}", stem)]
    return bool(named) or any(re.search(declaration, read(path)) for path in paths)


def _uses_the_project(folder: str, paths: list[str], read: Callable[[str], bytes]) -> bool:
    """Whether files import from outside the folder, as a copied library never does."""
    *above, name = map(re.escape, folder.split("/"))
    package = "|".join(above) or "(?!)"
    imports = (
        rf"^(from|import) (\.\.|({package})\.)(?![\w.]*\b{name}\b)",  # Python
        rf"""(from |require\(|^#include )["'](\.\.|[@~])/(?![^"']*\b{name}\b)""",  # JavaScript, C++
        rf"^use crate::(?![\w:]*\b{name}\b)",  # Rust
    )
    return any(re.search("|".join(imports).encode(), read(path), re.MULTILINE) for path in paths)


def _is_like_its_siblings(folder: str, inside: list[str], sources: Sequence[str]) -> bool:
    """Whether most of its files have a counterpart, as `vendor/models.py` has in `order/models.py`."""
    above = folder[: folder.rfind("/") + 1]
    theirs = {
        path[len(above) :].partition("/")[2]
        for path in sources
        if path.startswith(above) and not path.startswith(f"{folder}/")
    }
    ours = [
        path[len(folder) + 1 :]
        for path in inside
        if path.rpartition("/")[2].partition(".")[0] not in _UNTELLING_STEMS
    ]
    return 2 * len(theirs.intersection(ours)) > len(ours)
