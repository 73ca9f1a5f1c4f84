"""The server over stdio: start, restart, edits, hover and memory. It reads /proc, so it needs Linux."""

import argparse
import os
import re
import sys
import tempfile
import time
from pathlib import Path

from common import print_table, run_json

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from lsp import Client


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


def first_diagnostics(root, file=None):
    start = time.perf_counter()
    with Client() as client:
        client.start(root)
        if file:
            client.edit(file)
        client.wait(lambda: client.diagnostics or client.sent("clusterls/status")[1:])
        seconds = time.perf_counter() - start
        client.ready()
    return seconds


def measurements(root, edits):
    declarations = run_json("scan", "--no-cache", cwd=root)["declarations"]
    found = declarations[len(declarations) // 2]
    file, name, line, column = root / found["path"], found["name"], found["line"] - 1, found["column"]
    text = file.read_text(encoding="utf-8")
    yield "Classes", f"{len(declarations):,}"
    cold = first_diagnostics(root)
    yield "First diagnostics, first start", f"{cold:.2f} s"
    for label, opened in (("restart", None), ("restart, of an open file with its hints", file)):
        warm = sorted(first_diagnostics(root, opened) for _ in range(3))[1]
        yield f"First diagnostics, {label}", f"{warm:.2f} s ({warm / cold:.2f} of the first)"

    with Client() as client:
        client.start(root).ready().edit(file)

        def renamed(number):
            return text.replace(name, f"{name[:-2]}{chr(97 + number % 26)}{name[-1]}{number}")

        def hover_while_indexing(number):
            client.type(file, renamed(number))
            time.sleep(number % 40 / 100)
            start = time.perf_counter()
            assert client.at("hover", file, line, column)
            return time.perf_counter() - start

        yield (
            "Diagnostics after an edited name, p95",
            p95(lambda number: client.edit(file, renamed(number)), 100),
        )
        yield (
            "Diagnostics after an edited body, p95",
            p95(lambda number: client.edit(file, text + "\n" * number), 100),
        )
        waits = sorted(map(hover_while_indexing, range(100)))
        yield "Hover during re-indexing, p95", f"{1000 * waits[95]:.0f} ms"
        client.edit(file, text)
        yield "Completion, p95", p95(lambda _: client.at("completion", file, line, column + 2), 50)
        yield "`clusterls.showClusters`", p95(lambda _: client.command("showClusters"), 1)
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
