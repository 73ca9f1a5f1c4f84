"""How often a rename is refused, and how much it leaves to read, on randomly drawn classes.

    python benchmarks/rename_mentions.py ~/src/netbox ~/src/halo --program /path/to/another/clusterls

The draw depends only on this environment's scanner, so two programs get the same classes. Nothing is written.
"""

import argparse
import random
import subprocess
from pathlib import Path

from common import print_table, program, run_json
from rename_proof import new_name

_KINDS = ("class", "interface", "enum", "record", "struct")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("projects", nargs="+", type=Path)
    parser.add_argument("--program", default=program("clusterls"))
    parser.add_argument("--count", type=int, default=20)
    args = parser.parse_args()
    rows = []
    for project in args.projects:
        declared = [each for each in run_json("scan", cwd=project)["declarations"] if each["kind"] in _KINDS]
        lengths = []
        for found in random.Random(0).sample(declared, args.count):
            command = [args.program, "rename", f"{found['path']}:{found['line']}", new_name(found["name"])]
            result = subprocess.run(command, cwd=project, capture_output=True)
            if not result.returncode:
                lengths.append(result.stderr.partition(b"\nWould ")[0].count(b"\n  "))
        ranked = sorted(lengths) or [0]
        rows.append(
            [project.name, args.count, args.count - len(lengths), ranked[len(ranked) // 2], ranked[-1]]
        )
    print_table(["Project", "Classes", "Refused", "Median lines listed", "Most lines listed"], rows)


if __name__ == "__main__":
    main()
