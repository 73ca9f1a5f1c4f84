"""Rename randomly drawn classes of a real project, and see whether its own check still passes.

    python benchmarks/rename_proof.py ~/src/werkzeug python "PYTHONPATH=src pytest -xq" --under src

The project must be a git work tree. It is copied first, with its ignored files, and never changed.
Renames are checked together, and a failing group is halved until the culprit stands alone. That one counts
as "listed" if the check passes once the name is also replaced on the lines that the rename listed.
"""

import argparse
import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from common import print_table, program, run_json


class Trial:
    def __init__(self, root, command):
        self.root = root
        self.command = command

    def git(self, *arguments):
        subprocess.run(["git", *arguments], cwd=self.root, check=True, capture_output=True)

    def restore(self):
        self.git("checkout", "-q", ".")
        self.git("clean", "-qfd")

    def check(self):
        return subprocess.run(self.command, shell=True, cwd=self.root, capture_output=True, text=True)

    def rename(self, found, moved):
        """The command's JSON, or the reason for a refusal."""
        old = f"{moved.get(found['path'], found['path'])}:{found['line']}"
        command = [program("clusterls"), "rename", old, new_name(found), "--write", "--format", "json"]
        result = subprocess.run(command, cwd=self.root, capture_output=True, text=True)
        if result.returncode not in (0, 2):
            sys.exit(f"{old}: {result.stderr}")
        if result.returncode:
            return result.stderr.strip()
        plan = json.loads(result.stdout)
        moved.update({move["old"]: move["new"] for move in plan["moves"]})
        return plan

    def outcomes(self, group):
        """Each class of the group, with its outcome and its plan or reason."""
        self.restore()
        moved = {}
        results = [(found, self.rename(found, moved)) for found in group]
        yield from ((found, "refused", plan) for found, plan in results if isinstance(plan, str))
        done = [(found, plan) for found, plan in results if not isinstance(plan, str)]
        if not done or not (result := self.check()).returncode:
            yield from ((found, "passed", plan) for found, plan in done)
        elif len(done) > 1:
            halves = [found for found, _ in done[::2]], [found for found, _ in done[1::2]]
            outcomes = [outcome for half in halves for outcome in self.outcomes(half)]
            if all(outcome == "passed" for _, outcome, _ in outcomes):
                print("A group failed though its halves pass:", result.stdout[-2000:], file=sys.stderr)
            yield from outcomes
        else:
            ((found, plan),) = done
            self.replace_mentions(found, plan, moved)
            again = self.check()
            print(found["name"], "fails:", (result.stdout + result.stderr)[-1000:], file=sys.stderr)
            yield found, "broke" if again.returncode else "listed", plan

    def replace_mentions(self, found, plan, moved):
        for mention in plan["mentions"]:
            path = self.root / moved.get(mention["path"], mention["path"])
            lines = path.read_bytes().splitlines(keepends=True) or [b""]
            old = rb"\b%b\b" % re.escape(found["name"].encode())
            lines[mention["line"] - 1] = re.sub(old, new_name(found).encode(), lines[mention["line"] - 1])
            path.write_bytes(b"".join(lines))


def new_name(found):
    """`Renamed` goes in front, but after a prefix that tools or conventions rely on."""
    return re.sub(r"^(Test|_*[A-Z](?=[A-Z])|_*)", r"\1Renamed", found["name"], count=1)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("project", type=Path)
    parser.add_argument("language")
    parser.add_argument("check", help="a shell command that exits with 0 while the project works")
    parser.add_argument("--under", default=".", help="draw the classes from this folder")
    parser.add_argument("--count", type=int, default=40)
    parser.add_argument("--group", type=int, default=20, help="how many renames share one check")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        root = shutil.copytree(args.project, Path(folder) / args.project.resolve().name, symlinks=True)
        trial = Trial(root, args.check)
        trial.git("add", "-A")
        if (baseline := trial.check()).returncode:
            sys.exit(f"The check fails before any rename:\n{(baseline.stdout + baseline.stderr)[-3000:]}")
        declared = run_json("scan", args.under, cwd=root)["declarations"]
        declared = [found for found in declared if found["language"] == args.language]
        drawn = random.Random(args.seed).sample(declared, min(args.count, len(declared)))
        groups = [drawn[start : start + args.group] for start in range(0, len(drawn), args.group)]
        outcomes = [outcome for group in groups for outcome in trial.outcomes(group)]

    counts = Counter(outcome for _, outcome, _ in outcomes)
    plans = [plan for _, outcome, plan in outcomes if outcome != "refused"]
    kinds = ["passed", "listed", "refused", "broke"]
    sizes = [sum(len(plan[key]) for plan in plans) for key in ("edits", "moves")]
    print_table(
        ["Project", "Classes", *(kind.title() for kind in kinds), "Edits", "Files moved"],
        [[args.project.resolve().name, len(drawn), *(counts[kind] for kind in kinds), *sizes]],
    )
    for found, outcome, plan in outcomes:
        if outcome != "passed":
            print(f"- {outcome}: {found['qualified_name']}", plan if outcome == "refused" else "")
    return 1 if counts["broke"] else 0


if __name__ == "__main__":
    sys.exit(main())
