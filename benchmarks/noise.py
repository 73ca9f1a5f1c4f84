"""Findings per 1,000 classes on well-kept repositories, and how many of them are right.

Every warning, and a sample of each repository's infos, is looked up in noise_labels.tsv. The labels are
model-labelled: `yes` if the maintainer would likely call a warning a real mistake, or an info reasonable.
"""

import argparse
import csv
import zlib
from collections import Counter
from pathlib import Path

from common import print_table, run_json

LABELS = Path(__file__).with_name("noise_labels.tsv")
INFOS_READ = 12


def counts_for(root, labels, select):
    findings = run_json("check", *select, cwd=root)["findings"]
    counts = Counter(finding["severity"] for finding in findings)
    counts["classes"] = len(run_json("scan", cwd=root)["declarations"])
    by_rule = Counter()
    infos = [finding for finding in findings if finding["severity"] == "info"]
    sample = sorted(infos, key=lambda finding: zlib.crc32(finding["name"].encode()))[:INFOS_READ]
    for finding in [finding for finding in findings if finding["severity"] == "warning"] + sample:
        key = (root.name, finding["name"], finding["suggestion"])
        if key not in labels:
            print("unlabelled", *key, finding["severity"], finding["message"].partition(": ")[2], sep="\t")
            continue
        # An info in the sample stands for its share of the repository's infos.
        weight = len(infos) / len(sample) if finding["severity"] == "info" else 1
        counts[f"{finding['severity']} read"] += 1
        counts[f"{finding['severity']} judged"] += weight
        counts[f"{finding['severity']} right"] += weight * labels[key]
        by_rule[finding["rule"], "read"] += 1
        by_rule[finding["rule"], "judged"] += weight
        by_rule[finding["rule"], "right"] += weight * labels[key]
    return counts, by_rule


def row(name, counts):
    cells = [name, f"{counts['classes']:,}"]
    for severity in ("warning", "info"):
        judged, read = counts[f"{severity} judged"], counts[f"{severity} read"]
        right = f"{counts[f'{severity} right'] / judged:.0%} of {read}" if read else "-"
        cells += [f"{1000 * counts[severity] / counts['classes']:.1f}", right]
    return cells


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", type=Path)
    parser.add_argument("--select", help="measure these rules and not the default ones")
    args = parser.parse_args()
    with LABELS.open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t")
        labels = {
            (each["repository"], each["name"], each["suggestion"]): each["right"] == "yes" for each in rows
        }
    select = ["--select", args.select] if args.select else []
    results = {root.name: counts_for(root, labels, select) for root in args.repositories}
    total, by_rule = (sum(parts, Counter()) for parts in zip(*results.values(), strict=True))
    header = ("Repository", "Classes", "Warnings per 1,000", "Real", "Infos per 1,000", "Reasonable")
    print_table(
        header, [*(row(name, counts) for name, (counts, _) in results.items()), row("**All**", total)]
    )
    rules = sorted({rule for rule, _ in by_rule})
    shares = {rule: by_rule[rule, "right"] / by_rule[rule, "judged"] for rule in rules}
    print_table(
        ("Rule", "Right"),
        [(rule, f"{share:.0%} of {by_rule[rule, 'read']}") for rule, share in shares.items()],
    )


if __name__ == "__main__":
    main()
