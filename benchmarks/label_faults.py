"""Spoiling the labels of a project's classes. Victims are chosen by their names alone."""

import csv
import re
from collections import Counter, defaultdict
from pathlib import Path

from msgspec import structs

from clusterls.corpus.traits import is_named_like_file, words_of
from clusterls.labels.roles import ROLES, SYNONYMS
from clusterls_engine.names.words import word_spans

COMMON = 10
"""A label is in this many of the project's names, or more."""
FAULTS = {"dropped": -1, "swapped": -1, "rival": -1, "prefix dropped": 1, "word dropped": -2}
"""Each with the words that it spoils: the last, the first, or the first of the last two."""
INVENTED = "Zq"
"""Every invented word begins so."""


def read_verdicts(name="label_verdicts.tsv"):
    """Whether each suggestion is reasonable, by repository, name and suggestion. They are model-labelled."""
    with Path(__file__).with_name(name).open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t")
        return {(row["repository"], row["name"], row["suggestion"]): row["right"] == "yes" for row in rows}


def _edge(name, edge):
    words = words_of(name)
    return (words[edge:] if edge < 0 else words[:edge]) if len(words) > abs(edge) else None


def victims(corpus, fault, common=COMMON):
    counts = Counter(_edge(name, FAULTS[fault]) for name in corpus.names)
    counts[None] = 0
    return [found for found in corpus.declarations if counts[_edge(found.name, FAULTS[fault])] >= common]


def project_labels(corpus, common=COMMON):
    """The last words, as written, that end enough names."""
    counts = Counter(name[slice(*spans[-1])] for name in corpus.names if len(spans := word_spans(name)) > 1)
    return sorted(word for word, count in counts.items() if count >= common)


def spoilt_name(name, fault, labels, rng):
    start, end = word_spans(name)[min(FAULTS[fault], 0)]
    if fault == "swapped":
        others = [label for label in labels if label.lower() != name[start:end].lower()]
        return name[:start] + rng.choice(others or [name[start:end]]) + name[end:]
    if fault == "rival":
        word = name[start:end].lower()
        others = next((group for group in SYNONYMS if word in group), sorted(ROLES))
        return name[:start] + rng.choice([each for each in others if each[:4] != word[:4]] or others).title()
    if fault == "prefix dropped":
        return name[:start] + name[end:].lstrip("_0123456789")
    return name[:start].rstrip("_") + name[end:]


def on_new_topic(name, fault, rng):
    """The name of the first class of a new feature, which no other name gives away."""
    first, last = (name[slice(*word_spans(name)[at])] for at in (0, -1))
    is_prefix = fault == "prefix dropped" or len(first) == 1 or first == "Test"
    words = [INVENTED + "".join(rng.choices("aeioudlnrst", k=5)) for _ in range(rng.choice([1, 1, 2, 2, 3]))]
    return first * is_prefix + "".join(words) + last.title()


def renamed(corpus, names, keeps_file=lambda found: False):
    """The corpus after each class in `names` took its new name, and where each of them then stands.

    Subclasses follow, and so does a file that is named after its class. Other names stay as they are.
    """
    edits, paths = defaultdict(dict), {}
    for found, name in names.items():
        qualified = found.qualified_name.removesuffix(found.name) + name
        edits[found.path].setdefault((found.line, found.column), {}).update(
            name=name, qualified_name=qualified
        )
        if len(corpus.named(found.name)) == 1:
            for child in corpus.vocabulary(found).by("base").get(found.name, ()):
                bases = tuple(re.sub(rf"\b{re.escape(found.name)}$", name, base) for base in child.bases)
                edits[child.path].setdefault((child.line, child.column), {}).update(bases=bases)
        if is_named_like_file(found) and not keeps_file(found):
            folder, slash, file = found.path.rpartition("/")
            path = f"{folder}{slash}{name}.{file.rpartition('.')[2]}"
            while path in corpus.files or path in paths.values():
                path = path.replace(f"{name}", f"{name}_", 1) if not slash else "_.".join(path.rsplit(".", 1))
            paths[found.path] = path
    changes = {}
    for path, by_place in edits.items():
        declarations = tuple(
            structs.replace(each, path=paths.get(path, path), **by_place.get((each.line, each.column), {}))
            for each in corpus.files[path].declarations
        )
        changes[path] = None
        changes[paths.get(path, path)] = structs.replace(corpus.files[path], declarations=declarations)
    after = corpus.updated(changes)
    return after, {
        found: each
        for found in names
        for each in after.declarations_in(paths.get(found.path, found.path))
        if (each.line, each.column) == (found.line, found.column)
    }
