"""What has changed since a git revision."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from clusterls.errors import UserError
from clusterls.model import Changes, Declaration
from clusterls.paths import folder_of, prefix_of
from clusterls.scan.languages import language_of
from clusterls.scan.source import scan_bytes
from clusterls.workspace.git import run_git
from clusterls.workspace.project import git_root
from clusterls.workspace.workspace import Workspace


def changes_since(workspace: Workspace, revision: str) -> Changes:
    """Compare the files as they are now with the commit where this work left `revision`."""
    top = git_root(workspace.root)
    if top is None:
        raise UserError(f"--since needs a git repository, and {workspace.root} is not in one")
    prefix = prefix_of(workspace.root, top)
    summaries = workspace.snapshot.summaries
    base = _base(top, revision)
    if base is None:
        return Changes(frozenset(workspace.declarations()))

    blobs = {}
    for entry in _fields(_git(top, "ls-tree", "-r", "-z", base)):
        details, _, path = entry.partition("\t")
        if details.startswith("100") and language_of(path):
            blobs[path] = details.split()[2]
    touched = set(
        _fields(_git(top, "diff", "--name-only", "--no-renames", "--no-ext-diff", "-z", base, "--"))
    )
    before = _old_declarations(top, {path: blobs[path] for path in sorted(touched & blobs.keys())}, prefix)
    after = {
        path: summaries[path].declarations
        for path in summaries
        if prefix + path in touched or prefix + path not in blobs
    }

    # A name that left one file and came to another has only moved.
    gone = [old for path, olds in before.items() for old in _surplus(olds, after.get(path, ()))]
    came = [new for path, news in after.items() for new in _surplus(news, before.get(path, ()))]
    added, removed = _surplus(came, gone), _surplus(gone, came)
    return Changes(frozenset(added), _renames(removed, added))


def _surplus(
    declarations: Sequence[Declaration],
    others: Sequence[Declaration],
) -> list[Declaration]:
    """The declarations left when each of `others` has cancelled one of its name."""
    exact = Counter(other.qualified_name for other in others)
    available = Counter(other.name for other in others)
    left = []
    for declaration in sorted(declarations, key=lambda found: found.qualified_name not in exact):
        available[declaration.name] -= 1
        if available[declaration.name] < 0:
            left.append(declaration)
    return sorted(left)


def _renames(
    removed: list[Declaration], added: list[Declaration]
) -> tuple[tuple[Declaration, Declaration], ...]:
    """Pair an old class with a new one where nothing else in its file, or failing that its folder, fits."""
    pairs: dict[Declaration, Declaration] = {}
    places: tuple[Callable[[Declaration], object], ...] = (
        lambda found: (found.path, found.line, found.kind),
        lambda found: (found.path, found.kind),
        lambda found: (folder_of(found.path), _is_named_like_file(found), found.kind, found.bases),
    )
    for place in places:
        taken = set(pairs.values())
        sides: dict[object, tuple[list[Declaration], list[Declaration]]] = {}
        for side, declarations in enumerate((removed, added)):
            for declaration in declarations:
                if declaration not in (taken if side else pairs):
                    sides.setdefault(place(declaration), ([], []))[side].append(declaration)
        pairs.update((olds[0], news[0]) for olds, news in sides.values() if len(olds) == len(news) == 1)
    return tuple(pairs.items())


def _is_named_like_file(declaration: Declaration) -> bool:
    stem = declaration.path.rpartition("/")[2].rpartition(".")[0]
    return "".join(filter(str.isalnum, stem)).lower() == declaration.name.lower()


def _old_declarations(top: Path, blobs: dict[str, str], prefix: str) -> dict[str, tuple[Declaration, ...]]:
    output = _git(top, "cat-file", "--batch", feed="".join(f"{blob}\n" for blob in blobs.values()))
    declarations = {}
    position = 0
    for path in blobs:
        start = output.index(b"\n", position) + 1
        size = output[position:start].split()[-1]
        position = start + int(size) + 1 if size.isdigit() else start
        # A class that came from outside the project has also only moved.
        path = path.removeprefix(prefix) if path.startswith(prefix) else f"../{path}"
        declarations[path] = scan_bytes(path, output[start : position - 1]).declarations
    return declarations


def _base(top: Path, revision: str) -> str | None:
    """The commit to compare with; None before the first commit, when everything is new."""
    verify = ("rev-parse", "--verify", "--quiet", "--end-of-options")
    commit = _git(top, *verify, f"{revision}^{{commit}}", allowed=(0, 1, 128)).decode().strip()
    if commit:
        return _git(top, "merge-base", commit, "HEAD", allowed=(0, 1, 128)).decode().strip() or commit
    _git(top, "rev-parse", "--git-dir")  # Names the cause if the repository itself is unusable.
    if revision == "HEAD":
        return None
    raise UserError(f"--since: git knows no revision `{revision}`; a shallow clone may need to fetch it")


def _git(top: Path, *arguments: str, feed: str = "", allowed: tuple[int, ...] = (0,)) -> bytes:
    try:
        result = run_git(top, *arguments, feed=feed)
    except FileNotFoundError:
        raise UserError("--since needs git, which is not on PATH") from None
    if result.returncode not in allowed:
        raise UserError(f"git {arguments[0]}: {result.stderr.decode(errors='replace').strip()}")
    return result.stdout


def _fields(output: bytes) -> list[str]:
    return output.decode(errors="replace").split("\0")[:-1]
