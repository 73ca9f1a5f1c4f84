"""Every command on names, the hook and the Python calls, beside `typos` on the same source files.

Each project's scanned files are copied to a scratch git repository, so both tools see just those.
"""

import argparse
import itertools
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from clusterls.workspace import Workspace
from common import measure, print_table, program

PYTHON_CALLS = """
import sys
from clusterls_engine import cluster_names, recommend_labels
for cluster in cluster_names(open(sys.argv[1], encoding="utf-8").read().split()):
    recommend_labels(cluster)
"""


def copy_sources(root, copy):
    workspace = Workspace(root.resolve(), use_cache=False)
    for path in workspace.snapshot.summaries:
        (copy / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(root / path, copy / path)
    identity = ["-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid", "-c", "gc.auto=0"]
    for step in (["init", "-q"], ["add", "-A"], [*identity, "commit", "-qm", "sources"]):
        subprocess.run(["git", *step], cwd=copy, check=True, capture_output=True)
    return workspace


def measurements(root, scratch):
    copy, clusterls = scratch / "project", program("clusterls")
    workspace = copy_sources(root, copy)
    declarations, paths = workspace.declarations(), workspace.snapshot.summaries
    found = declarations[len(declarations) // 2]
    file, numbers = copy / found.path, itertools.count()
    (scratch / "names").write_text("\n".join(each.name for each in declarations), encoding="utf-8")
    megabytes = sum((copy / path).stat().st_size for path in paths) / 1e6
    yield "Files, MB, classes", f"{len(paths):,}, {megabytes:.0f}, {len(declarations):,}"

    def change(target, text):
        with target.open("a", encoding="utf-8") as opened:
            opened.write(text)
        time.sleep(0.05)

    def add_class():
        new = file.with_stem(f"added{next(numbers)}")
        change(new, file.read_text(encoding="utf-8").replace(found.name, f"Extra{next(numbers)}{found.name}"))

    def timed(command, peer=None, repeats=5, **options):
        # Each run comes right after one of the peer, since a shared machine's speed drifts.
        runs = []
        for _ in range(repeats):
            theirs = measure(peer, cwd=copy, repeats=1, statuses=(0, 2))[0] if peer else 1
            wall, peak = measure(command, cwd=copy, repeats=1, **options)
            runs.append((wall, peak, wall / theirs))
        walls, peaks, ratios = zip(*runs, strict=True)
        return f"{median(walls):.2f} s, {max(peaks):.0f} MB" + (
            f" (**{median(ratios):.2f}**)" if peer else ""
        )

    typos, numpy = [program("typos"), "--isolated"], [sys.executable, "-Pc", "import numpy"]
    yield "`typos`", f"{measure(typos, cwd=copy, repeats=3, statuses=(0, 2))[0]:.2f} s"
    yield "`check --no-cache` (to `typos`)", timed([clusterls, "check", "--no-cache"], typos)
    measure([clusterls, "check"], cwd=copy, repeats=1)
    yield "`check` after one new class (to `typos`)", timed([clusterls, "check"], typos, before=add_class)
    yield "`check`, nothing changed (to `typos`)", timed([clusterls, "check"], typos)
    yield "`import numpy`", f"{measure(numpy, repeats=21)[0]:.3f} s"
    hook = [clusterls, "check", found.path]
    yield "Hook, nothing changed (to `import numpy`)", timed(hook, numpy, repeats=21)
    yield (
        "Hook, a body changed (to `import numpy`)",
        timed(hook, numpy, repeats=21, before=lambda: change(file, "\n")),
    )
    for arguments in (
        ["check", "--since", "HEAD"],
        ["check", "--hints"],
        ["scan"],
        ["clusters"],
        ["explain", found.name],
        ["report", "-o", scratch / "map.html"],
    ):
        yield (
            f"`{arguments[0]}{' ' + arguments[1] if arguments[0] == 'check' else ''}`",
            timed([clusterls, *arguments], repeats=3),
        )
    rename = [clusterls, "rename", found.qualified_name, f"Renamed{found.name}"]
    yield "`rename`, planning", timed(rename, repeats=3, statuses=(0, 2))
    yield (
        "Python: cluster and label",
        timed([sys.executable, "-c", PYTHON_CALLS, scratch / "names"], repeats=3),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="+", type=Path)
    args = parser.parse_args()
    columns = []
    for root in args.projects:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["CLUSTERLS_CACHE_DIR"] = str(Path(scratch, "cache"))
            columns.append(dict(measurements(root, Path(scratch))))
    rows = [(label, *(column[label] for column in columns)) for label in columns[0]]
    print_table(("Whole process", *(root.name for root in args.projects)), rows)


if __name__ == "__main__":
    main()
