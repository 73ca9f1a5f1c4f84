"""Fit the weights of the label models, and report what they do on repositories kept out of the fit.

Three things teach them. A class whose label was spoilt should get its name back. An untouched class should
get nothing. And where label_verdicts.tsv, which is model-labelled, says whether a suggestion for an untouched
class is reasonable, that overrules the second.
"""

import argparse
import gc
import pickle
import random
import re
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from clusterls.config import Settings
from clusterls.corpus import Corpus
from clusterls.corpus.traits import words_of
from clusterls.labels.features import edit_features
from clusterls.labels.prediction import alternatives, new_names
from clusterls.labels.relatives import RELATIVES
from clusterls.paths import folders_above
from clusterls.rules import file_name
from clusterls.scoring.candidates import Context
from clusterls.scoring.scorer import LEAST_PROBABILITY
from clusterls.scoring.vetoes import impossibility, is_old_migration
from clusterls.workspace import Workspace
from common import print_table
from fitting import Example, cross_validated, fit, save
from label_faults import (
    COMMON,
    INVENTED,
    on_new_topic,
    project_labels,
    read_verdicts,
    renamed,
    spoilt_name,
    victims,
)

SEEDED = {"dropped": 0.13, "swapped": 0.08, "rival": 0.05, "prefix dropped": 0.05, "word dropped": 0.03}
"""The share of a repository's classes that get each fault."""
WEIGHTS = {"dropped": 0.3, "swapped": 0.15, "rival": 0.2, "prefix dropped": 0.2, "word dropped": 0.05}
"""Of a seeded fault against an untouched class. They say how often a new class is expected to have each."""
NEW_TOPIC = 0.3
"""The share of faults that are in a class on a topic that the project has no name for yet."""
SYNONYM_WEIGHT = 4
"""Real rivals are mostly synonyms, while few seeded ones can be."""
VERDICT_WEIGHTS = {None: 1, True: 4, False: 5}
STRENGTH = 3
LARGE_PROJECT = 2500
"""Repositories with more classes count no more than this."""
SMALL_PROJECTS = 6
SUPPORT = re.compile(
    r"(?<!never )have the label|(has|holds?) the (label|word|new name)$|called so|take the label"
    r"|labelled with|two words|and the label says so|means the same"
)
OBJECTION = re.compile(r"never have|named as it is|differ from it|another class|only exception|would say so")
EVIDENCE = {
    "nothing": ("nothing",),
    "bases and ancestors": ("base", "subclass", "ancestor", "derives", "extend"),
    "annotations": ("annotation",),
    "folders": ("folder",),
    "the file's name": ("file",),
    "the tree's neighbours and the cluster's labels": ("tree", "cluster"),
    "other names with its words": ("other names", "two words", "begin like", "class's name", "same name"),
    "how it differs from those with the label": ("differ from it",),
    "the present ending": ("present word", "named as it is", "exception of its form", "named after a base"),
}
"""Kinds of evidence, each with what its features' names contain."""
SUMMING = ("closest", "nearly all", "all the others", "take the label", "only exception")


class Case(NamedTuple):
    repository: str
    fault: str
    declaration: object
    answer: str | None
    candidates: list
    weight: float
    is_small: bool = False


def is_new(case):
    return INVENTED in (case.answer or "")


def is_answer(suggestion, case):
    """A new topic stands in place of all but the label's last word, so a longer label is right too."""
    if is_new(case) and case.fault != "prefix dropped":
        *stem, label = words_of(case.answer)
        return (
            words_of(suggestion)[-1] == label
            and words_of(suggestion)[: len(stem)] == tuple(stem)
            and (
                case.fault in ("dropped", "draft")
                or words_of(case.declaration.name)[-1] not in words_of(suggestion)
            )
        )
    return suggestion == case.answer


def sign(feature):
    return -1 if OBJECTION.search(feature) else 1 if SUPPORT.search(feature) else 0


def cases_of(root):
    """From the whole repository, and from some of its folders as if each were a small project."""
    corpus, rng = Workspace(root, settings=Settings()).corpus(), random.Random(0)
    result = cases_in(root.name, corpus, rng, COMMON)
    sizes = Counter(folder for found in corpus.declarations for folder in folders_above(found.path))
    small = sorted(folder for folder, size in sizes.items() if 10 <= size <= 100)
    for folder in rng.sample(small, min(SMALL_PROJECTS, len(small))):
        files = {path: summary for path, summary in corpus.files.items() if path.startswith(f"{folder}/")}
        result += [each._replace(is_small=True) for each in cases_in(root.name, Corpus(files), rng, 5)]
    return result


def both_edits(declarations, context):
    return [each for candidates in alternatives(declarations, context) for each in candidates]


def cases_in(repository, corpus, rng, common):
    def cases(fault, answers, corpus, weight, source=both_edits):
        context, offers = Context(corpus, Settings()), defaultdict(list)
        for each in source(list(answers), context):
            if not impossibility(each, context):
                features = {name: float(value) for name, value in each.features.items() if value}
                offer = each.model, each.suggestion, features, each.reason, each.ceiling
                offers[each.declaration].append(offer)
        return [
            Case(repository, fault, found, answer, offers[found], weight) for found, answer in answers.items()
        ]

    def drafts(declarations, context):
        return [each for found in declarations for each in new_names(found, context.corpus.vocabulary(found))]

    context, size = Context(corpus, Settings()), len(corpus.declarations)
    untouched = dict.fromkeys(found for found in corpus.declarations if not is_old_migration(found, context))
    result = cases("untouched", untouched, corpus, min(1, LARGE_PROJECT / size))
    if common == COMMON:
        result += [
            each for each in cases("file", untouched, corpus, 1, file_name.candidates) if each.candidates
        ]
    for fault, share in SEEDED.items():
        chosen, labels = victims(corpus, fault, common), project_labels(corpus, common)
        chosen = rng.sample(chosen, min(round(share * min(size, LARGE_PROJECT)), len(chosen)))
        step = size // 70 + 1  # Several at once is quicker, and barely harder.
        for start in range(0, len(chosen), step):
            batch = chosen[start : start + step]
            right = {each: each.name for each in batch}
            right |= {
                each: on_new_topic(each.name, fault, rng)
                for each in batch
                if rng.random() < NEW_TOPIC and fault != "word dropped"
            }
            names = {each: spoilt_name(name, fault, labels, rng) for each, name in right.items()}
            after, spoilt = renamed(corpus, names, lambda was: right[was] == was.name and rng.random() < 0.1)  # noqa: B023
            answers = {now: right[was] for was, now in spoilt.items()}
            result += cases(fault, answers, after, 1)
            if fault == "dropped" and start < len(chosen) / 2:
                result += cases("draft", answers, after, 1, drafts)
    return result


def cached_cases(root, cache):
    file = cache and cache / f"{root.name}.pickle"
    if file and file.exists():
        return [Case(*each) for each in pickle.loads(file.read_bytes())]
    cases = cases_of(root)
    if file:
        file.write_bytes(pickle.dumps(list(map(tuple, cases))))
    return cases


def with_edits_chosen(cases, verdicts):
    """Fit the choice between adding a label and replacing the last word, and keep the chosen of each pair."""
    pairs, examples = [], []
    for at, case in enumerate(cases):
        for added, replaced in pairwise(case.candidates):
            if (added[0], replaced[0], added[3]) == ("suffix-added", "suffix-replaced", replaced[3]):
                is_added, is_replaced = (is_right(each[1], case, verdicts)[0] for each in (added, replaced))
                weight = (is_added != is_replaced) * WEIGHTS.get(case.fault, VERDICT_WEIGHTS[True])
                features = {
                    name: value for name, value in edit_features(added[2], replaced[2]).items() if value
                }
                examples.append(Example(case.repository, features, is_replaced, weight))
                pairs.append((at, added, replaced))
    save("suffix-edit", fit([each for each in examples if each.weight], 0.5))
    chosen = [list(case.candidates) for case in cases]
    for (at, added, replaced), probability in zip(pairs, cross_validated(examples, 0.5), strict=True):
        chosen[at].remove(added if probability > 0.5 else replaced)
    return [case._replace(candidates=kept) for case, kept in zip(cases, chosen, strict=True)]


def is_right(suggestion, case, verdicts):
    """And the verdict that says so, if there is one."""
    if case.answer:
        return is_answer(suggestion, case), None
    verdict = verdicts.get((case.repository, case.declaration.name, suggestion))
    return bool(verdict), verdict


def without(features, words):
    """Features that sum up several families would still carry what is left out, so they are redone or go."""
    kept = {
        name: value for name, value in features.items() if not any(map(name.__contains__, words + SUMMING))
    }
    for vote in ("have the label", "are named as it is"):
        votes = [kept.get(f"{who} {vote}", 0) for who in RELATIVES.values()]
        kept[f"its closest relatives {vote}"] = max(votes)
    return kept


def examples_by_model(cases, verdicts, left_out=()):
    """For each model: its examples, and each one's case, suggestion, verdict and ceiling."""
    groups = defaultdict(lambda: ([], []))
    for at, case in enumerate(cases):
        for model, suggestion, features, _, ceiling in case.candidates:
            right, verdict = is_right(suggestion, case, verdicts)
            features = without(features, left_out) if left_out else features
            weight = case.weight * WEIGHTS.get(case.fault, 1) * VERDICT_WEIGHTS[verdict]
            if case.fault == "rival" and "its present word means the same" in features:
                weight *= SYNONYM_WEIGHT
            # A new topic may have cost the name its label at the other end, too.
            if is_new(case):
                weight *= (model == "prefix-added") == (case.fault == "prefix dropped")
            groups[model][0].append(Example(case.repository, features, right, weight))
            groups[model][1].append((at, suggestion, verdict, ceiling))
    return groups


def best_offers(groups):
    """Each case's likeliest candidate, by weights that were fitted without its repository."""
    best = {}
    for examples, places in groups.values():
        probabilities = cross_validated(examples, STRENGTH, sign=sign)
        for probability, (at, suggestion, verdict, ceiling) in zip(probabilities, places, strict=True):
            if min(probability, ceiling) > best.get(at, (0,))[0]:
                best[at] = min(probability, ceiling), suggestion, verdict
    return best


def outcome(cases, best, least, most=1.1):
    """Means over repositories: the share of each fault restored, and of untouched classes reported."""
    hits, verdicts = defaultdict(lambda: defaultdict(list)), []
    for at, case in enumerate(cases):
        probability, suggestion, verdict = best.get(at, (0, None, None))
        is_reported = least <= probability < most
        measure = "small, " * case.is_small + "new, " * is_new(case) + case.fault
        hits[measure][case.repository].append(
            is_reported and (not case.answer or is_answer(suggestion, case))
        )
        verdicts += [verdict] if is_reported and verdict is not None and not case.is_small else []
    shares = {fault: np.mean(list(map(np.mean, each.values()))) for fault, each in hits.items()}
    return shares | {"reasonable": np.mean(verdicts or [0]), "read": len(verdicts)}


def restored_at(cases, best, per_thousand):
    """The share of dropped labels restored, at the probability that gives so many findings."""
    untouched = [
        best.get(at, (0,))[0]
        for at, case in enumerate(cases)
        if case.fault == "untouched" and not case.is_small
    ]
    return outcome(cases, best, np.quantile(untouched, 1 - per_thousand / 1000))["dropped"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", type=Path)
    parser.add_argument("--cache", type=Path, help="a folder for the examples; empty it when features change")
    parser.add_argument("--evidence", action="store_true", help="also refit without each kind of evidence")
    args = parser.parse_args()
    gc.disable()
    everything = [case for root in args.repositories for case in cached_cases(root.resolve(), args.cache)]
    cases, verdicts = [case for case in everything if case.fault not in ("draft", "file")], read_verdicts()

    cases = with_edits_chosen(cases, verdicts)
    groups = examples_by_model(cases, verdicts)
    best = best_offers(groups)
    for name, (examples, _) in groups.items():
        save(name, fit(examples, STRENGTH, sign))
    others = examples_by_model([case for case in everything if case.fault in ("draft", "file")], verdicts)
    for name, (examples, _) in others.items():
        save(name, fit(examples, 0.3, sign))

    rows, measures = [], (*SEEDED, "new, dropped", "small, dropped", "small, untouched")
    for least in (0.8, LEAST_PROBABILITY["info"], 0.5, 0.35, LEAST_PROBABILITY["hint"], 0.15, 0.1):
        shares = outcome(cases, best, least)
        noise = f"{1000 * shares['untouched']:.1f}", f"{shares['reasonable']:.0%} of {shares['read']}"
        rows.append((least, *noise, *[f"{shares[measure]:.1%}" for measure in measures]))
    print_table(("From probability", "Findings per 1,000", "Reasonable", *measures), rows)
    if args.evidence:
        rows = []
        for kind, words in EVIDENCE.items():
            offers = best_offers(examples_by_model(cases, verdicts, words))
            rows.append((kind, *[f"{restored_at(cases, offers, n):.1%}" for n in (3, 20)]))
        print_table(("Left out", "Restored at 3 findings per 1,000", "at 20"), rows)
    return everything, cases, best


if __name__ == "__main__":
    main()
