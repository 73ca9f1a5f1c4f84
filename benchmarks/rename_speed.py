"""Time renames, without --write, beside `check --no-cache` on the same project.

python benchmarks/rename_speed.py ~/src/kafka --also protocol.Errors common.TopicPartition
"""

import argparse
import json
import random
import sys
from pathlib import Path

from common import measure, print_table, program, run_json

# The command line cannot name fifty unrelated classes, so this plans and prints as `fix` does.
_MANY = """
import argparse, gc, json, sys
from pathlib import Path
from clusterls.commands.renaming import carry_out
from clusterls.rename import Rename, plan_renames
from clusterls.workspace import Workspace
gc.disable()
workspace, places = Workspace(Path.cwd()), {*json.loads(sys.argv[1])}
renames = [Rename(d, f"{d.name}Renamed") for d in workspace.declarations() if f"{d.path}:{d.line}" in places]
carry_out(plan_renames(workspace, renames), workspace.root, argparse.Namespace(write=False, format="text"))
"""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("--also", nargs="+", default=[], metavar="CLASS", help="much-used classes to time")
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    declared = run_json("scan", cwd=args.project)["declarations"]  # Also fills the cache.
    places = [f"{found['path']}:{found['line']}" for found in random.Random(0).sample(declared, 50)]
    clusterls = program("clusterls")
    commands = {
        "`check --no-cache`": [clusterls, "check", "--no-cache"],
        "One class, drawn at random": [clusterls, "rename", places[0], "Renamed"],
        **{f"`{name}`": [clusterls, "rename", name, "Renamed"] for name in args.also},
        "Fifty at once, drawn at random": [sys.executable, "-Pc", _MANY, json.dumps(places)],
    }
    runs = {name: measure(each, cwd=args.project, repeats=args.repeats) for name, each in commands.items()}
    check = runs["`check --no-cache`"][0]
    rows = [
        [name, f"{time:.2f}", f"{time / check:.1f}", f"{peak:.0f}"] for name, (time, peak) in runs.items()
    ]
    print_table(["Run", "Time (s)", "Times `check`", "Peak (MB)"], rows)


if __name__ == "__main__":
    main()
