"""Spoil one class name at a time in real repositories, and count the exact restorations.

The victims are chosen here, from the declarations alone, without asking the rules what they would notice.
"""

import argparse
import random
import re
from collections import Counter, defaultdict
from functools import cache
from importlib.resources import files
from itertools import pairwise
from pathlib import Path
from statistics import mean, median
from string import ascii_lowercase

from clusterls.config import Settings
from clusterls.corpus import Corpus
from clusterls.scan.source import scan_source
from clusterls.workspace import Workspace
from clusterls.workspace.judging import findings_on
from clusterls_engine.names.words import split_words, word_spans
from common import print_table, typos_renames

SWAP = "swap, with word-order on"


def changed(name, at, word):
    start, end = word_spans(name)[at]
    return name[:start] + word + name[end:]


def agreeing(groups, key):
    """The members that share `key` with 90% or more of their ten or more relatives, by distinct names."""
    for group in groups.values():
        members = list({member[0].name: member for member in group}.values())
        if len(members) > 10:
            ((usual, count),) = Counter(map(key, members)).most_common(1)
            if count - 1 >= 0.9 * (len(members) - 1):
                yield from (member for member in members if key(member) == usual)


def grouped(occurrences, key):
    groups = defaultdict(list)
    for occurrence in occurrences:
        groups[occurrence[0].language, key(occurrence)].append(occurrence)
    return groups


def misspell(word, rng):
    """One slip of a random kind, anywhere after the first letter."""
    at, letter = rng.randrange(1, len(word) - 1), rng.choice(ascii_lowercase)
    anywhere = rng.randrange(1, len(word))
    return rng.choice(
        [
            word[:anywhere] + word[anywhere + 1 :],
            word[:anywhere] + rng.choice([letter, word[anywhere]]) + word[anywhere:],
            word[:anywhere] + letter + word[anywhere + 1 :],
            word[:at] + word[at + 1] + word[at] + word[at + 2 :],
        ]
    )


@cache
def known_misspellings():
    """For each word, the misspellings of it that codespell lists. These are what `typos` aims at."""
    listed = defaultdict(list)
    for line in (files("codespell_lib") / "data/dictionary.txt").read_text(encoding="utf-8").splitlines():
        wrong, _, right = line.partition("->")
        if wrong.isascii() and wrong.isalpha() and right.isalpha():
            listed[right.title()].append(wrong.title())
    return listed


def faults(declarations, rng):
    """For each kind of fault, the (declaration, spoilt name) pairs that it could be."""
    words = {found: split_words(found.name) for found in declarations}
    occurrences = [(found, at, word) for found in declarations for at, word in enumerate(words[found])]
    uses = Counter(word for name in {found.name for found in declarations} for word in set(split_words(name)))
    endings = [(found, len(words[found]) - 1, words[found][-1]) for found in declarations if words[found]]
    by_base = grouped(
        [(*ending, base) for ending in endings for base in ending[0].bases],
        lambda each: each[3].rpartition(".")[2],
    )
    labelled = [member[:3] for member in agreeing(by_base, lambda each: each[2])]
    cased = agreeing(grouped(occurrences, lambda each: each[2].lower()), lambda each: each[2])
    numbered = list(agreeing(grouped(endings, lambda each: each[2].removesuffix("s")), lambda each: each[2]))
    pairs = [(found, at, pair) for found in declarations for at, pair in enumerate(pairwise(words[found]))]
    ordered = agreeing(grouped(pairs, lambda each: frozenset(each[2])), lambda each: each[2])

    def other_number(word):
        if word.endswith(("ss", "us", "x", "ch", "sh")):
            return word + "es"
        return (
            re.sub("ies$", "y", word).removesuffix("s")
            if word.endswith("s")
            else re.sub("(?<![aeiou])y$", "ie", word) + "s"
        )

    def abbreviation(word):
        return rng.choice([word[:4], (word[0] + re.sub("[aeiou]", "", word[1:]))[:4]])

    def spoil(chosen, change):
        return [(found, changed(found.name, at, change(word))) for found, at, word in chosen]

    return {
        "misspelling": spoil(
            [each for each in occurrences if len(each[2]) >= 5 and each[2].istitle() and uses[each[2]] >= 5],
            lambda word: misspell(word, rng),
        ),
        "misspelling of any word": spoil(
            [each for each in occurrences if len(each[2]) >= 4 and each[2].istitle()],
            lambda word: misspell(word, rng),
        ),
        "listed misspelling": spoil(
            [each for each in occurrences if each[2] in known_misspellings()],
            lambda word: rng.choice(known_misspellings()[word]),
        ),
        "case": spoil(
            [each for each in cased if 2 < len(each[2]) < 6 and each[2][0].isupper()],
            lambda word: word.title() if word.isupper() else word.upper(),
        ),
        "number of a label": spoil(
            [each for each in labelled if each[2].istitle() and len(each[2]) > 3], other_number
        ),
        "number of any last word": spoil(
            [each for each in numbered if each[2].istitle() and len(each[2]) > 3], other_number
        ),
        "abbreviation": spoil([each for each in labelled if len(each[2]) >= 7], abbreviation),
        "abbreviation of any last word": spoil(
            [each for each in numbered if len(each[2]) >= 7], abbreviation
        ),
        SWAP: [
            (found, found.name.replace("".join(pair), "".join(pair[::-1]), 1))
            for found, _, pair in ordered
            if all(word.istitle() for word in pair)
        ],
    }


def usable(corpus, pairs):
    """A name that is declared twice could not be restored without a collision."""
    declared = Counter(found.name for found in corpus.declarations)
    return [
        (found, name)
        for found, name in pairs
        if name.isidentifier() and not declared[name] and declared[found.name] == 1
    ]


def restorations(root, count, verbose):
    """For each fault: its kind, the severity with which it was put right, and whether `typos` did so."""
    workspace = Workspace(root)
    corpus, rng = Corpus(workspace.snapshot.summaries), random.Random(0)
    # Each update then shares these tables.
    findings_on(corpus.declarations[:50], corpus, Settings(), workspace.read)
    for kind, pairs in faults(corpus.declarations, rng).items():
        settings = Settings(severity={"word-order": "info"} if kind == SWAP else {})
        pairs = usable(corpus, pairs)
        chosen = rng.sample(pairs, min(count if "misspelling" in kind else count // 4, len(pairs)))
        offers = typos_renames([name for _, name in chosen])
        for found, name in chosen:
            text = re.sub(rf"\b{re.escape(found.name)}\b", name, workspace.read(found.path))
            spoilt = corpus.updated({found.path: scan_source(found.path, text.encode())})
            victims = [
                each
                for each in spoilt.declarations_in(found.path)
                if (each.name, each.line) == (name, found.line)
            ]

            def read(path, edited={found.path: text}):  # noqa: B006
                return edited.get(path) or workspace.read(path)

            findings = findings_on(victims, spoilt, settings, read, hints=True)
            severity = next((each.severity for each in findings if each.suggestion == found.name), None)
            if verbose and severity in (None, "hint"):
                print(
                    root.name,
                    kind,
                    found.name,
                    name,
                    [(each.suggestion, each.probability) for each in findings],
                )
            yield kind, severity, found.name in offers.get(name, ())


def share(outcomes, column):
    return mean(outcome[column] for outcome in outcomes)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", type=Path)
    parser.add_argument(
        "--count",
        type=int,
        default=40,
        help="misspellings of each kind in each repository; a quarter as many other faults",
    )
    parser.add_argument("--verbose", action="store_true", help="list each miss")
    args = parser.parse_args()
    outcomes = defaultdict(lambda: defaultdict(list))
    for root in args.repositories:
        for kind, severity, by_typos in restorations(root.resolve(), args.count, args.verbose):
            outcomes[kind][root].append((severity in ("warning", "info"), severity is not None, by_typos))
    rows = []
    for kind, by_root in outcomes.items():
        pooled = [outcome for each in by_root.values() for outcome in each]
        cells = [
            f"{median(share(each, column) for each in by_root.values()):.1%} ({share(pooled, column):.1%})"
            for column in range(3)
        ]
        rows.append((kind, len(pooled), *cells))
    print("The median repository, and in brackets all together.\n")
    print_table(("Fault", "Seeded", "clusterls", "with hints", "typos"), rows)


if __name__ == "__main__":
    main()
