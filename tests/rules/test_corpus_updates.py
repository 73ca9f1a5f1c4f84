"""A corpus that was updated step by step equals one that was built afresh."""

import random

import pytest

from clusterls.corpus import Corpus
from clusterls.corpus.traits import TRAITS
from clusterls.model import Declaration, FileSummary

WORDS = ["Order", "Task", "View", "Model"]


def contents(corpus):
    def counted(family):
        return sorted(family.members), [list(family.counts(edge).items()) for edge in (-2, -1, 1)]

    found = {}
    for language, vocabulary in corpus.vocabularies.items():
        found[language] = list(vocabulary.containing("e"))
        for trait in TRAITS:
            for value in vocabulary.by(trait):
                family = vocabulary.family(trait, value)
                parts = {sort: counted(part) for sort, part in family.by_sort.items()}
                found[language, trait, value] = counted(family), parts
    return found


@pytest.mark.parametrize("seed", range(3))
def test_updates_equal_a_fresh_corpus(seed):
    rng, corpus = random.Random(seed), Corpus({})

    def invent(path, line):
        name = "".join(rng.choices(WORDS, k=rng.randint(1, 3)))
        kind, bases = rng.choice(["class"] * 5 + ["enum"]), tuple(rng.sample(WORDS, rng.randrange(2)))
        return Declaration(path, line, 1, name, name, kind, bases, "csharp", partial=rng.random() < 0.1)

    for _ in range(25):
        changes = {}
        for path in rng.sample(["a/x.cs", "a/y.cs", "b/x.cs", "tests/z.cs"], rng.randint(1, 2)):
            old = {found.line: found for found in corpus.files.get(path, FileSummary()).declarations}
            lines = [old[n] if n in old and rng.random() < 0.7 else invent(path, n) for n in range(1, 6)]
            changes[path] = FileSummary(tuple(lines[: rng.randint(3, 5)])) if rng.random() < 0.9 else None
        corpus = corpus.updated(changes)
        assert contents(corpus) == contents(Corpus(corpus.files))
