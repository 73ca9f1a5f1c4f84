"""The server over stdio: start, restart, edits, hover and memory. It reads /proc, so it needs Linux."""

import argparse
import os
import random
import re
import sys
import tempfile
import time
from pathlib import Path

from common import print_table, run_json

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from lsp import Client

PATIENCE = 900
WORDS = ["Gift", "Voucher", "Manager", "Exception", "Handlr", "Factory", "Impl", "Wombat", "Listner", "2"]


def memory(client, field):
    return (
        int(re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{client.process.pid}/status").read_text())[1]) / 1024
    )


def p95(action, repeats):
    times = []
    for number in range(repeats):
        start = time.perf_counter()
        action(number)
        times.append(time.perf_counter() - start)
    return f"{1000 * sorted(times)[int(0.95 * repeats)]:.0f} ms"


def start_up(root, file):
    """Seconds until an open file has its diagnostics, and until the whole project has."""
    start = time.perf_counter()
    with Client() as client:
        client.start(root).edit(file)
        first = time.perf_counter() - start
        client.ready(PATIENCE)
        return f"{first:.2f} s, {time.perf_counter() - start:.2f} s"


def edit_times(client, root, declarations):
    """Each of 25 random classes gains four other words in turn. Half of the edits interrupt other work."""
    rng, times = random.Random(0), []
    for found in rng.sample(declarations, min(25, len(declarations))):
        file = root / found["path"]
        text = file.read_text(encoding="utf-8", errors="replace")
        client.edit(file, text)
        for word in rng.sample(WORDS, 4):
            time.sleep(rng.choice([0.1, 0.5]))
            start = time.perf_counter()
            client.edit(file, text.replace(found["name"], found["name"] + word))
            times.append(time.perf_counter() - start)
        client.close(file)
    return sorted(times)


def measurements(root, edits):
    declarations = run_json("scan", "--no-cache", cwd=root)["declarations"]
    found = declarations[len(declarations) // 2]
    file, name, line, column = root / found["path"], found["name"], found["line"] - 1, found["column"]
    text = file.read_text(encoding="utf-8")
    yield "Classes", f"{len(declarations):,}"
    yield "First start: an open file, the whole project", start_up(root, file)
    yield "Restart: an open file, the whole project", start_up(root, file)

    with Client() as client:
        client.start(root).ready(PATIENCE).edit(file)

        def renamed(number):
            return text.replace(name, f"{name[:-2]}{chr(97 + number % 26)}{name[-1]}{number}")

        times = edit_times(client, root, [each for each in declarations if root / each["path"] != file])
        median, slow = (f"{1000 * times[int(share * len(times))]:.0f} ms" for share in (0.5, 0.95))
        yield "Diagnostics after an edited name: median, p95", f"{median}, {slow}"
        yield (
            "Diagnostics after an edited body, p95",
            p95(lambda number: client.edit(file, text + "\n" * number), 100),
        )
        client.edit(file, text)
        yield "First hover after an edited name", p95(lambda _: client.at("hover", file, line, column), 1)
        yield "Later hovers, p95", p95(lambda _: client.at("hover", file, line, column), 20)
        yield "Completion, p95", p95(lambda _: client.at("completion", file, line, column + 2), 50)
        yield "Opening the view after that", p95(lambda _: client.command("view"), 1)
        sizes = []
        for number in range(edits):
            client.edit(file, renamed(number // 5 * 5) + "\n" * (number % 5))
            if number + 1 in (edits // 10, edits // 2, edits):
                sizes.append(f"{memory(client, 'VmRSS'):.0f}")
        yield f"Memory after a tenth, half and all of {edits:,} edits", f"{', '.join(sizes)} MB"
        yield "Peak memory", f"{memory(client, 'VmHWM'):.0f} MB"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="+", type=Path)
    parser.add_argument(
        "--edits", type=int, default=1000, help="for the memory test; one in five changes a name"
    )
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as cache:
        os.environ["CLUSTERLS_CACHE_DIR"] = cache
        columns = [dict(measurements(root.resolve(), args.edits)) for root in args.projects]
    rows = [(label, *(column[label] for column in columns)) for label in columns[0]]
    print_table(("Server", *(root.name for root in args.projects)), rows)


if __name__ == "__main__":
    main()
