"""The commands on names and the hook, as ratios to `typos` on the whole repository.

Each project is copied to a scratch git repository. A round runs `typos` and then every command, since a
machine's speed drifts. A cell is the median over the rounds.
"""

import argparse
import os
import random
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from clusterls.workspace import Workspace
from clusterls.workspace.files import project_files
from common import measure, print_table, program


def git(folder, *arguments):
    identity = ["-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid", "-c", "gc.auto=0"]
    subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True)


class Copy:
    """A project's files, committed to a repository of their own."""

    def __init__(self, source, root, sources_only):
        self.root = root
        summaries = dict(Workspace(source.resolve(), use_cache=False).snapshot.summaries)
        for path in summaries if sources_only else project_files(source.resolve()).paths:
            if (source / path).is_file():
                (root / path).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(source / path, root / path)
        git(root, "init", "-q")
        self.commit()
        classes = [summary.declarations for summary in summaries.values()]
        megabytes = sum((root / path).stat().st_size for path in summaries) / 1e6
        self.size = f"{len(summaries):,}, {megabytes:.0f}, {sum(map(len, classes)):,}"
        self.lone_classes = [found[0] for found in classes if len(found) == 1]
        random.Random(0).shuffle(self.lone_classes)

    def commit(self):
        git(self.root, "add", "--all", "--force")
        git(self.root, "commit", "-qm", "sources", "--allow-empty")

    def add_class(self):
        """Stage a renamed copy of a class, in a new file beside it, and return the file's path."""
        self.commit()
        found = self.lone_classes.pop()
        old = self.root / found.path
        new = old.with_name(f"Extra{old.name}")
        new.write_bytes(old.read_bytes().replace(found.name.encode(), f"Extra{found.name}".encode()))
        git(self.root, "add", "--force", new)
        time.sleep(0.05)  # The cache does not trust a file that has only just changed.
        return new.relative_to(self.root)


def commands(copy, clusterls, typos, every_command):
    """Each command's label and arguments. The copy is changed for a command just before it is yielded."""
    yield "`typos`", [typos or program("typos"), "--isolated"]
    yield "`check --no-cache`", [clusterls, "check", "--no-cache"]
    yield "`check FILE` after one new class", [clusterls, "check", copy.add_class()]
    hook = [shutil.which("env"), "PRE_COMMIT=1", "GIT_INDEX_FILE=.git/index", clusterls, "check"]
    yield "The hook, with `--since HEAD`, after one new class", [*hook, "--since", "HEAD", copy.add_class()]
    found = copy.lone_classes.pop()
    yield "`suggest`", [clusterls, "suggest", "Webhook", "--in", found.path]
    yield "`conventions`", [clusterls, "conventions"]
    yield "`fix`, planning", [clusterls, "fix"]
    if every_command:
        copy.add_class()
        yield "`check`, of the whole project, with a new class", [clusterls, "check"]
        yield "`check --hints`", [clusterls, "check", "--hints"]
        yield "`scan`", [clusterls, "scan"]
        yield "`clusters`", [clusterls, "clusters"]
        yield "`explain`", [clusterls, "explain", found.name]
        yield "`report`", [clusterls, "report", "-o", copy.root.with_name("map.html")]


def timings(source, args):
    """The project's size, and for each command its median time and its median ratio to `typos`."""
    with tempfile.TemporaryDirectory() as scratch:
        # As a user runs it: from compiled modules, and finding its own cache folder.
        for name in ("PYTHONDONTWRITEBYTECODE", "CLUSTERLS_CACHE_DIR"):
            os.environ.pop(name, None)
        os.environ["XDG_CACHE_HOME"] = str(Path(scratch, "cache"))
        copy = Copy(source, Path(scratch, "project"), args.sources_only)
        measure([args.clusterls, "check", copy.add_class()], cwd=copy.root, repeats=1)  # Fills the cache.
        times = {}
        for _ in range(args.rounds):
            for label, command in commands(copy, args.clusterls, args.typos, args.every_command):
                if label == "`typos`" or args.only in label:
                    statuses = (0, 2) if label == "`typos`" else (0, 1)
                    seconds, _ = measure(command, cwd=copy.root, repeats=1, statuses=statuses)
                    times.setdefault(label, []).append(seconds)
    return copy.size, {
        label: (
            median(own),
            median(ours / theirs for ours, theirs in zip(own, times["`typos`"], strict=True)),
        )
        for label, own in times.items()
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="+", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--every-command", action="store_true", help="also time scan, clusters and the rest")
    parser.add_argument(
        "--only", default="", metavar="TEXT", help="time only the rows whose label holds this"
    )
    parser.add_argument("--sources-only", action="store_true", help="give typos only what clusterls reads")
    parser.add_argument("--typos", help="the peer's executable, if not this environment's")
    parser.add_argument("--clusterls", default=program("clusterls"), help="the executable to time")
    args = parser.parse_args()
    sizes, columns = zip(*(timings(source, args) for source in args.projects), strict=True)
    rows = [("Files, MB, classes", *sizes, "")]
    for label in columns[0]:
        cells = [column[label] for column in columns]
        middle = f"{median(seconds for seconds, _ in cells):.2f} s (**{median(r for _, r in cells):.2f}**)"
        rows.append((label, *(f"{seconds:.2f} s ({ratio:.2f})" for seconds, ratio in cells), middle))
    print_table(("Time (ratio to `typos`)", *(source.name for source in args.projects), "Median"), rows)


if __name__ == "__main__":
    main()
