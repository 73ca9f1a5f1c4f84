"""Which words a typing slip could have come from, and what kind of slip it would be."""

from functools import lru_cache

from clusterls.lexicon.tables import look_up
from clusterls.lexicon.words import ORDINARY, borrowed, is_compound, stems_of, zipf

VOWELS = frozenset("aeiou")
_DOUBLING, _SWAP = "a doubled letter or a plural is wrong", "two letters are swapped"
_FIRST_LETTER, _TWO_SLIPS = "the first letter is wrong or missing", "it would take two slips"
SLIP_ODDS = {_DOUBLING: 2, _SWAP: 2, "a letter is missing": 1, _FIRST_LETTER: -2, _TWO_SLIPS: -5}
"""Roughly how much likelier than others a kind of slip is. It only puts a word's corrections in order."""
_LONG_WORD = 8
"""From this length on, a word is still recognisable after two slips."""


def slip_keys(word: str) -> set[str]:
    """Two words a slip apart share one of these, so near words are looked up and never searched for."""
    return {word, "".join(sorted(word)), *[word[:at] + word[at + 1 :] for at in range(len(word))]}


@lru_cache(maxsize=64)
def by_slip_key(words: frozenset[str]) -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for word in words:
        for key in slip_keys(word):
            index.setdefault(key, []).append(word)
    return index


def english_near(word: str) -> set[str]:
    """English words that start as `word` does, and may be a slip away."""
    keys = slip_keys(word) | {word.removesuffix("ys") + "ies"}
    return {near for key in keys for near in look_up("near", key).split() if near[0] == word[0]}


def edit_distance(one: str, other: str) -> int:
    """A swap of two neighbouring letters counts as one edit."""
    from rapidfuzz.distance import OSA  # Most runs of the hook never need it, and it is slow to import.

    return OSA.distance(one, other)


def slip_kind(written: str, meant: str) -> str | None:
    """How `meant` became `written`, or None if that is no slip."""
    head = _common_start(written, meant)
    tail = _common_start(written[head:][::-1], meant[head:][::-1])
    typed, lost = written[head : len(written) - tail], meant[head : len(meant) - tail]
    if len(typed) == 2 and typed == lost[::-1]:
        return _SWAP
    if written[1:] == meant:  # A letter in front is a prefix, as in `vtable` and `mmap`.
        return None
    if (typed, lost, meant[head + 2 :]) == ("y", "ie", "s") or (head and typed + lost == meant[head - 1]):
        return _DOUBLING
    if max(len(typed), len(lost)) != 1:
        if typed == lost or not head or len(meant) < _LONG_WORD or not slip_keys(written) & slip_keys(meant):
            return None
        return "letters are shuffled" if sorted(typed) == sorted(lost) and len(typed) < 5 else _TWO_SLIPS
    if not head:
        return _FIRST_LETTER
    if tail and typed in VOWELS and lost in VOWELS:
        return "a vowel is wrong"
    fault = "wrong" if typed and lost else "extra" if typed else "missing"
    # The last letter is told apart, since people vary it on purpose: `jsonb`.
    return f"a letter is {fault}" if tail else f"the last letter is {fault}"


def _common_start(one: str, other: str) -> int:
    return next((at for at, letter in enumerate(one) if letter != other[at : at + 1]), len(one))


def slip_features(written: str, meant: str) -> dict[str, float]:
    """What the dictionary says for and against `written` being a slip for `meant`."""
    known = zipf(written)
    stems = {stem for stem in stems_of(written) | {written} if zipf(stem) >= ORDINARY - 0.5}
    shared = stems & (stems_of(meant) | {meant})
    root = 0 if shared else max(map(zipf, stems - {written}), default=0)
    # `Matchers` is no slip for `Matches`, but `Stoped` and `Convertable` are misformed.
    is_misformed = slip_kind(written, meant) == _DOUBLING or written[-3:] == meant[-3:]
    return {
        "English text has the word": min(known, ORDINARY),
        "the word is a term that other languages borrow": known < ORDINARY and borrowed(written) > 0,
        "the correction is a hundred times commoner": known > 0 and zipf(meant) - known >= 2,
        "nothing explains the word": not (known or stems or is_compound(written) or borrowed(written)),
        "the correction is common English": min(zipf(meant), 4.5),
        "the correction is a common term": min(borrowed(meant), 3.5),
        "the word starts a longer one": bool(look_up("starts", written)) and not meant.startswith(written),
        "the correction is a long word": max(min(len(meant), 10) - 4, 0),
        "the word is derived from a common one": min(max(root - 2, 0), 2),
        "the two are forms of one word": bool(shared) and not is_misformed,
        "the word is two words joined": is_compound(written),
    }
