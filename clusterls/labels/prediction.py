"""The names that a class could have instead, or that a new one could take."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, islice

from msgspec import Struct

from clusterls.corpus import Vocabulary
from clusterls.corpus.family import PREFIX, SUFFIX, edge_of
from clusterls.corpus.traits import Words, bases_of, words_of
from clusterls.labels.features import (
    contrast_features,
    edit_features,
    family_features,
    name_features,
    present_features,
)
from clusterls.labels.naming import with_label
from clusterls.labels.proposals import firm_proposals
from clusterls.labels.reasons import describe
from clusterls.labels.relatives import Relatives
from clusterls.labels.roles import BUILDING_BLOCKS, are_synonyms
from clusterls.lexicon.forms import abbreviates, other_numbers
from clusterls.lexicon.slips import edit_distance
from clusterls.model import STUB_ENDINGS, Declaration
from clusterls.paths import folder_of
from clusterls.scoring.candidates import Candidate, Context, Features
from clusterls.scoring.scorer import probability_of
from clusterls_engine.names.labels import STOP_WORDS

_LEAST_FOR_PHRASE = 6
_LIKELIEST_HINT = 0.6


class LikelyName(Struct, frozen=True):
    name: str
    probability: float
    reason: str
    related: Sequence[str]


def relabellings(declarations: Sequence[Declaration], context: Context) -> Iterator[Candidate]:
    """Each label that some family of a class favours, added to its name or in place of its own."""
    for first, *replacing in alternatives(declarations, context):
        is_replaced = (
            replacing
            and probability_of("suffix-edit", edit_features(first.features, replacing[0].features)) > 0.5
        )
        yield replacing[0] if is_replaced else first


def alternatives(declarations: Sequence[Declaration], context: Context) -> Iterator[list[Candidate]]:
    """For each label, the ways to put it on: one, or else adding it and replacing the last word."""
    firm = firm_proposals(declarations, context.corpus)
    wants_hints = context.least_probability <= _LIKELIEST_HINT
    for found in declarations if wants_hints else firm:
        if found.path.endswith(STUB_ENDINGS):
            continue  # It describes a type that is named elsewhere.
        words, sure = words_of(found.name), firm.get(found, set())
        relatives = Relatives(found, context.corpus.vocabulary(found))
        favoured = _favoured(relatives) if wants_hints else set()
        for label, side in sorted(sure | favoured) if words else ():
            if _may_take(words, label, side) and not _runs_into(found.name, label, side):
                ceiling = 1 if (label, side) in sure else _LIKELIEST_HINT
                if candidates := list(_with_label(relatives, label, side, ceiling)):
                    yield candidates


def _favoured(relatives: Relatives) -> set[tuple[Words, int]]:
    labels = {(label, side) for _, family in relatives.families for _, label, side in family.favourites}
    endings = relatives.vocabulary.by("last word")
    return labels | {
        (label, SUFFIX) for label in _implied(relatives, 1) if len(endings.get(label[0], ())) > 4
    }


def _implied(relatives: Relatives, most: int) -> list[Words]:
    """The labels that commonly follow the name's last word, and the last words of its bases."""
    last = relatives.words[-1:]
    pairs = relatives.vocabulary.family("word", "".join(last)).counts(2 * SUFFIX)
    following = islice((pair[1:] for pair in pairs if pair[:-1] == last), most)
    return list(
        filter(None, [*following, *(words_of(base)[-1:] for base in sorted(bases_of(relatives.found)))])
    )


def _with_label(relatives: Relatives, label: Words, side: int, ceiling: float) -> Iterator[Candidate]:
    found, words = relatives.found, relatives.words
    shared = family_features(relatives, label, side, edge_of(words, side * len(label)))
    support = shared.get("its closest relatives have the label", float(ceiling == 1))
    if shared.get("its closest relatives are named as it is", 0) > support + 0.1:
        return
    shared |= present_features(relatives, label, side)
    # `GiftSwitch(Sensor, Switch)` has chosen among its bases' labels; `QuotaException(Exception)` has not.
    if side == SUFFIX and shared["it is named after a base"] and not are_synonyms(words[-1], label[-1]):
        ceiling = _LIKELIEST_HINT
    in_folder = relatives.vocabulary.family("folder", folder_of(found.path)).names
    for model, replaced in _edits(words, label, side):
        candidate = _candidate(relatives, model, label, side, replaced, shared, ceiling)
        new = candidate.suggestion or ""
        keeps_topic = not set(words_of(new)).isdisjoint(words[: len(words) - replaced])
        if keeps_topic and (found.nested or new not in in_folder):
            yield candidate


def new_names(draft: Declaration, vocabulary: Vocabulary, known_as: str | None = None) -> list[Candidate]:
    """For a class that so far has only the stem of a name."""
    relatives = Relatives(draft, vocabulary, known_as)
    shares: dict[Words, float] = {}
    for _, family in relatives.families:
        for label in islice(family.counts(SUFFIX), 5):
            shares[label] = max(relatives.share(family, label, SUFFIX), shares.get(label, 0))
    labels = sorted(filter(shares.get, shares), key=lambda label: (-shares[label], label))[:10]
    return [
        _candidate(relatives, "new-name", label, SUFFIX, 0, family_features(relatives, label, SUFFIX), 1)
        for label in dict.fromkeys(labels + _implied(relatives, 3))
        if _is_word(label, SUFFIX)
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
    is_slip = len(label) > 4 and word[0] == label[0] and edit_distance(word, label) <= len(label) // 5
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
    whole = family.longest_label(label, side)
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
