"""How many renames that maintainers really made does `check` suggest, to the letter, one commit earlier?"""

import argparse
import csv
import subprocess
from collections import Counter
from pathlib import Path

from common import print_table, run_json, typos_renames

INFERABLE = ("typo", "missing_suffix", "word_order", "acronym_case", "plural", "abbreviation")


def check_out_parent(clone, commit, folder):
    if not folder.exists():
        subprocess.run(["git", "clone", "-q", "--shared", "--no-checkout", clone, folder], check=True)
        patterns = ["*.py", "*.java", "*.kt", "*.scala", "*.ts", "*.tsx", "*.js", ".gitignore"]
        subprocess.run(["git", "sparse-checkout", "set", "--no-cone", *patterns], cwd=folder, check=True)
        subprocess.run(["git", "checkout", "-q", "--detach", f"{commit}^"], cwd=folder, check=True)
    return folder


def inferable_renames(data):
    with (data / "renames.tsv").open(encoding="utf-8") as file:
        return [row for row in csv.DictReader(file, delimiter="\t") if row["kind"] in INFERABLE]


def project_before(row, repos, work):
    return check_out_parent(repos / row["repo"].partition("/")[2], row["commit"], work / row["commit"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder with renames.tsv")
    parser.add_argument(
        "--repos", type=Path, required=True, help="a folder of full clones, each under its name"
    )
    parser.add_argument("--work", type=Path, required=True, help="a scratch folder for checkouts; reusable")
    parser.add_argument("--verbose", action="store_true", help="list each rename")
    parser.add_argument("--kind", action="append", choices=INFERABLE, help="only these kinds")
    args = parser.parse_args()
    rows = [row for row in inferable_renames(args.data) if row["kind"] in (args.kind or INFERABLE)]
    offers = typos_renames([row["old_name"] for row in rows])
    total, ours, hinted, theirs = Counter(), Counter(), Counter(), Counter()
    for row in rows:
        folder = project_before(row, args.repos, args.work)
        findings = run_json("check", "--hints", row["path"], cwd=folder)["findings"]
        suggestions = {
            each["suggestion"]: each["severity"] for each in findings if each["name"] == row["old_name"]
        }
        if args.verbose:
            print(row["kind"], row["old_name"], row["new_name"], suggestions)
        for kind in (row["kind"], "all"):
            total[kind] += 1
            ours[kind] += suggestions.get(row["new_name"]) in ("warning", "info")
            hinted[kind] += row["new_name"] in suggestions
            theirs[kind] += row["new_name"] in offers.get(row["old_name"], ())
    table = [(kind, total[kind], ours[kind], hinted[kind], theirs[kind]) for kind in (*INFERABLE, "all")]
    print_table(("Kind", "Renames", "clusterls", "with hints", "typos"), table)


if __name__ == "__main__":
    main()
