"""The exceptions to firm conventions. Only they can get an info, so most classes cost next to nothing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from clusterls.corpus import Corpus, Vocabulary
from clusterls.corpus.corpus import by_language
from clusterls.corpus.family import PREFIX, SUFFIX, edge_of
from clusterls.corpus.traits import Words, bases_of, file_words, sort_of, words_of
from clusterls.corpus.vocabulary import grouped
from clusterls.model import Declaration

_FIRM_TRAITS = ("base", "base ending", "annotation", "header in folder", "kind")
_FIRM_SHARE = {SUFFIX: 0.67, 2 * SUFFIX: 0.8, PREFIX: 0.8}

Proposal = tuple[Words, int]
"""A label and its side."""


def firm_proposals(declarations: Sequence[Declaration], corpus: Corpus) -> dict[Declaration, set[Proposal]]:
    """For each class, the labels that it lacks and that most of the classes declared like it have."""
    proposals = defaultdict(set)
    for judged in by_language(declarations).values():
        vocabulary = corpus.vocabulary(judged[0])
        for found, proposal in (*_exceptions(judged, vocabulary), *_spelt_out(judged, vocabulary)):
            proposals[found].add(proposal)
    return proposals


def _exceptions(judged: list[Declaration], vocabulary: Vocabulary) -> Iterator[tuple[Declaration, Proposal]]:
    for trait in _FIRM_TRAITS:
        everyone = vocabulary.by(trait)
        groups = everyone if len(judged) == len(vocabulary.declarations) else grouped(judged, trait)
        for value, members in groups.items():
            if len(everyone.get(value, ())) < 4:
                continue
            whole = vocabulary.family(trait, value)
            for family in {*whole.by_sort.values(), *[whole] * (trait == "base")}:
                for share, label, side in family.favourites:
                    if _FIRM_SHARE[side * len(label)] <= share < 1:
                        for found in members:
                            lacks_it = edge_of(words_of(found.name), side * len(label)) != label
                            if lacks_it and family.sort in (None, sort_of(found)):
                                yield found, (label, side)


def _spelt_out(judged: list[Declaration], vocabulary: Vocabulary) -> Iterator[tuple[Declaration, Proposal]]:
    """A file or an interface may spell the whole name: `Cart` in CartService.java, or of `ICartService`.

    It counts only where most others take the word: in many projects `Zone` belongs in zone.entity.ts.
    """
    for found in judged:
        words = words_of(found.name)
        for at, model in enumerate((file_words(found.path), *map(words_of, bases_of(found)))):
            if model[-1:] == words[-1:]:
                continue
            stem = model[1:-1] if model[:1] == ("i",) else model[:-1]
            if stem and stem in (words, words[:-1]):
                family = vocabulary.family("base ending" if at else "file ending", model[-1])
                if family.counts(SUFFIX)[model[-1:]] >= max(3, len(family.names) / 2):
                    yield found, (model[-1:], SUFFIX)
