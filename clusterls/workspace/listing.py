"""Which files belong to a project."""

import os
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

from msgspec import Struct, structs

from clusterls.config import CONFIG_NAMES, Settings, config_file, path_matcher
from clusterls.errors import UserError
from clusterls.model import Skipped
from clusterls.scan.languages import EXTENSIONS
from clusterls.workspace.project import git_root
from clusterls.workspace.stamps import UNSETTLED, stamps_of

_TOOL_FOLDERS = {".git", ".hg", ".svn", ".jj", "__pycache__", ".mypy_cache", ".ruff_cache", ".pytest_cache"}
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
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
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


class Listing(Struct, frozen=True):
    """A walk's result, with enough stamps to tell that another walk would give the same."""

    files: list[str] = []
    skipped: list[Skipped] = []
    nested_roots: list[str] = []
    """Folders that are projects of their own."""
    closed: list[str] = []
    """Folders that were looked into, and then left out."""
    folders: dict[str, tuple[int, int]] = {}
    """Each folder's stamp, and the checksum of the names in it."""
    steering: dict[str, int] = {}
    """The stamp of each file whose content decides what is walked."""


def list_files(root: Path, settings: Settings, previous: Listing) -> Listing:
    return _revalidated(str(root), previous) or _walk(root, settings)


def would_list(path: str, listing: Listing, settings: Settings) -> bool:
    """Whether a file that is not on disk yet would belong to the project, as far as settings tell."""
    folder = path.rpartition("/")[0]
    return (
        folder in listing.folders
        and folder not in listing.closed
        and not _file_reason(path, settings)
        and not (settings.exclude and path_matcher(settings.exclude)(path))
    )


def unignored_files(root: Path) -> Iterator[str]:
    """Every file that git would not ignore, less environments and installed packages."""
    installed = {"node_modules", ".venv", "site-packages", *_TOOL_FOLDERS}

    def is_foreign(entry: Path) -> bool:
        return entry.name in installed or _is_environment(str(entry))

    for entry in _walker(root, is_foreign):
        if entry.is_file() and not entry.is_symlink():
            yield entry.relative_to(root).as_posix()


def _walker(root: Path, should_exclude: Callable[[Path], bool]) -> Iterator[Path]:
    import rignore

    if str(root).encode(errors="replace").decode() != str(root):
        raise UserError(f"{root}: the project's path is not UTF-8")
    in_git = git_root(root) is not None
    walker = rignore.walk(
        root,
        ignore_hidden=False,
        read_ignore_files=False,
        read_global_git_ignore=False,  # Everyone who checks the project gets the same findings.
        read_parents_ignores=in_git,
        require_git=in_git,
        should_exclude_entry=should_exclude,
    )
    while True:
        try:
            yield from walker
        except OSError:
            continue  # A folder that vanished or cannot be read; the walk goes on.
        return


def _walk(root: Path, settings: Settings) -> Listing:
    top = str(root)
    prefix = len(os.path.join(top, ""))
    repository = git_root(root)
    excluded = path_matcher(settings.exclude) if settings.exclude else None
    listing = Listing()
    subfolders: set[str] = set()

    def watch(*paths: str) -> None:
        listing.steering.update(zip(paths, stamps_of(top, paths), strict=True))

    def enter(folder: str) -> bool:
        """Note the folder's state before the walker reads it, so that no change slips between the two."""
        (stamp,), names, folders = stamps_of(top, [folder]), *_entries(f"{top}/{folder}")
        base = f"{folder}/" if folder else ""
        listing.folders[folder] = stamp, _checksum(names, folders)
        watch(*[base + name for name in (".gitignore", *CONFIG_NAMES) if name in names])
        if folder and settings.default_excludes and not names.isdisjoint(_ENVIRONMENT_MARKS):
            listing.skipped.append(Skipped(base, "virtual environment"))
        elif folder and repository and ".git" in names:
            listing.skipped.append(Skipped(base, "another git repository"))
        elif folder and (
            ".git" in names or (not names.isdisjoint(CONFIG_NAMES) and config_file(root / folder))
        ):
            listing.nested_roots.append(folder)
        else:
            subfolders.update([base + name for name in folders])
            if not names and not os.access(f"{top}/{folder}", os.R_OK | os.X_OK):
                listing.skipped.append(Skipped(base, "unreadable"))
            return True
        listing.closed.append(folder)
        return False

    def should_exclude(entry: Path) -> bool:
        path = str(entry)[prefix:].replace(os.sep, "/")
        if "\ufffd" in path and not os.path.lexists(entry):
            if not entry.suffix or path.endswith(EXTENSIONS):
                listing.skipped.append(Skipped(path, "its name is not UTF-8"))
            return True
        if path in subfolders:
            name = entry.name
            if name in _TOOL_FOLDERS or (excluded and excluded(f"{path}/")):
                return True
            if settings.default_excludes and (
                reason := _FOLDER_REASONS.get(name, _TOP_FOLDER_REASONS.get(path))
            ):
                listing.skipped.append(Skipped(f"{path}/", reason))
                return True
            return not enter(path)
        if path.endswith(EXTENSIONS) and not (excluded and excluded(path)):
            if reason := _file_reason(path, settings):
                listing.skipped.append(Skipped(path, reason))
            else:
                listing.files.append(path)
        return bool(path)

    if repository:
        steps = len(root.parts) - len(repository.parts)
        watch(
            *["../" * step + ".gitignore" for step in range(1, steps + 1)],
            "../" * steps + ".git/info/exclude",
        )
    enter("")
    for _ in _walker(root, should_exclude):
        pass
    for found in (listing.files, listing.skipped, listing.nested_roots):
        found.sort()
    return listing


def _revalidated(root: str, listing: Listing) -> Listing | None:
    """`listing`, if no folder has gained or lost an entry that matters. Far quicker than a walk."""
    steering = list(listing.steering.values())
    if not listing.folders or UNSETTLED in steering or stamps_of(root, listing.steering) != steering:
        return None
    touched = {}
    for (folder, (old, checksum)), new in zip(
        listing.folders.items(), stamps_of(root, listing.folders), strict=True
    ):
        if new != old or new == UNSETTLED:
            if _checksum(*_entries(f"{root}/{folder}")) != checksum:
                return None
            touched[folder] = new, checksum
    return structs.replace(listing, folders=listing.folders | touched) if touched else listing


def _entries(folder: str) -> tuple[set[str], set[str]]:
    """The names in a folder, and those of them that are folders."""
    try:
        with os.scandir(folder) as scanner:
            entries = list(scanner)
    except OSError:
        return set(), set()
    return {entry.name for entry in entries}, {e.name for e in entries if e.is_dir(follow_symlinks=False)}


def _checksum(names: set[str], folders: set[str]) -> int:
    marks = (".git", ".gitignore", *CONFIG_NAMES, *_ENVIRONMENT_MARKS)
    relevant = [name for name in names if name.endswith(EXTENSIONS) or name in marks]
    return zlib.crc32(os.fsencode("/".join([*sorted(relevant), "", *sorted(folders - _TOOL_FOLDERS)])))


def _is_environment(folder: str) -> bool:
    return os.path.isdir(folder) and any(os.path.exists(f"{folder}/{mark}") for mark in _ENVIRONMENT_MARKS)


def _file_reason(path: str, settings: Settings) -> str | None:
    if path.endswith((".min.js", ".bundle.js")):
        return "minified"
    return "generated" if settings.default_excludes and path.endswith(_GENERATED_ENDINGS) else None
