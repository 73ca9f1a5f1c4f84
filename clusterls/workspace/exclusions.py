"""What is left out by default, known by its name."""

from clusterls.config import Settings

TOOL_FOLDERS = {".git", ".hg", ".svn", ".jj", "__pycache__", ".mypy_cache", ".ruff_cache", ".pytest_cache"}
_FOLDER_REASONS = {
    **dict.fromkeys(
        [".venv", "venv", ".tox", ".nox", ".eggs", "site-packages", "__pypackages__"], "virtual environment"
    ),
    **dict.fromkeys(["node_modules", "bower_components", ".yarn", "Pods", "Carthage"], "vendored"),
    **dict.fromkeys(["vendor", "_vendor", "vendored", "_vendored"], "vendored"),
    **dict.fromkeys(["third_party", "third-party", "thirdparty", "3rdparty"], "vendored"),
    **dict.fromkeys(["generated", "__generated__", "generated-sources", "dist"], "generated"),
    **dict.fromkeys([".next", ".nuxt", ".svelte-kit", ".angular", ".gradle", ".build"], "generated"),
}
# Deeper down these are ordinary package names.
_TOP_FOLDER_REASONS = dict.fromkeys(["build", "target", "out", "obj"], "generated")
ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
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


def folder_reason(path: str, settings: Settings) -> str | None:
    reason = _FOLDER_REASONS.get(path.rpartition("/")[2]) or _TOP_FOLDER_REASONS.get(path)
    return reason if settings.default_excludes else None


def file_reason(path: str, settings: Settings) -> str | None:
    if path.endswith((".min.js", ".bundle.js")):
        return "minified"
    return "generated" if settings.default_excludes and path.endswith(_GENERATED_ENDINGS) else None
