"""Spoil the labels of classes in a copy of each repository, and count the names that come back exactly.

Any class may be chosen whose last word ends ten or more names. It is renamed wherever the name is used, and
a file that is named after it follows. `check` then runs as a user runs it. `suggest` is asked for each
class with its declaration taken out of the project.
"""

import argparse
import json
import random
import re
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mean, median

from msgspec import structs

from clusterls.advice.answers import suggestions_json
from clusterls.config import Settings
from clusterls.corpus.traits import bases_of, is_named_like_file
from clusterls.errors import UserError
from clusterls.paths import folder_of
from clusterls.workspace import Workspace
from common import print_table, program
from label_faults import project_labels, spoilt_name, victims

AT_ONCE = 0.01
"""The share of a project's classes that one run spoils."""
COLUMNS = (
    "Dropped, as an info",
    "Dropped, with hints",
    "Swapped, with hints",
    "`suggest`, first",
    "among three",
)


def spoil(root, corpus, texts, names):
    """Write the renames to disk. The answer has each class's new path, and the files to restore."""
    edited, paths = {}, {}
    for found, name in names.items():
        old = found.name.encode()
        word = re.compile(rb"(?<![\w$])%b(?![\w$])" % re.escape(old))
        users = texts if len(corpus.named(found.name)) == 1 else [found.path]
        for path in (path for path in users if old in texts[path]):
            edited[path] = word.sub(name.encode(), edited.get(path, texts[path]))
        if is_named_like_file(found):
            file = Path(found.path)
            moved = file.with_name(name + file.suffix)
            while (root / moved).exists() or moved.as_posix() in paths.values():
                moved = moved.with_name(f"{moved.stem}_{file.suffix}")
            paths[found.path] = moved.as_posix()
    for path, text in edited.items():
        (root / path).unlink()
        (root / paths.get(path, path)).write_bytes(text)
    return {path: paths.get(path, path) for path in edited}


def restored(root, corpus, texts, chosen, fault, command, rng):
    """For each class, the severity of a finding that gives its name back, or None."""
    labels, step, outcomes = project_labels(corpus), max(int(AT_ONCE * len(corpus.declarations)), 10), []
    for start in range(0, len(chosen), step):
        names = {each: spoilt_name(each.name, fault, labels, rng) for each in chosen[start : start + step]}
        moved = spoil(root, corpus, texts, names)
        files = sorted({moved.get(each.path, each.path) for each in names})
        run = subprocess.run(
            [command, "check", "--hints", "--format", "json", *files], cwd=root, capture_output=True
        )
        severities = {
            (each["path"], each["line"], each["suggestion"]): each["severity"]
            for each in json.loads(run.stdout)["findings"]
        }
        outcomes += [
            severities.get((moved.get(each.path, each.path), each.line, each.name)) for each in names
        ]
        for path, new_path in moved.items():
            (root / new_path).unlink()
            (root / path).write_bytes(texts[path])
    return outcomes


def rank_in_suggest(found, corpus):
    summary = corpus.files[found.path]
    others = tuple(
        each for each in summary.declarations if (each.line, each.name) != (found.line, found.name)
    )
    after = corpus.updated({found.path: structs.replace(summary, declarations=others)})
    try:
        answer = suggestions_json(
            spoilt_name(found.name, "dropped", (), None),
            folder_of(found.path) if is_named_like_file(found) else found.path,
            after,
            Settings(),
            bases=sorted(bases_of(found)),
            annotations=found.annotations,
            kind=found.kind,
        )
    except UserError:
        return None
    names = [each["name"] for each in answer["suggestions"]]
    return names.index(found.name) if found.name in names else None


def measure(source, count, command, with_suggest):
    with tempfile.TemporaryDirectory() as scratch:
        root, rng = Path(scratch), random.Random(0)
        corpus = Workspace(source, settings=Settings()).corpus()
        texts = {path: (source / path).read_bytes() for path in corpus.files}
        for path, text in texts.items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_bytes(text)
        subprocess.run(["git", "init", "-q"], cwd=root, check=True)
        everyone = victims(corpus, "dropped")
        chosen = rng.sample(everyone, min(count, len(everyone)))
        dropped, swapped = (
            restored(root, corpus, texts, chosen, fault, command, rng) for fault in ("dropped", "swapped")
        )
    ranks = [rank_in_suggest(found, corpus) for found in chosen] if with_suggest else [None]
    return (
        len(corpus.declarations),
        len(chosen),
        (
            mean(each in ("warning", "info") for each in dropped),
            mean(map(bool, dropped)),
            mean(map(bool, swapped)),
            mean(rank == 0 for rank in ranks),
            mean(rank in (0, 1, 2) for rank in ranks),
        ),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", type=Path)
    parser.add_argument("--count", type=int, default=150, help="classes to spoil in each")
    parser.add_argument(
        "--command", help="another release's clusterls, to measure its `check` on the same classes"
    )
    args = parser.parse_args()
    rows, columns = [], defaultdict(list)
    shown = COLUMNS[:3] if args.command else COLUMNS
    for root in args.repositories:
        classes, tried, shares = measure(
            root.resolve(), args.count, args.command or program("clusterls"), not args.command
        )
        rows.append((root.name, f"{classes:,}", tried, *(f"{share:.0%}" for share in shares[: len(shown)])))
        for column, share in zip(shown, shares, strict=False):
            columns[column].append(share)
    for title, average in (("**Median**", median), ("**Mean**", mean)):
        rows.append((title, "", "", *(f"{average(shares):.1%}" for shares in columns.values())))
    print_table(("Repository", "Classes", "Spoilt", *shown), rows)


if __name__ == "__main__":
    main()
