"""Running git without running anything that a repository's own settings name."""

import os
import subprocess
from collections.abc import Callable, Mapping
from pathlib import Path

from clusterls.errors import UserError
from clusterls.workspace.project import git_root

# git sets these for a hook. Left in place, they would make git ignore the folder that it is run in.
_LOCATING_VARIABLES = {
    "GIT_DIR",
    "GIT_CONFIG",
    "GIT_WORK_TREE",
    "GIT_COMMON_DIR",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_LITERAL_PATHSPECS",
}
_SAFE_VARIABLES = {
    "GIT_OPTIONAL_LOCKS": "0",
    "LC_ALL": "C",
    # A partial clone fetches missing objects by itself, and may run a command from its settings to do so.
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "",
}


class GitError(UserError):
    """git is missing, or refuses the repository, as it does one that belongs to another user."""


def run_git(
    folder: Path,
    *arguments: str,
    feed: str = "",
    variables: Mapping[str, str] = {},
    may_fail: bool = False,
    meanwhile: Callable[[], object] | None = None,
) -> subprocess.CompletedProcess[bytes]:
    """Raises GitError. A command that may read files in the work tree needs `without_filters` too.

    `meanwhile` is called while git is at work.
    """
    os.environ["NODEFAULTCURRENTDIRECTORYINEXEPATH"] = "1"  # Or Windows would run a git.exe in the project.
    environment = {name: value for name, value in os.environ.items() if name not in _LOCATING_VARIABLES}
    environment |= {**_SAFE_VARIABLES, **variables}
    # Or git would pass over a damaged .git, and answer for the repository around it.
    environment["GIT_CEILING_DIRECTORIES"] = str((git_root(folder) or folder).parent)
    command = ["git", "-c", "core.fsmonitor=", "-c", f"core.hooksPath={os.devnull}", *arguments]
    pipe = subprocess.PIPE
    try:
        git = subprocess.Popen(command, cwd=folder, env=environment, stdin=pipe, stdout=pipe, stderr=pipe)
    except FileNotFoundError:
        raise GitError("git is not on PATH") from None
    with git:
        if meanwhile:
            meanwhile()
        output, errors = git.communicate(os.fsencode(feed))
    if git.returncode and not may_fail:
        raise GitError(" ".join(["git says:", *errors.decode(errors="replace").split()]))
    return subprocess.CompletedProcess(command, git.returncode, output, errors)


def without_filters(top: Path) -> dict[str, str]:
    """The variables that switch off the repository's filters, for a command that may read the work tree."""
    listed = run_git(top, "config", "-z", "--name-only", "--get-regexp", r"^filter\.", may_fail=True)
    first = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
    keys = fields_of(listed.stdout)
    variables = {"GIT_CONFIG_COUNT": str(first + len(keys))}
    for number, key in enumerate(keys, first):
        variables |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": ""}
    return variables


def fields_of(output: bytes) -> list[str]:
    """Split the NUL-separated output of a command that was given `-z`."""
    return output.decode(errors="surrogateescape").split("\0")[:-1]
