"""Names for a class that is not written yet."""

from collections.abc import Mapping, Sequence

from msgspec import structs

from clusterls.advice.groups import is_mark, label_in
from clusterls.config import Settings
from clusterls.corpus import Corpus
from clusterls.corpus.declared import Demand, demands_in, demands_on, is_about_tests, unmet
from clusterls.corpus.family import PREFIX, SUFFIX
from clusterls.corpus.traits import words_of
from clusterls.corpus.wording import requirement
from clusterls.labels.naming import with_label
from clusterls.labels.prediction import LikelyName, likely_names
from clusterls.labels.reasons import describe
from clusterls.labels.relatives import Relatives
from clusterls.labels.required import conforming
from clusterls.lexicon.respell import as_preferred
from clusterls.model import Declaration, FileSummary

_LEAST_PROBABILITY = (0, 0.01, 0.01, 0.05, 0.05)
"""For each place in the list."""
_LEAST_UNPRECEDENTED = 0.15
_FEWEST_RELATIVES = 3
_COMMON = 5
"""A last word is a common label if it ends this many names."""
_BARE = 0.6
"""Some names without a common label have a rare one, so the stem alone is discounted."""
_PREFIX_SHARE = 0.8


def names_for(
    draft: Declaration, corpus: Corpus, settings: Settings, known_as: str | None = None
) -> list[LikelyName]:
    """Likeliest first, and all as the settings ask. `known_as` is the draft's name in the corpus, if any."""
    return names_for_any({draft: 1}, corpus, settings, known_as)


def names_for_any(
    drafts: Mapping[Declaration, float], corpus: Corpus, settings: Settings, known_as: str | None = None
) -> list[LikelyName]:
    """For a class that is one of `drafts`, each with its probability."""
    offers: list[LikelyName] = []
    for draft, weight in drafts.items():
        vocabulary = corpus.vocabulary(draft)
        relatives = Relatives(draft, vocabulary, known_as)
        likely = list(filter(_has_precedent, likely_names(draft, vocabulary, known_as)))
        likely = _with_prefix([*likely, *_unlabelled(relatives, likely)], relatives)
        likely = _as_declared(likely, draft, _demands(draft, corpus, settings))
        for each in likely:
            name, _ = as_preferred(each.name, settings.preferred_spellings)
            offers.append(structs.replace(each, name=name, probability=weight * each.probability))
    ranked = enumerate(_merged(offers)[: len(_LEAST_PROBABILITY)])
    shown = [each for at, each in ranked if each.probability >= _LEAST_PROBABILITY[at]]
    taken = corpus.vocabulary(next(iter(drafts))).by("name")
    return [
        structs.replace(each, reason=f"{each.reason}; a class has this name already")
        if each.name in taken and each.name != known_as
        else each
        for each in shown
    ]


def _has_precedent(likely: LikelyName) -> bool:
    """The last word of one odd name, which may be a misspelling, is no label."""
    return len(likely.related) > 1 or likely.probability >= _LEAST_UNPRECEDENTED


def _merged(offers: list[LikelyName]) -> list[LikelyName]:
    """Likeliest first, and each name once, with the reason that adds most to its probability."""
    merged: dict[str, LikelyName] = {}
    for each in sorted(offers, key=lambda each: -each.probability):
        first = merged.setdefault(each.name, structs.replace(each, probability=0))
        merged[each.name] = structs.replace(first, probability=first.probability + each.probability)
    return sorted(merged.values(), key=lambda each: -each.probability)


def _unlabelled(relatives: Relatives, labelled: list[LikelyName]) -> list[LikelyName]:
    """The stem alone, as models and enums are named. It gets a share of what the labels leave over."""
    name, endings = relatives.found.name, relatives.vocabulary.by("last word")
    family = next((each for _, each in relatives.families if len(each.names) >= _FEWEST_RELATIVES), None)
    if family is None:
        return (
            [] if labelled else [LikelyName(name, 1, "there are too few related classes to learn from", ())]
        )
    plain = sorted(
        [
            each
            for each in family.names
            if len(words := words_of(each)) < 2 or len(endings[words[-1]]) < _COMMON
        ]
    )
    left = (1 - sum([each.probability for each in labelled])) * _BARE
    if labelled and relatives.vocabulary.named(name):
        return []  # The stem is a class already, so the new one is about it.
    reason = f"{len(plain):,} of its {len(family.names):,} closest relatives have no common label"
    return [LikelyName(name, max(left, 0) * len(plain) / len(family.names), reason, plain)] if plain else []


def _with_prefix(likely: list[LikelyName], relatives: Relatives) -> list[LikelyName]:
    """`I` for an interface or `Test` for a test, where nearly all relatives have it and the stem does not."""
    found = relatives.found
    for _, family in relatives.families:
        words = next(iter(family.counts(PREFIX)))
        if not words or (share := relatives.share(family, words, PREFIX)) < _PREFIX_SHARE:
            continue
        label = label_in(family, words, PREFIX)
        if (
            not is_mark(words[0])
            or label.is_on(found.name)
            or (is_about_tests(label) and not found.holds_tests)
        ):
            continue
        reason = describe(found, family, len(family.followers(words, PREFIX)), label.text, PREFIX)
        marked = [
            LikelyName(
                with_label(each.name, label.text, PREFIX),
                share * each.probability,
                f"{reason}; {each.reason}",
                each.related,
            )
            for each in likely
        ]
        return marked + [structs.replace(each, probability=(1 - share) * each.probability) for each in likely]
    return likely


def _demands(draft: Declaration, corpus: Corpus, settings: Settings) -> Sequence[Demand]:
    if not demands_in(settings):
        return ()
    beside = corpus.files.get(draft.path, FileSummary()).declarations
    return demands_on(draft, corpus.updated({draft.path: FileSummary((draft, *beside))}), settings)


def _as_declared(likely: list[LikelyName], draft: Declaration, demands: Sequence[Demand]) -> list[LikelyName]:
    """A declared suffix rules out the others. Prefixes and preferences change each name."""
    suffixes = [each for each in demands if each.label.side == SUFFIX and not each.instead_of]
    if suffixes:
        likely = [LikelyName(conforming(draft.name, suffixes), 1, requirement(suffixes[0]), ())]
    return [
        structs.replace(
            each,
            name=conforming(each.name, demands),
            reason="; ".join([each.reason, *map(requirement, unmet(each.name, demands))]),
        )
        for each in likely
    ]
