"""Findings per 1,000 classes on untouched repositories, and how many of them are right.

Every warning, and a sample of each repository's infos and hints, is looked up in noise_verdicts.tsv. It is
model-labelled, with the class's source in view: `yes` if a maintainer would likely call a warning a real
mistake, or find an info or a hint reasonable. Findings without a verdict are printed.
"""

import argparse
import zlib
from collections import Counter
from pathlib import Path
from statistics import median

from common import print_table, run_json
from label_faults import read_verdicts

MOST_READ = {"warning": None, "info": 20, "hint": 12}


def counts_for(root, verdicts, select):
    findings = run_json("check", "--hints", *select, cwd=root)["findings"]
    counts = Counter(finding["severity"] for finding in findings)
    counts["classes"] = len(run_json("scan", cwd=root)["declarations"])
    for severity, most in MOST_READ.items():
        everything = [finding for finding in findings if finding["severity"] == severity]
        sample = sorted(everything, key=lambda finding: zlib.crc32(finding["name"].encode()))[:most]
        for finding in sample:
            key = (root.name, finding["name"], finding["suggestion"] or "")
            if key not in verdicts:
                place = f"{finding['path']}:{finding['line']}"
                print("no verdict", *key, severity, place, finding["message"].partition(": ")[2], sep="\t")
                continue
            # A finding in the sample stands for its share of the repository's.
            weight = len(everything) / len(sample)
            for group in (severity, f"{finding['rule']}, {severity}"):
                counts[group, "read"] += 1
                counts[group, "judged"] += weight
                counts[group, "right"] += weight * verdicts[key]
    return counts


def share_right(counts, group):
    read = counts[group, "read"]
    return f"{counts[group, 'right'] / counts[group, 'judged']:.0%} of {read}" if read else "-"


def row(name, counts):
    cells = [name, f"{counts['classes']:,}"]
    for severity in MOST_READ:
        cells += [f"{1000 * counts[severity] / counts['classes']:.1f}", share_right(counts, severity)]
    return cells


def median_row(results):
    cells = ["**Median**", ""]
    for severity in MOST_READ:
        read = [each for each in results if each[severity, "read"]]
        shares = [each[severity, "right"] / each[severity, "judged"] for each in read]
        rate = median(1000 * each[severity] / each["classes"] for each in results)
        cells += [f"{rate:.1f}", f"{median(shares):.0%}" if shares else "-"]
    return cells


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", type=Path)
    parser.add_argument("--select", help="measure these rules and not the default ones")
    args = parser.parse_args()
    verdicts, select = read_verdicts("noise_verdicts.tsv"), ["--select", args.select] if args.select else []
    results = {root.name: counts_for(root, verdicts, select) for root in args.repositories}
    total = sum(results.values(), Counter())
    header = [cell for severity in MOST_READ for cell in (f"{severity.title()}s per 1,000", "Right")]
    rows = [row(name, counts) for name, counts in results.items()]
    print_table(
        ("Repository", "Classes", *header), [*rows, median_row(results.values()), row("**All**", total)]
    )
    rules = sorted({key[0] for key in total if isinstance(key, tuple)} - set(MOST_READ))
    print_table(("Rule", "Right"), [(rule, share_right(total, rule)) for rule in rules])


if __name__ == "__main__":
    main()
