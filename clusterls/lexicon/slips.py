"""Which words a typing slip could have come from, and what kind of slip it would be."""

from collections.abc import Iterable
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA, Postfix, Prefix

from clusterls.lexicon.forms import VOWELS
from clusterls.lexicon.tables import commonest
from clusterls.lexicon.words import ORDINARY, is_compound, is_foreign, stems_of, zipf

LONGEST_WORD = 40
FAR_SLIPS = ("letters shuffled", "two slips")
_LONG_WORD = 8
"""From this length on, a word is still recognisable after two slips."""


class NearWords:
    """Two words a slip apart are equal once at most one letter is deleted from each, so none are compared."""

    def __init__(self, words: Iterable[str]) -> None:
        self._by_deletion: dict[str, list[str]] = {}
        for word in words:
            for key in _deletions(word) if 3 < len(word) < LONGEST_WORD else ():
                self._by_deletion.setdefault(key, []).append(word)

    def near(self, word: str) -> set[str]:
        """The words one slip away, and a few that are two."""
        return {near for key in _deletions(word) for near in self._by_deletion.get(key, ())} - {word}


def _deletions(word: str) -> list[str]:
    return [word, *[word[:at] + word[at + 1 :] for at in range(len(word))]]


@lru_cache(maxsize=1 << 14)
def english_near(word: str) -> frozenset[str]:
    """English words with the same first letter, one slip away or, for a long word, two."""
    slips = 1 + (len(word) >= _LONG_WORD)
    choices = _english_words(word[0], len(word))
    matches = process.extract(word, choices, scorer=OSA.distance, score_cutoff=slips, limit=None)
    return frozenset(match for match, distance, _ in matches if distance)


@cache
def _english_words(initial: str, length: int) -> list[str]:
    """The shorter the word, the commoner another must be to be worth comparing with it."""
    least = max(5.4 - 0.4 * length, 1.3)
    return [
        word
        for size in (length - 1, length, length + 1)
        for word in commonest("english", initial, size, least)
    ]


def slip_kind(written: str, meant: str) -> str | None:
    """How `meant` became `written`, or None if that is too far for a slip.

    The ends of a word are told apart, since that is where people vary one on purpose: `vtable`, `jsonb`.
    """
    head, tail = Prefix.similarity(written, meant), Postfix.similarity(written, meant)
    distance, is_anagram = OSA.distance(written, meant), sorted(written) == sorted(meant)
    longer = max(written, meant, key=len)
    if written.endswith("ys") and meant == written[:-2] + "ies":
        return "doubling or plural"
    if distance > 1:
        if distance > 2 or not head or len(meant) < _LONG_WORD:
            return None
        return "letters shuffled" if is_anagram else "two slips" if tail else None
    if is_anagram:
        return "letters swapped"
    if len(written) != len(meant) and head > 1 and longer[head] == longer[head - 1]:
        return "doubling or plural"
    if not head or written[1:] == meant:
        return "first letter"
    if len(written) == len(meant):
        return (
            "wrong last letter"
            if not tail
            else "wrong vowel"
            if {written[head], meant[head]} <= VOWELS
            else "wrong letter"
        )
    if len(written) < len(meant):
        return "missing letter" if tail else "missing last letter"
    return "extra letter" if tail else "extra last letter"


def slip_features(written: str, meant: str) -> dict[str, float]:
    """What the dictionary says for and against `written` being a slip for `meant`."""
    known, stems = zipf(written), {stem for stem in stems_of(written) if zipf(stem) >= ORDINARY - 0.5}
    shared = (stems | {written}) & (stems_of(meant) | {meant})
    root = 0 if shared else max(map(zipf, stems), default=0)
    is_other_ending = written[-1] != meant[-1] and written[-1] in "edrs" and meant[-1] in "edrs"
    return {
        "the word is listed": known > 0,
        "how common the word is": min(max(known - 1, 0), 3),
        "the word is ordinary English": known >= ORDINARY,
        "the correction is far commoner": min(max(zipf(meant) - known, 0), 3) if known else 0,
        "how common the correction is": min(zipf(meant), 4.5),
        "length of the correction": min(len(meant), 10) - 7,
        "the word is very short": max(5 - len(written), 0),
        "the word is derived from a common one": min(max(root - 2, 0), 2),
        "the word is both listed and derived": bool(known and root),
        "the two are forms of one word": bool(shared) and is_other_ending,
        "the word is a misformed derivation": bool(shared and stems) and written[-1] == meant[-1],
        "the word is two words joined": is_compound(written),
        "the word is of another language": is_foreign(written),
    }
