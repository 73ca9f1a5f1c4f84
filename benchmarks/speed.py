"""Every timing benchmark, one after another, on projects of the caller's choice from small to large."""

import argparse
import subprocess
import sys
from pathlib import Path


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="+", help="the last is taken to be the largest")
    projects = parser.parse_args().projects
    for script, *arguments in (
        ("check_speed.py", *projects),
        ("server_speed.py", *projects),
        ("names_speed.py", projects[-1]),
        ("map_speed.py", *projects),
        ("rename_speed.py", *projects),
        ("vectors_speed.py",),
    ):
        print(f"## {script}\n", flush=True)
        subprocess.run([sys.executable, Path(__file__).with_name(script), *arguments], check=True)


if __name__ == "__main__":
    main()
