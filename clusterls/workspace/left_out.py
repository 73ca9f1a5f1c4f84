"""Which of the files that a user asked about were not read, and why."""

import os
from collections import Counter

from msgspec import Struct, field

from clusterls.model import Skipped
from clusterls.scan.languages import language_of
from clusterls.workspace.listing import Omission
from clusterls.workspace.workspace import Workspace


class LeftOut(Struct):
    named: list[Skipped] = []
    """The paths that the user gave, and of which nothing was read."""
    files: Counter[str] = field(default_factory=Counter)
    """How many source files below the other paths were left out, by reason."""
    folders: Counter[str] = field(default_factory=Counter)
    """The same for folders that were not looked into."""


def left_out(workspace: Workspace) -> LeftOut:
    listing, summaries = workspace.snapshot.listing, workspace.snapshot.summaries
    reasons = {path: _reason(workspace, path) for path in sorted(workspace.focus - {""})}
    result = LeftOut([Skipped(path, why) for path, why in reasons.items() if why])
    folders = tuple(
        prefix for prefix in workspace.focus_prefixes if not reasons.get(prefix.removesuffix("/"))
    )
    omissions = [each for path, each in listing.omissions.items() if path.startswith(folders)]
    unread = (summaries[path].skipped for path in summaries if path.startswith(folders)) if folders else ()
    for omission in omissions + [Omission(reason, 1) for reason in unread if reason]:
        (result.files if omission.files else result.folders)[omission.reason] += omission.files or 1
    return result


def _reason(workspace: Workspace, path: str) -> str | None:
    listing, summaries, place = (
        workspace.snapshot.listing,
        workspace.snapshot.summaries,
        workspace.root / path,
    )
    if path in summaries:
        return summaries[path].skipped
    if reason := listing.reason_for(path):
        return reason
    if os.path.isdir(place):
        listed = (*listing.sources, *listing.omissions, *listing.projects)
        is_empty = not any(each.startswith(f"{path}/") for each in listed)
        return "it has no source file that git does not ignore" if is_empty else None
    if not language_of(path):
        return "not in a supported language"
    if path in listing.sources:
        return "a symbolic link" if os.path.islink(place) else "not a plain file"
    return "ignored by git"
