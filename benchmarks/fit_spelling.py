"""Fit the weights of the three spelling rules, and cross-validate them by repository.

There are three sources of examples: the candidates in untouched projects, with the model-labelled verdicts of
spelling_labels.tsv; faults seeded into the same projects; and renames that maintainers really made. The
likelier candidates were all read, so one without a label counts as wrong.
"""

import argparse
import csv
import pickle
import random
import re
import zlib
from collections import Counter, defaultdict
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

import clusterls
from clusterls.config import Settings
from clusterls.corpus import Corpus
from clusterls.corpus.traits import words_of
from clusterls.lexicon.forms import other_numbers
from clusterls.lexicon.slips import english_near, slip_kind
from clusterls.lexicon.words import ORDINARY, zipf
from clusterls.paths import folder_of
from clusterls.rules import misspelled_word, word_order, word_variant
from clusterls.scoring.candidates import Context
from clusterls.scoring.scorer import LEAST_PROBABILITY
from clusterls.scoring.vetoes import impossibility
from clusterls.workspace import Workspace
from clusterls.workspace.mentions import mentions_of
from clusterls_engine.names.words import split_words
from common import print_table
from fitting import Example, cross_validated, fit, save
from real_renames import inferable_renames, project_before
from seeded_faults import changed, faults, known_misspellings, misspell, usable

LABELS = Path(__file__).with_name("spelling_labels.tsv")
BATCHES, BATCH_SIZE, NEW_CLASSES = 4, 8, 50
SEEDED_WEIGHT = {
    "misspelled-word": 0.3,
    "mistaken-word": 0.2,
    "word-spelling": 0.1,
    "word-form": 0.15,
    "word-order": 0.05,
}
"""What a seeded fault counts for beside a real candidate: how often such faults are taken to happen."""
NEW_TERM = "new term, wrongly corrected"
LEAST_HINT = 0.5
"""Below this, most corrections are of words that the lexicon merely lacks."""
STRENGTH = 3.0
FOR = re.compile("suggested form|correction|as suggested")
AGAINST = re.compile("^few|^no name|^another|this form|this one|word's language|(files|identifiers) use")
"""Which features can only count for a suggestion, and which only against it."""


class Case(NamedTuple):
    """A candidate. `source` is `untouched`, `rename` or the kind of a seeded fault."""

    repository: str
    source: str
    name: str
    wanted: str | None
    candidate: object


def candidates_on(declarations, corpus, read):
    """However unlikely they are."""
    suspects = misspelled_word.suspects(declarations, corpus, least=0)
    context = Context(corpus, Settings(), mentions=mentions_of(suspects, corpus, read))
    return [
        structs.replace(candidate, related=())
        for rule in (misspelled_word, word_variant, word_order)
        for candidate in rule.candidates(declarations, context)
        if not impossibility(candidate, context)
    ]


def cases_for(repository, source, wanted, corpus, read):
    """`wanted` gives the right name of some classes. One without any candidate gets a case all the same."""
    by_class = defaultdict(list)
    for candidate in candidates_on(list(wanted), corpus, read):
        by_class[candidate.declaration].append(candidate)
    for found, name in wanted.items():
        for candidate in by_class[found] or [None]:
            yield Case(repository, source[found], found.name, name, candidate)


def seeded_cases(repository, corpus, read):
    rng = random.Random(1)
    kinds = faults(corpus.declarations, rng)
    kinds["shift held"] = [
        (found, changed(found.name, at, word[:2].upper() + word[2:]))
        for found in rng.sample(corpus.declarations, 3)
        for at, word in enumerate(split_words(found.name))
        if len(word) > 3 and word.istitle()
    ]
    kinds["capital left out"] = [
        (found, changed(found.name, at, word.lower()))
        for found in corpus.declarations[::20]
        for at, word in enumerate(split_words(found.name))
        if at and len(word) > 3 and word.istitle()
    ]
    kinds["slip that is a word"] = [
        (found, changed(found.name, len(words) - 1, other.title()))
        for found in corpus.declarations[::20]
        if found.bases and (words := words_of(found.name)) and words[-1:] == words_of(found.bases[0])[-1:]
        for other in sorted(english_near(words[-1]) - {*other_numbers(words[-1])})
        if zipf(other) >= ORDINARY and slip_kind(other, words[-1])
    ]
    kinds = {kind: usable(corpus, pairs) for kind, pairs in kinds.items()}
    for batch in range(BATCHES):
        chosen = {}  # One fault a word and a file, so that they leave each other's evidence alone.
        for kind, pairs in kinds.items():
            for found, name in rng.sample(pairs, min(BATCH_SIZE * (1 + (kind == "misspelling")), len(pairs))):
                lost = frozenset(split_words(found.name)) - frozenset(split_words(name))
                chosen.setdefault(lost or name, (kind, found, name))
        changes, texts, wanted, source = {}, {}, {}, {}
        for kind, found, name in {
            found.path: (kind, found, name) for kind, found, name in chosen.values()
        }.values():
            # A real slip is as often as not in the file's name and in variables too.
            spreads = batch % 2
            path = found.path.replace(f"/{found.name}.", f"/{name}.") if spreads else found.path
            pattern = rf"(?i:{re.escape(found.name)})" if spreads else rf"\b{re.escape(found.name)}\b"
            texts[path] = re.sub(
                pattern,
                lambda old, new=name: old[0][0] + new[1:] if old[0][0].lower() == new[0].lower() else new,
                read(found.path),
            )
            victim, summary = structs.replace(found, name=name, path=path), corpus.files[found.path]
            others = [
                structs.replace(each, path=path) for each in summary.declarations if each.name != found.name
            ]
            changes |= {found.path: None} | {path: structs.replace(summary, declarations=(*others, victim))}
            wanted[victim], source[victim] = found.name, kind
        spoilt = corpus.updated(changes)
        yield from cases_for(
            repository, source, wanted, spoilt, lambda path, texts=texts: texts.get(path) or read(path)
        )


def habit_cases(repository, corpus, read):
    """Some words are misspelt wherever they stand, so that only the dictionary can tell."""
    rng = random.Random(2)
    words = {word for name in corpus.names for word in split_words(name) if word.istitle() and len(word) > 5}
    words = sorted(word for word in words if zipf(word.lower()) > 2 and corpus.uses(word.lower()) < 7)
    words = rng.sample(words, min(len(words), BATCHES * BATCH_SIZE))
    habits = {
        word: rng.choice([misspell(word, rng), *rng.sample(listed, min(len(listed), 1))])
        for word in words
        for listed in [known_misspellings().get(word, [])]
    }
    pattern = re.compile(f"({'|'.join(habits)})(?![a-z])")

    def spoil(text):
        return pattern.sub(lambda word: habits[word[0]], text)

    changes, wanted, origins = {}, {}, {}
    for path in sorted({found.path for found in corpus.declarations if pattern.search(found.name)}):
        summary, origins[spoil(path)] = corpus.files[path], path
        pairs = [
            (
                structs.replace(
                    found, name=spoil(found.name), path=spoil(path), bases=(*map(spoil, found.bases),)
                ),
                found.name,
            )
            for found in summary.declarations
        ]
        changes |= {path: None} | {spoil(path): structs.replace(summary, declarations=tuple(dict(pairs)))}
        wanted |= {
            found: name for found, name in pairs if found.name != name and len(pattern.findall(name)) == 1
        }
    wanted = dict({pattern.search(name)[0]: (found, name) for found, name in wanted.items()}.values())
    yield from cases_for(
        repository,
        dict.fromkeys(wanted, "misspelling throughout"),
        wanted,
        corpus.updated(changes),
        lambda path: spoil(read(origins.get(path, path))),
    )


def shared_terms(corpora):
    """Rare words that the names of several projects have, and which are therefore no slips."""
    counts = Counter(word for corpus in corpora for word in {*chain(*map(words_of, corpus.names))})
    slips = {wrong.lower() for listed in known_misspellings().values() for wrong in listed}
    return sorted(
        word
        for word, count in counts.items()
        if count > 1 and len(word) > 3 and zipf(word) < ORDINARY and word not in slips
    )


def new_class_cases(repository, corpus, terms):
    """A new class in a file that says nothing more, as a commit brings it, in the project and in a small one.

    Its name has a slip, or a term that the project has not used yet, of which any correction is wrong.
    """
    rng = random.Random(repository)
    plain = [found for found in corpus.declarations if re.fullmatch("([A-Z][a-z]{3,})+", found.name)]
    for files in (corpus.files, {found.path: corpus.files[found.path] for found in rng.sample(plain, 12)}):
        changes, wanted, source, spoilt = {}, {}, {}, set()
        for found, term in zip(
            rng.choices(plain, k=2 * NEW_CLASSES), rng.sample(terms, 2 * NEW_CLASSES), strict=True
        ):
            at, word = rng.choice(list(enumerate(split_words(found.name))))
            if len(wanted) % 2:
                kind, word, name = NEW_TERM, term.title(), changed(found.name, at, term.title())
            else:
                listed = known_misspellings().get(word, [])
                frequent = [each for each in listed if zipf(each.lower())]
                slip = rng.choice(rng.choice([frequent, listed, []]) or [misspell(word, rng)])
                kind, name = "misspelling in a new class", changed(found.name, at, slip)
            if word not in spoilt and (kind == NEW_TERM or zipf(slip.lower()) < ORDINARY):
                spoilt.add(word)
                path = f"{folder_of(found.path)}/New{name}{Path(found.path).suffix}"
                new = structs.replace(found, name=f"New{name}", bases=(), path=path)
                changes[path] = structs.replace(corpus.files[found.path], declarations=(new,))
                wanted[new], source[new] = f"New{name if kind == NEW_TERM else found.name}", kind
        grown = corpus.updated(changes) if files is corpus.files else Corpus(files | changes)
        for case in cases_for(repository, source, wanted, grown, lambda path: ""):
            word = case.candidate and not case.candidate.model.startswith("word") and case.candidate.word
            if not case.candidate or (word and (case.source != NEW_TERM or word.lower() in terms)):
                yield case


def opened(root, work):
    """A project's corpus, scanned once, and its reader."""
    summaries = kept(work / f"{root.name}.scan", lambda: dict(Workspace(root).snapshot.summaries))

    def read(path):
        return (root / path).read_text(encoding="utf-8", errors="replace") if (root / path).is_file() else ""

    return Corpus(summaries), read


def project_cases(root, work, terms):
    corpus, read = opened(root, work)
    untouched = [
        Case(root.name, "untouched", each.declaration.name, None, each)
        for each in candidates_on(corpus.declarations, corpus, read)
    ]
    return len(corpus.declarations), [
        *untouched,
        *seeded_cases(root.name, corpus, read),
        *habit_cases(root.name, corpus, read),
        *new_class_cases(root.name, corpus, terms),
    ]


def rename_cases(rows, repos, work):
    for row in rows:
        corpus, read = opened(project_before(row, repos, work), work)
        found = next(each for each in corpus.named(row["old_name"]) if each.path == row["path"])
        yield from cases_for(
            row["repo"].partition("/")[2], {found: "rename"}, {found: row["new_name"]}, corpus, read
        )


def kept(file, compute):
    if not file.exists():
        file.write_bytes(pickle.dumps(compute()))
    return pickle.loads(file.read_bytes())


def version_of_rules():
    package = Path(clusterls.__file__).parent
    patterns = ("lexicon/*.py", "rules/*word*.py", "corpus/usage.py", "workspace/mentions.py")
    return zlib.crc32(b"".join(file.read_bytes() for each in patterns for file in sorted(package.glob(each))))


def issue_of(case):
    """Candidates that make the same change to different names are one issue, and share a label."""
    return case.repository, case.candidate.model, case.candidate.reason, case.candidate.word


def examples_of(cases):
    """Each case's example, and the verdict on each issue that has one."""
    with LABELS.open(encoding="utf-8") as file:
        labels = {tuple(row[:3]): row[3] == "yes" for row in csv.reader(file, delimiter="\t")}
    untouched = [case for case in cases if case.source == "untouched"]
    keys = [(case, (case.repository, case.name, case.candidate.suggestion)) for case in untouched]
    verdicts = {issue_of(case): labels[key] for case, key in keys if key in labels}
    copies = Counter(map(issue_of, untouched))
    examples = []
    for case in cases:
        candidate = case.candidate
        if case.source == "untouched":
            right, weight = verdicts.get(issue_of(case), False), 1 / copies[issue_of(case)]
        elif case.source == NEW_TERM:
            right, weight = False, 0.7
        else:
            right = candidate.suggestion == case.wanted
            weight = 1 if case.source == "rename" else SEEDED_WEIGHT[candidate.model]
            # A candidate about another word of the name may be right or wrong for all we know.
            weight *= right or (candidate.word or "") not in case.wanted
        examples.append(Example(case.repository, candidate.features, right, weight))
    return examples, verdicts


def sign_of(feature):
    return -1 if AGAINST.search(feature) else int(bool(FOR.search(feature)))


def report(cases, probabilities, examples, classes):
    best = {}
    for case, probability, example in sorted(
        zip(cases, probabilities, examples, strict=True), key=lambda row: row[1]
    ):
        group = case.candidate.model if case.source == "untouched" else case.source
        best[case.repository, group, case.name] = case.source, probability, example.right
    levels = list((LEAST_PROBABILITY | {"hint": LEAST_HINT}).items())
    noise = defaultdict(list)
    for (_, model, _), (source, probability, right) in best.items():
        level = next((name for name, least in levels if probability >= least), None)
        if source == "untouched" and level:
            noise[model, "info" if level == "warning" and model.startswith("word") else level].append(right)
    print_table(
        ("Model", "Severity", "Findings", "Per 1,000", "Right"),
        [
            (*key, len(rights), f"{1000 * len(rights) / classes:.2f}", f"{sum(rights) / len(rights):.0%}")
            for key, rights in sorted(noise.items())
        ],
    )
    return {
        least: Counter(
            source
            for source, probability, right in best.values()
            if (right or source == NEW_TERM) and probability >= least
        )
        for _, least in levels
    }


def gathered(args):
    args.work.mkdir(parents=True, exist_ok=True)
    version, classes, cases = version_of_rules(), 0, []
    terms = kept(
        args.work / "terms", lambda: shared_terms(opened(root, args.work)[0] for root in args.repositories)
    )
    for root in args.repositories:
        count, found = kept(
            args.work / f"{root.name}.{version}", lambda root=root: project_cases(root, args.work, terms)
        )
        classes, cases = classes + count, cases + found
    if args.data:
        rows = [row for row in inferable_renames(args.data) if row["kind"] != "missing_suffix"]
        cases += kept(
            args.work / f"renames.{version}", lambda: list(rename_cases(rows, args.repos, args.work))
        )
    return classes, cases


def parser():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", type=Path)
    parser.add_argument("--data", type=Path, help="the folder with renames.tsv")
    parser.add_argument("--repos", type=Path, help="a folder of full clones, each under its name")
    parser.add_argument(
        "--work", type=Path, required=True, help="keeps scans and features; empty it to rescan"
    )
    return parser


def main():
    classes, everything = gathered(parser().parse_args())
    cases = [case for case in everything if case.candidate]
    examples, _ = examples_of(cases)
    probabilities = [0.0] * len(cases)
    for model in SEEDED_WEIGHT:
        places = [at for at, case in enumerate(cases) if case.candidate.model == model]
        chosen = [examples[at] for at in places]
        save(model, fit(chosen, STRENGTH, sign_of), floor=LEAST_HINT)
        for at, probability in zip(places, cross_validated(chosen, STRENGTH, sign=sign_of), strict=True):
            probabilities[at] = min(probability, cases[at].candidate.ceiling)
    restored = report(cases, probabilities, examples, classes)
    totals = Counter(source for _, source, _ in {case[:3] for case in everything} if source != "untouched")
    print_table(
        ("Fault", "Cases", *[f"At {least}" for least in restored]),
        [
            (
                source,
                total,
                *[f"{counts[source]} ({counts[source] / total:.1%})" for counts in restored.values()],
            )
            for source, total in sorted(totals.items())
        ],
    )
    return cases, probabilities


if __name__ == "__main__":
    main()
