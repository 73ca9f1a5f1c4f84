"""Rename randomly drawn classes of a real project, and see whether its own check still passes.

    python benchmarks/rename_proof.py ~/src/werkzeug python "PYTHONPATH=src pytest -xq" --under src

The project must be a git work tree. It is copied first, with its ignored files, and never changed.
All renames share one check. A failing group is split until each culprit stands alone. That one counts as
"listed" if the check passes once the name is also replaced at the places that the rename listed.
"""

import argparse
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from clusterls.rename import Rename, plan_renames
from clusterls.rename.apply import rewrites_of, write
from clusterls.rename.spellings import file_styles
from clusterls.workspace import Workspace
from common import print_table


class Trial:
    def __init__(self, root, command):
        self.root = root
        self.command = command
        self.is_sound = False
        self.git("add", "-A")
        self.workspace = Workspace(root, use_cache=False)

    def git(self, *arguments):
        subprocess.run(["git", *arguments], cwd=self.root, check=True, capture_output=True)

    def failure(self):
        """What the check prints, if it fails."""
        result = subprocess.run(
            self.command, shell=True, cwd=self.root, capture_output=True, text=True, errors="replace"
        )
        return result.returncode and f"{result.stdout}{result.stderr} "

    def require_sound(self):
        """Only a failure makes it worth checking the project as it was."""
        if not self.is_sound:
            self.apply([])
            if output := self.failure():
                sys.exit(f"The check fails before any rename:\n{output[-3000:]}")
        self.is_sound = True

    def apply(self, renames):
        self.git("checkout", "-q", ".")
        self.git("clean", "-qfd")
        plan = plan_renames(self.workspace, renames)
        write(self.root, rewrites_of(self.root, plan))
        return plan

    def outcomes(self, group, plan=None):
        plan = plan or self.apply(group)
        if not (output := self.failure()):
            return dict.fromkeys(group, "passed")
        print(f"{len(group)} fail, from {group[0].declaration.name}:", output[-1500:], file=sys.stderr)
        self.require_sound()
        if len(group) == 1:
            return {group[0]: "listed" if self.is_mended_by_mentions(group[0]) else "broke"}
        named = [each for each in group if re.search(rf"\b({each.declaration.name}|{each.new})\b", output)]
        suspects = named if 0 < len(named) < len(group) else group[::2]
        outcomes = self.outcomes(suspects) | self.outcomes([each for each in group if each not in suspects])
        if set(outcomes.values()) == {"passed"}:
            print("These fail only together:", output[-1500:], file=sys.stderr)
            return dict.fromkeys(group, "broke")
        return outcomes

    def is_mended_by_mentions(self, rename):
        """Tries the name alone first: a listed `source` may have nothing to do with the class `Source`."""
        exact = {rename.declaration.name: rename.new}
        styles = dict(zip(file_styles(rename.declaration.name), file_styles(rename.new), strict=True))
        for spellings in (exact, exact | styles):
            self.replace_mentions(self.apply([rename]), spellings)
            if not self.failure():
                return True
        return False

    def replace_mentions(self, plan, spellings):
        renamed = {(path, edit.line, edit.column) for path, edits in plan.edits.items() for edit in edits}
        for mention in sorted(plan.mentions, reverse=True):
            if (mention.path, mention.line, mention.column) in renamed:
                continue
            path = self.root / plan.moves.get(mention.path, mention.path)
            lines = path.read_bytes().splitlines(keepends=True) or [b""]
            line = lines[mention.line - 1].decode(errors="surrogateescape")
            earlier = [
                e
                for e in plan.edits.get(mention.path, ())
                if e.line == mention.line and e.column < mention.column
            ]
            start = mention.column - 1 + sum(len(edit.new) - len(edit.old) for edit in earlier)
            rest = re.sub(
                rf"^(\w*?)({'|'.join(spellings)})(?![a-z])", lambda m: m[1] + spellings[m[2]], line[start:]
            )
            lines[mention.line - 1] = (line[:start] + rest).encode(errors="surrogateescape")
            path.write_bytes(b"".join(lines))


def new_name(old):
    """`Renamed` goes in front, but after a prefix that tools rely on. Go exports by the first letter."""
    if old[0].islower():
        return f"renamed{old[0].upper()}{old[1:]}"
    return re.sub(r"^(Test(?=[A-Z])|I(?=[A-Z][a-z])|_*)", r"\1Renamed", old, count=1)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("project", type=Path)
    parser.add_argument("language")
    parser.add_argument("check", help="a shell command that exits with 0 while the project works")
    parser.add_argument("--under", default="", help="draw the classes from this folder")
    parser.add_argument("--count", type=int, default=40)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        root = shutil.copytree(args.project, Path(folder) / args.project.resolve().name, symlinks=True)
        trial = Trial(root.resolve(), args.check)
        declared = [
            found
            for found in trial.workspace.declarations()
            if found.language == args.language and found.path.startswith(args.under)
        ]
        drawn = random.Random(args.seed).sample(declared, min(args.count, len(declared)))
        renames = [Rename(found, new_name(found.name)) for found in drawn]
        plan = trial.apply(renames)
        outcomes = trial.outcomes([each for each in renames if each not in plan.refused], plan)

    outcomes |= dict.fromkeys(plan.refused, "refused")
    counts, kinds = Counter(outcomes.values()), ["passed", "listed", "refused", "broke"]
    sizes = [sum(map(len, plan.edits.values())), len(plan.moves)]
    print_table(
        ["Project", "Classes", *(kind.title() for kind in kinds), "Edits", "Files moved"],
        [[args.project.resolve().name, len(drawn), *(counts[kind] for kind in kinds), *sizes]],
    )
    for rename, outcome in outcomes.items():
        if outcome != "passed":
            print(f"- {outcome}: {rename.declaration.qualified_name}", plan.refused.get(rename, ""))
    return 1 if counts["broke"] else 0


if __name__ == "__main__":
    sys.exit(main())
