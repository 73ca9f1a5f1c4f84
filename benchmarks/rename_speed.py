"""Time `clusterls rename`, without --write, on randomly drawn classes of real projects.

python benchmarks/rename_speed.py ~/src/django ~/src/jdk
"""

import argparse
import random
from pathlib import Path

from common import measure, print_table, program, run_json


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="+", type=Path)
    parser.add_argument("--count", type=int, default=9)
    args = parser.parse_args()
    rows = []
    for project in args.projects:
        declared = run_json("scan", cwd=project)["declarations"]  # Also fills the cache.
        commands = [
            [program("clusterls"), "rename", f"{found['path']}:{found['line']}", f"{found['name']}Renamed"]
            for found in random.Random(0).sample(declared, min(args.count, len(declared)))
        ]
        runs = [measure(command, cwd=project, repeats=1, statuses=(0, 2)) for command in commands]
        times = sorted(seconds for seconds, _ in runs)
        median, peak = times[len(times) // 2], max(memory for _, memory in runs)
        rows.append([project.name, f"{len(declared):,}", f"{median:.2f}", f"{times[-1]:.2f}", f"{peak:.0f}"])
    print_table(["Project", "Classes", "Median (s)", "Slowest (s)", "Peak (MB)"], rows)


if __name__ == "__main__":
    main()
