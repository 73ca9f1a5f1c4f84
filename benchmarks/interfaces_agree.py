"""Do the command line, real pre-commit and the server give the same findings on a real project?"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from check_speed import copy_sources
from common import print_table, run_json

REPOSITORY = Path(__file__).resolve().parent.parent
sys.path.append(str(REPOSITORY / "tests"))
from lsp import Client  # noqa: E402


def from_hook(root):
    revision = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=REPOSITORY, text=True).strip()
    config = {"repos": [{"repo": str(REPOSITORY), "rev": revision, "hooks": [{"id": "clusterls"}]}]}
    (root / "hook.yaml").write_text(json.dumps(config))
    command = [sys.executable, "-m", "pre_commit", "run", "--config=hook.yaml", "--all-files", "--verbose"]
    output = subprocess.run(command, cwd=root, capture_output=True, text=True).stdout
    return re.findall(r"(?m)^(.+?):(\d+):\d+: \w+\[[\w-]+\] (.+)$", output)


def from_server(root):
    with Client() as client:
        shown = client.start(root).ready().diagnostics
    return [
        (file.relative_to(root).as_posix(), str(each["range"]["start"]["line"] + 1), each["message"])
        for file, diagnostics in shown.items()
        for each in diagnostics
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="+", type=Path)
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["PRE_COMMIT_HOME"] = f"{scratch}/hooks"
        os.environ["CLUSTERLS_CACHE_DIR"] = f"{scratch}/cache"
        for project in parser.parse_args().projects:
            copy_sources(project, root := Path(scratch, project.name).resolve())
            findings = run_json("check", "--no-cache", cwd=root)["findings"]
            results = (
                [(each["path"], str(each["line"]), each["message"]) for each in findings],
                from_hook(root),
                from_server(root),
            )
            rows.append(
                (project.name, *map(len, results), len({tuple(sorted(each)) for each in results}) == 1)
            )
    print_table(("Project", "Command line", "Hook", "Server", "Identical"), rows)


if __name__ == "__main__":
    main()
