"""The names that a class could have instead, or that a new one could take."""

from collections.abc import Iterator, Sequence

from rapidfuzz.distance import OSA

from clusterls.corpus.family import PREFIX, SUFFIX, edge_of
from clusterls.corpus.traits import Words
from clusterls.labels.features import family_features, name_features, present_features
from clusterls.labels.naming import with_label
from clusterls.labels.relatives import Relatives
from clusterls.lexicon.forms import abbreviates, other_numbers
from clusterls.model import Declaration
from clusterls.scoring.candidates import Candidate, Context

_AGREEMENT = 0.9
_LEAST_SHARE = 0.25


def relabellings(declarations: Sequence[Declaration], context: Context) -> Iterator[Candidate]:
    for found in declarations:
        relatives = Relatives(found, context.corpus.vocabulary(found))
        words = relatives.words
        for edge in (SUFFIX, PREFIX, 2 * SUFFIX) if words else ():
            side, present = (SUFFIX if edge < 0 else PREFIX), edge_of(words, edge)
            for label, share in relatives.favourites(edge, _LEAST_SHARE if edge == SUFFIX else 0.5, 2).items():
                if label == present or (edge == 2 * SUFFIX and (label[-1] != words[-1] or len(words) < 2)):
                    continue
                if _is_attempt_at(present[0], label[0]):
                    continue
                shared = family_features(relatives, label, side, present)
                if shared.get("its closest relatives are named as it is", 0) > share + 0.2:
                    continue
                shared |= present_features(relatives, label, side, context.settings.threshold)
                if edge == SUFFIX:
                    yield _candidate(relatives, "suffix-added", label, side, 0, shared, context)
                    if len(words) > 1:
                        yield _candidate(relatives, "suffix-replaced", label, side, 1, shared, context)
                elif edge == PREFIX:
                    yield _candidate(relatives, "prefix-added", label, side, 0, shared, context)
                else:
                    yield _candidate(relatives, "suffix-completed", label, side, 1, shared, context)


def _candidate(
    relatives: Relatives, model: str, label: Words, side: int, replaced: int, features: dict[str, float], context: Context
) -> Candidate:
    found, family = relatives.found, relatives.strongest(label, side)
    whole = family.longest_label(label, side, _AGREEMENT)
    written, followers = family.spelling(whole, side), family.followers(whole, side)
    name = with_label(found.name, written, side, replaced=replaced, models=followers[:40])
    stem = relatives.words[: len(relatives.words) - replaced]
    features = features | name_features(relatives, label, side, stem, name, context.settings.threshold)
    verb = "end in" if side == SUFFIX else "begin with"
    reason = f"{len(followers):,} of {len(family.names):,} {family.trait} {family.value} {verb} `{written}`"
    return Candidate(found, name, reason, model, features, followers)


def _is_attempt_at(word: str, label: str) -> bool:
    """A misspelt, shortened or plural label is not missing, and is for the spelling rules to judge."""
    is_slip = len(label) > 4 and word[0] == label[0] and OSA.distance(word, label) <= len(label) // 5
    return is_slip or label in other_numbers(word) or abbreviates(word, label) or abbreviates(label, word)
