"""Which commits `--since` compares the work tree with."""

import os
from collections.abc import Collection
from pathlib import Path

from clusterls.errors import UserError
from clusterls.paths import folders_above
from clusterls.workspace.git import fields_of, run_git


def base_commits(top: Path, revision: str) -> list[str]:
    """A class is new if none of these has it. Before the first commit there are none."""
    git_folder, is_shallow = _lines(top, "rev-parse", "--absolute-git-dir", "--is-shallow-repository")
    commit, head = _commits(top, [revision, "HEAD"])
    if not commit:
        if revision == "HEAD":
            return []
        raise UserError(f"git knows no revision `{revision}`; a shallow clone may need to fetch it")
    merged, replayed = _incoming(top, Path(git_folder))
    if commit == head:
        return list(dict.fromkeys([commit, *merged, *replayed]))
    # Given HEAD and the commits being merged, `merge-base` answers as if that merge were finished.
    ours = [head, *merged] if head else []
    bases = _lines(top, "merge-base", "--all", commit, *ours, may_fail=True)
    if is_shallow == "true" and ours and _may_hide_a_later_base(top, bases, [commit, *ours]):
        raise UserError(
            f"this shallow clone lacks the commit where the branch left `{revision}`; "
            "run `git fetch --unshallow`, or check out with `fetch-depth: 0`"
        )
    return bases or [commit]


def revision_under_pre_commit(top: Path, named: Collection[str]) -> str | None:
    """What `--since HEAD` stands for when pre-commit passes these paths; None for "report everything".

    In CI nothing differs from HEAD, so a hook that took HEAD at its word could never fail there.
    """
    if start := os.environ.get("PRE_COMMIT_FROM_REF"):
        return start
    # A commit is under way if git has set GIT_INDEX_FILE.
    # Before the first commit or during a merge, there is not exactly one base.
    if "GIT_INDEX_FILE" in os.environ or len(base_commits(top, "HEAD")) != 1:
        return "HEAD"
    # A plain `pre-commit run` passes staged files only; `--all-files` and `--files` pass others too.
    staged = fields_of(run_git(top, "diff-index", "--cached", "--name-only", "-z", "HEAD", "--").stdout)
    places = {*staged, *(folder for path in staged for folder in folders_above(path))}
    return "HEAD" if places.issuperset(named) else None


def _incoming(top: Path, git_folder: Path) -> tuple[list[str], list[str]]:
    """The commits that an unfinished merge brings, and those that a cherry-pick, revert or rebase does."""
    # A merge without conflicts runs its hook before it writes MERGE_HEAD, and sets GITHEAD_<commit>.
    merged = [name.removeprefix("GITHEAD_") for name in os.environ if name.startswith("GITHEAD_")]
    if (git_folder / "MERGE_HEAD").exists():
        merged += (git_folder / "MERGE_HEAD").read_text("ascii", "replace").split()
    # REBASE_HEAD can outlive its rebase.
    is_rebasing = any((git_folder / name).exists() for name in ("rebase-merge", "rebase-apply"))
    commits = _commits(top, [*merged, "CHERRY_PICK_HEAD", "REVERT_HEAD^", *["REBASE_HEAD"] * is_rebasing])
    return list(filter(None, commits[: len(merged)])), list(filter(None, commits[len(merged) :]))


def _may_hide_a_later_base(top: Path, bases: list[str], tips: list[str]) -> bool:
    """Whether a shallow clone is cut off between `tips` and `bases`, where the true fork point may lie."""
    if not bases or not set(bases).isdisjoint(tips):
        return not bases
    time = _lines(top, "rev-list", "--timestamp", "--max-count=1", *bases, "--")[0].split()[0]
    return bool(_lines(top, "rev-list", "--max-parents=0", f"--max-age={time}", *tips, "--not", *bases, "--"))


def _commits(top: Path, revisions: list[str]) -> list[str | None]:
    feed = "".join(f"{' '.join(revision.splitlines())}^{{commit}}\n" for revision in revisions)
    answers = _lines(top, "cat-file", "--batch-check=%(objectname)", feed=feed)
    return [None if " " in answer else answer for answer in answers]  # As in `NAME missing`.


def _lines(top: Path, *arguments: str, feed: str = "", may_fail: bool = False) -> list[str]:
    output = run_git(top, *arguments, feed=feed, may_fail=may_fail).stdout
    return [os.fsdecode(line) for line in output.splitlines()]
