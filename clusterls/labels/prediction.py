"""The names that a class could have instead, or that a new one could take."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, islice

from msgspec import Struct
from rapidfuzz.distance import OSA

from clusterls.corpus import Vocabulary
from clusterls.corpus.family import PREFIX, SUFFIX, edge_of
from clusterls.corpus.traits import Words, bases_of, file_words, words_of
from clusterls.labels.features import contrast_features, family_features, name_features, present_features
from clusterls.labels.naming import with_label
from clusterls.labels.reasons import describe
from clusterls.labels.relatives import Relatives, families_of
from clusterls.labels.roles import BUILDING_BLOCKS, are_synonyms
from clusterls.lexicon.forms import abbreviates, other_numbers
from clusterls.model import Declaration
from clusterls.paths import folder_of
from clusterls.scoring.candidates import Candidate, Context, Features
from clusterls.scoring.scorer import LEAST_PROBABILITY, probability_of
from clusterls_engine.names.labels import STOP_WORDS

_AGREEMENT = 0.9
"""The share of a label's followers that must also have the word before it, for that to be suggested too."""
_LEAST_FOR_PHRASE = 6
_MARGIN = 0.15
"""A suggestion is never likelier than the share of relatives behind it, plus this. So a run that shows no
hints need only look at the exceptions of firm conventions."""


class LikelyName(Struct, frozen=True):
    name: str
    probability: float
    reason: str
    related: Sequence[str]


def relabellings(declarations: Sequence[Declaration], context: Context) -> Iterator[Candidate]:
    """Each label that some family of a class favours, added to its name or in place of its own."""
    least_share = max(context.least_probability, LEAST_PROBABILITY["hint"]) - _MARGIN
    for found in declarations:
        vocabulary, words, relatives = context.corpus.vocabulary(found), words_of(found.name), None
        for (label, side), share in _rival_labels(found, vocabulary, least_share).items():
            if not _may_take(words, label, side) or _runs_into(found.name, label, side):
                continue
            relatives = relatives or Relatives(found, vocabulary)
            shared = family_features(relatives, label, side, edge_of(words, side * len(label)))
            if shared.get("its closest relatives are named as it is", 0) > share + 0.1:
                continue
            shared |= present_features(relatives, label, side)
            for model, replaced in _edits(words, label, side):
                candidate = _candidate(relatives, model, label, side, replaced, shared, share + _MARGIN)
                new = candidate.suggestion or ""
                keeps_topic = not set(words_of(new)).isdisjoint(words[: len(words) - replaced])
                beside = vocabulary.family("folder", folder_of(found.path)).names
                if keeps_topic and (found.nested or new not in beside):
                    yield candidate


def _rival_labels(found: Declaration, vocabulary: Vocabulary, least: float) -> dict[tuple[Words, int], float]:
    """The labels that the class lacks, each with its side and the largest share of a family that has it."""
    words = words_of(found.name)
    shares: dict[tuple[Words, int], float] = {}
    if not words:
        return {}
    for _, family in families_of(found, vocabulary, 3):
        for share, label, side in family.favourites:
            if share < least:
                break
            is_related = family.trait != "base ending" or family.value in label
            if edge_of(words, side * len(label)) != label and is_related:
                shares[label, side] = max(share, shares.get((label, side), 0))
    # The file or an interface may spell the whole name: `Cart` in CartService.java, or of `ICartService`.
    for model in (file_words(found.path), *map(words_of, bases_of(found))):
        stem = model[1:-1] if model[:1] == ("i",) else model[:-1]
        is_spelt = stem and stem in (words, words[:-1]) and model[-1] != words[-1]
        if is_spelt and len(vocabulary.by("last word").get(model[-1], ())) > 2:
            shares[model[-1:], SUFFIX] = 1
    return shares


def new_names(draft: Declaration, vocabulary: Vocabulary, known_as: str | None = None) -> list[Candidate]:
    """For a class that so far has only the stem of a name."""
    relatives = Relatives(draft, vocabulary, known_as)
    shares: dict[Words, float] = {}
    for _, family in relatives.families:
        for label in islice(family.counts(SUFFIX), 5):
            shares[label] = max(relatives.share(family, label, SUFFIX), shares.get(label, 0))
    labels = sorted(filter(shares.get, shares), key=lambda label: (-shares[label], label))[:10]
    pairs = vocabulary.family("word", "".join(relatives.words[-1:])).counts(2 * SUFFIX)
    labels += islice((pair[1:] for pair in pairs if pair[:-1] == relatives.words[-1:]), 3)
    labels += [words_of(base)[-1:] for base in sorted(bases_of(draft))]
    return [
        _candidate(relatives, "new-name", label, SUFFIX, 0, family_features(relatives, label, SUFFIX), 1)
        for label in dict.fromkeys(labels)
        if label and _is_word(label, SUFFIX)
    ]


def likely_names(draft: Declaration, vocabulary: Vocabulary, known_as: str | None = None) -> list[LikelyName]:
    """Likeliest first. `known_as` is the name that the vocabulary holds the draft under, if it does."""
    candidates = new_names(draft, vocabulary, known_as)
    probabilities = [probability_of(each.model, each.features) for each in candidates]
    total = max(sum(probabilities), 1)
    names: dict[str, LikelyName] = {}
    for probability, each in sorted(zip(probabilities, candidates, strict=True), key=lambda pair: -pair[0]):
        if name := each.suggestion:
            names.setdefault(name, LikelyName(name, probability / total, each.reason, sorted(each.related)))
    return list(names.values())


def _edits(words: Words, label: Words, side: int) -> list[tuple[str, int]]:
    """The models to ask, each with the number of words that the label replaces."""
    if side == PREFIX:
        return [("prefix-added", 0)]
    if len(label) > 1:
        return [("suffix-completed", 1)]
    replacing = [("suffix-replaced", 1)] if len(words) > 1 else []
    return replacing if are_synonyms(words[-1], label[0]) else [("suffix-added", 0), *replacing]


def _may_take(words: Words, label: Words, side: int) -> bool:
    if words[-1] in BUILDING_BLOCKS or not _is_word(label, side):
        return False
    if len(label) > 1 and (len(words) < 2 or words[-1] != label[-1]):
        return False
    new, present = label[0], edge_of(words, side * len(label))[0]
    return not (set(words) & {new, *other_numbers(new)} or _is_attempt_at(present, new))


def _runs_into(name: str, label: Words, side: int) -> bool:
    """`ICSharpHelper` has its `I`, and `Screenlogic` its `ScreenLogic`."""
    letters, bare = "".join(label), name.strip("_0123456789")
    if len(letters) == 1:
        return bare[:2].isupper() and bare[0].lower() == letters
    return (bare.lower().endswith if side == SUFFIX else bare.lower().startswith)(letters)


def _has_inside(words: Words, label: Words, side: int) -> bool:
    """True for `SeriesNfoSeason` and `NfoProvider`, which would give the name a second `Nfo`."""
    from_edge = words[::side]
    return not set(label).isdisjoint(dropwhile(label.__contains__, from_edge))


def _is_word(label: Words, side: int) -> bool:
    """False for the `V` of `AppenderV2` and the `To` of `MigrationTo42`."""
    return STOP_WORDS.isdisjoint(label) and (side == PREFIX or min(map(len, label)) > 1)


def _is_attempt_at(word: str, label: str) -> bool:
    """A misspelt or shortened label is not missing, and is for the spelling rules to judge."""
    is_slip = len(label) > 4 and word[0] == label[0] and OSA.distance(word, label) <= len(label) // 5
    return is_slip or abbreviates(word, label) or abbreviates(label, word)


def _candidate(
    relatives: Relatives,
    model: str,
    label: Words,
    side: int,
    replaced: int,
    shared: Features,
    ceiling: float,
) -> Candidate:
    found, family = relatives.found, relatives.strongest(label, side)
    whole = family.longest_label(label, side, _AGREEMENT)
    if family.counts(side * len(whole))[whole] < _LEAST_FOR_PHRASE or _has_inside(
        relatives.words, whole, side
    ):
        whole = label
    written, followers = family.spelling(whole, side), family.followers(whole, side)
    name = with_label(found.name, written, side, replaced=replaced, models=followers[:40])
    stem = relatives.words[: len(relatives.words) - replaced]
    features = {
        **shared,
        **name_features(relatives, label, side, stem, name),
        **contrast_features(relatives, family, label, side, stem),
    }
    reason = describe(found, family, len(followers), written, side)
    return Candidate(found, name, reason, model, features, followers, ceiling=ceiling)
