"""What the benchmarks of names share: running programs, and printing tables."""

import argparse
import json
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

# A child's peak memory starts from its parent's, so a small process does the launching.
_LAUNCHER = """
import os, sys, time
quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
print(time.perf_counter() - start, usage.ru_maxrss, os.waitstatus_to_exitcode(status))
"""


def program(name):
    """A console script of this environment."""
    return shutil.which(name, path=sysconfig.get_path("scripts")) or sys.exit(f"{name} is not installed")


def run_json(*arguments, cwd=None):
    result = subprocess.run(
        [program("clusterls"), *arguments, "--format", "json"], cwd=cwd, capture_output=True
    )
    if result.returncode > 1:
        sys.exit(result.stderr.decode())
    return json.loads(result.stdout)


def typos_renames(names):
    """The new names that `typos` offers for each name. It may offer several; any of them counts."""
    result = subprocess.run(
        [program("typos"), "--isolated", "--format", "json", "-"],
        input="\n".join(names),
        capture_output=True,
        text=True,
    )
    offers = {}
    for typo in map(json.loads, result.stdout.splitlines()):
        name = names[typo["line_num"] - 1]
        offers.setdefault(name, set()).update(
            name.replace(typo["typo"], fix) for fix in typo["corrections"] or ()
        )
    return offers


def measure(command, *, cwd=None, before=None, repeats=5, statuses=(0, 1)):
    """The median wall time in seconds, and the peak memory of the largest process in MB."""
    times, peak = [], 0
    for _ in range(repeats):
        if before:
            before()
        report = subprocess.check_output([sys.executable, "-ISc", _LAUNCHER, *command], cwd=cwd)
        seconds, kilobytes, status = map(float, report.split())
        if status not in statuses:
            sys.exit(f"{command} exited with {status:.0f}")
        times.append(seconds)
        peak = max(peak, kilobytes / 1024)
    return sorted(times)[len(times) // 2], peak


def print_table(header, rows):
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, row)), "|")
    print(flush=True)


def compare_languages(description, header, compare, unit):
    """The command line of a benchmark that compares the scanner with something, a language at a time."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("repositories", nargs="+", metavar="LANGUAGE=FOLDER")
    parser.add_argument("--list", action="store_true", help=f"print each {unit} that differs")
    arguments = parser.parse_args()
    differences = []
    pairs = [each.split("=", 1) for each in arguments.repositories]
    print_table(header, [compare(language, Path(folder), differences) for language, folder in pairs])
    if arguments.list:
        print(*differences, sep="\n")
