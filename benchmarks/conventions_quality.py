"""How much `conventions` covers, how good its first ten splits are, and whether its settings do as it says.

A split with no verdict in `split_verdicts.tsv` counts as not worth settling, and is printed with its names.
"""

import argparse
import csv
import tempfile
from collections import Counter
from pathlib import Path
from statistics import mean, median

from clusterls.advice.conventions import conventions_of
from clusterls.advice.splits import splits_of
from clusterls.config import load_settings
from clusterls.corpus.traits import words_of
from clusterls.output.conventions import IN_MARKDOWN, Overview, as_toml
from clusterls.rules import RULE_NAMES
from clusterls.workspace import Workspace
from clusterls.workspace.judging import findings_on
from common import print_table

COMMON = 10
FIRST = 10


def coverage(conventions, corpus):
    """Of the classes whose last word ends ten or more names, the share that follows a suffix convention."""
    endings = Counter(words_of(name)[-1:] for name in corpus.names)
    labelled = {found for found in corpus.declarations if endings[words_of(found.name)[-1:]] >= COMMON}
    followers = {found for each in conventions if each.suffix for found in each.followers}
    return len(labelled & followers) / max(len(labelled), 1)


def reported(lines, classes, corpus):
    """Those of `classes` that the settings in `lines` object to."""
    with tempfile.TemporaryDirectory() as folder:
        text = "\n".join(['select = ["declared-convention", "word-variant"]', *lines])
        Path(folder, "clusterls.toml").write_text(text, encoding="utf-8")
        settings = load_settings(Path(folder), RULE_NAMES)
    findings = findings_on(classes, corpus, settings, lambda path: "")
    return {
        each.declaration
        for each in findings
        if each.rule == "declared-convention" or "`preferred-" in each.message
    }


def mismatches(conventions, splits, corpus):
    """The classes that are listed as exceptions or losers and then not reported, or the reverse."""
    classes = corpus.declarations
    exceptions = {found for each in conventions for found in each.exceptions}
    losers = {found for each in splits for found in each.forms[1].classes}
    by_conventions = reported(as_toml(Overview(conventions, splits, classes), False), classes, corpus)
    by_splits = reported([each.line(each.forms[0]) for each in splits], classes, corpus)
    return len(exceptions) + len(losers), (exceptions ^ by_conventions) | (losers ^ by_splits)


def read_verdicts():
    with Path(__file__).with_name("split_verdicts.tsv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t")
        return {(row["repository"], row["usual"], row["rarer"]): row["settle"] == "yes" for row in rows}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="+", type=Path)
    verdicts, rows, shares, judged = read_verdicts(), [], [], []
    for root in parser.parse_args().projects:
        corpus = Workspace(root.resolve()).corpus()
        conventions, splits = conventions_of(corpus), splits_of(corpus)
        keys = {(root.name, *(form.text for form in each.forms)): each for each in splits[:FIRST]}
        for key in [key for key in keys if key not in verdicts]:
            names = [" ".join(found.name for found in form.classes[:6]) for form in keys[key].forms]
            print("no verdict", *key, keys[key].counted_sentence, *names, sep="\t")
        good = [verdicts.get(key, False) for key in keys]
        listed, wrong = mismatches(conventions, splits, corpus)
        for found in sorted(wrong):
            print("mismatch", root.name, found.path, found.name, sep="\t")
        shares.append((coverage(conventions, corpus), coverage(conventions[:IN_MARKDOWN], corpus)))
        judged += good
        counts = f"{sum(good)} of {len(good)}", f"{len(wrong)} of {listed}"
        rows.append(
            (
                root.name,
                f"{len(corpus.declarations):,}",
                len(conventions),
                *map("{:.0%}".format, shares[-1]),
                *counts,
            )
        )
    for title, middle in (("Mean", mean), ("Median", median)):
        rows.append(
            (title, "", "", *(f"{middle(column):.0%}" for column in zip(*shares, strict=True)), "", "")
        )
    rows.append(("All", "", "", "", "", f"{sum(judged)} of {len(judged)}", ""))
    header = (
        "Project",
        "Classes",
        "Conventions",
        "Covered",
        "In Markdown",
        "Splits worth settling",
        "Mismatches",
    )
    print_table(header, rows)


if __name__ == "__main__":
    main()
