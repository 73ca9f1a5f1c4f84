"""Which classes are new or renamed since a git revision."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from clusterls.errors import UserError
from clusterls.model import Changes, Declaration
from clusterls.paths import folder_of, prefix_of
from clusterls.scan.languages import language_of
from clusterls.scan.source import scan_bytes, scan_file
from clusterls.workspace.git import fields_of, run_git, without_filters
from clusterls.workspace.project import git_root
from clusterls.workspace.revisions import base_commits, revision_under_pre_commit
from clusterls.workspace.workspace import Workspace


def changes_since(workspace: Workspace, revision: str) -> Changes | None:
    """Compare the files as they are now with the commit where this work left `revision`.

    The answer is None when pre-commit is checking whole files, not a change.
    """
    top = _top(workspace)
    try:
        if (meant := revision_meant(workspace, revision)) is None:
            return None
        changes = [_changes_from(base, workspace, top) for base in base_commits(top, meant)]
    except UserError as error:
        raise UserError(f"--since: {error}") from None
    if not changes:
        return Changes(frozenset(workspace.declarations()))
    added = frozenset.intersection(*(each.added for each in changes))
    return Changes(added, tuple((old, new) for old, new in changes[0].renames if new in added))


def revision_meant(workspace: Workspace, revision: str) -> str | None:
    """`revision` itself, except that under pre-commit `HEAD` stands for whatever that run is about."""
    if revision != "HEAD" or not os.environ.get("PRE_COMMIT"):
        return revision
    top = _top(workspace)
    prefix = prefix_of(workspace.root, top)
    return revision_under_pre_commit(top, [(prefix + path).rstrip("/") for path in workspace.focus])


def _top(workspace: Workspace) -> Path:
    if top := git_root(workspace.root):
        return top
    raise UserError(f"--since needs a git repository, and {workspace.root} is not in one")


def _changes_from(base: str, workspace: Workspace, top: Path) -> Changes:
    prefix, summaries = prefix_of(workspace.root, top), workspace.snapshot.summaries
    statuses, blobs = _differences(top, base)
    changed = [path.removeprefix(prefix) for path in statuses if path.startswith(prefix)]
    # These come last, so that of a moved class and a stray copy, the copy is taken for the new one.
    changed += workspace.snapshot.listing.untracked
    after = {path: summaries[path].declarations for path in changed if path in summaries}
    if not any(after.values()):
        return Changes()

    # A name that left one file and came to another has only moved, even from outside the project.
    gone: list[Declaration] = []
    for full_path, content in _contents(top, blobs):
        path = full_path.removeprefix(prefix) if full_path.startswith(prefix) else f"../{full_path}"
        skip_generated = workspace.settings.default_excludes
        before = scan_bytes(path, content, skip_generated=skip_generated).declarations
        if path in after:
            gone += _surplus(before, after[path])
            after[path] = tuple(_surplus(after[path], before))
        elif statuses[full_path] == "D":
            gone += before
        elif (top / full_path).is_file():  # A file outside a sparse checkout has lost no class.
            gone += _surplus(before, scan_file(str(top), full_path, skip_generated=False).declarations)
    came = [found for declarations in after.values() for found in declarations]
    added, removed = _surplus(came, gone), _surplus(gone, came)
    return Changes(frozenset(added), _renames(removed, added))


def _differences(top: Path, base: str) -> tuple[dict[str, str], dict[str, str]]:
    """git's status letter for each file that may differ from `base`, and the old blobs of source files."""
    command = ("diff-index", "--raw", "-z", "--no-renames", "--ignore-submodules", base, "--")
    fields = fields_of(run_git(top, *command, variables=without_filters(top)).stdout)
    statuses, blobs = {}, {}
    for details, path in zip(fields[::2], fields[1::2], strict=True):
        old_mode, _, blob, _, statuses[path] = details.split()
        if old_mode.startswith(":100") and language_of(path):
            blobs[path] = blob
    return statuses, blobs


def _contents(top: Path, blobs: dict[str, str]) -> Iterator[tuple[str, bytes]]:
    """Each path with the content of its blob. git prints `ID blob SIZE`, then that many bytes."""
    feed = "".join(f"{blob}\n" for blob in blobs.values())
    output = run_git(top, "cat-file", "--batch", feed=feed, may_fail=True).stdout if blobs else b""
    end = -1
    for path in blobs:
        start = output.find(b"\n", end + 1) + 1
        size = output[end + 1 : start].rpartition(b" ")[2].strip() if start else b""
        if not size.isdigit():
            raise UserError(
                f"this clone lacks the earlier content of {path}; "
                "in a partial clone, `git diff --stat` with the same revision fetches it"
            )
        end = start + int(size)
        yield path, output[start:end]


def _surplus(
    declarations: Sequence[Declaration],
    others: Sequence[Declaration],
) -> list[Declaration]:
    """`declarations` minus `others`, by name: two `Order` minus one `Order` leaves one.

    Those whose qualified name is among `others` too are taken away first.
    """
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
    """Take it for a rename when just one class went and one came: on a line, in a file or in a folder."""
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
