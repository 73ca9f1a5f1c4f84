"""How fast the naming map is written, opens and answers in Chromium.

python benchmarks/map_speed.py REPOSITORY...
"""

import argparse
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

RUNS = 5

# A task queued from an animation frame runs once that frame's layout and paint are done.
TIMED = """async () => {
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const click = (selector) => document.querySelector(selector).click();
  const enter = (id, value) => Object.assign(byId(id), { value }).dispatchEvent(new Event("input"));
  const actions = {
    "Search for `e`": () => enter("search", "e"),
    "Clear the search": () => enter("search", ""),
    "Open the largest family": () => click(".tile"),
    "Re-cut it at 0.50": () => enter("threshold", "0.5"),
    "Open the conventions": () => click("#tabs a[href*=conventions]"),
  };
  await painted();
  const times = { "Open the page": performance.now() };
  for (const [title, act] of Object.entries(actions)) {
    const start = performance.now();
    act();
    await painted();
    times[title] = performance.now() - start;
  }
  return times;
}"""


def measure(browser, repository, output):
    command = [sys.executable, "-m", "clusterls", "report", repository, "-o", output, "--format", "json"]
    counts = json.loads(subprocess.check_output(command))
    runs = []
    for _ in range(RUNS):
        start = time.perf_counter()
        subprocess.check_output(command)
        written = {"Write the page, cache warm": 1000 * (time.perf_counter() - start)}
        with browser.new_page(viewport={"width": 1440, "height": 900}) as page:
            page.goto(output.as_uri())
            runs.append(written | page.evaluate(TIMED))
    sizes = {"Classes": f"{counts['classes']:,}", "Page size": f"{output.stat().st_size / 1e6:.1f} MB"}
    return sizes | {step: f"{statistics.median(run[step] for run in runs):,.0f} ms" for step in runs[0]}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", type=Path, metavar="REPOSITORY")
    repositories = parser.parse_args().repositories
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        columns = [measure(browser, repository, Path(scratch, "map.html")) for repository in repositories]
    print(f"| Median of {RUNS} | {' | '.join(repository.resolve().name for repository in repositories)} |")
    print(f"|---|{'--:|' * len(columns)}")
    for step in columns[0]:
        print(f"| {step} | {' | '.join(column[step] for column in columns)} |")


if __name__ == "__main__":
    main()
