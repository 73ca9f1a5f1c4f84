"""Which words a typing slip could have come from, and how likely each slip is."""

import re
from bisect import bisect_right
from string import ascii_lowercase

from rapidfuzz import process
from rapidfuzz.distance import OSA, Postfix, Prefix

from clusterls.rules import english
from clusterls.rules.index import Index, remembered
from clusterls.rules.near_words import NearWords
from clusterls.rules.variants import other_numbers
from clusterls.rules.word_lists import common_words

_LONG_WORD = 8
"""From this length on, a word is still recognisable after two slips."""
_LONGEST_WORD = 40
_PLAINLY_MEANT = 3
"""Uses in a million words of English."""
_ABBREVIATION = 5
"""The doubt about a word that may be short for a longer one."""
_ENDINGS = ("ize", "ized", "izer", "ization", "able", "er", "ed")


@remembered
def corrections(index: Index, word: str) -> dict[str, float]:
    """What the lower-case `word` may have been meant as, each with the weight of that slip."""
    known = english.frequency(word)
    if not 2 < len(word) < _LONGEST_WORD or not word.isascii() or known > _PLAINLY_MEANT:
        return {}
    if known and index.uses(word) > 1:
        return {}
    near = _near_words(index).near(word)
    if is_word := known or english.is_derived(word):
        # The commoner the word, the likelier it is meant. So is another ending: `handle`, `handler`.
        near = {meant for meant in near if meant[-1] == word[-1] and index.uses(meant) > 2 * index.uses(word)}
        doubt = 20 + 300 * known
    else:
        if len(word) > 4:
            near |= _english_words_near(word)
        if len(word) >= _LONG_WORD - 1:
            matches = process.extract(
                word, _long_words(index), scorer=OSA.distance, score_cutoff=2, limit=None
            )
            near.update(match for match, distance, _ in matches if distance)
        doubt = 5 if _is_compound(word) else 1
    weights = {meant: _slip_weight(word, meant) / doubt for meant in near}
    if is_word:
        weights = {meant: min(weight, 0.5) for meant, weight in weights.items()}
    if weights and (len(word) == 3 or _starts_longer_word(index, word)):
        weights = {meant: weight / _ABBREVIATION for meant, weight in weights.items()}
    if weights and len(word) > 3 and index.uses(word[1:]) + english.frequency(word[1:]) > 1:
        # A letter and a word, as `uint` and `ienumerable` are, is seldom a slip for a third word.
        weights |= {meant: weights[meant] / _ABBREVIATION**2 for meant in near if meant != word[1:]}
    if weights and english.starts_common_word(word.removesuffix("s")):
        weights |= {meant: weights[meant] / _ABBREVIATION for meant in near if not meant.startswith(word)}
    return {
        meant: weight for meant, weight in weights.items() if weight >= 1 or (weight and index.uses(meant))
    }


def _starts_longer_word(index: Index, word: str) -> bool:
    words = _sorted_words(index)
    following = words[(start := bisect_right(words, word)) : start + 10]
    return any(longer.startswith(word) and len(longer) > len(word) + 3 for longer in following)


def _is_compound(word: str) -> bool:
    frequency = common_words().get
    return any(
        frequency(word[:at], 0) > 10 and frequency(word[at:], 0) > 10 for at in range(3, len(word) - 2)
    )


def _english_words_near(word: str) -> set[str]:
    """Listed words a slip away or, failing that, such words with the ending that `word` has."""
    near = _listed_words_near(word)
    for ending in () if near else _ENDINGS:
        if word.endswith(ending) and len(word) - len(ending) >= _LONG_WORD - 1:
            stems = _listed_words_near(word.removesuffix(ending))
            near |= {
                stem + ending
                for stem in stems
                if not stem.endswith("s") and english.is_derived(stem + ending)
            }
    return near


def _listed_words_near(word: str) -> set[str]:
    splits = [(word[:at], word[at:]) for at in range(1, len(word))]
    variants = [
        head + letter + rest
        for head, tail in splits
        for rest in (tail, tail[1:])
        for letter in ascii_lowercase
    ]
    variants += [head + tail[1:] for head, tail in splits]
    variants += [head + tail[1::-1] + tail[2:] for head, tail in splits]
    variants += [head + tail[2::-1] + tail[3:] for head, tail in splits]
    return (common_words().keys() & variants) - {word}


def _slip_weight(written: str, meant: str) -> float:
    """How strongly `written` suggests a slip for `meant`, as against being another word on purpose.

    Short words lie close together by chance, long ones do not. And the ends of a word are where people
    vary it on purpose: `vtable`, `jsonb`, `konnected`, `compat`.
    """
    distance = OSA.distance(written, meant)
    head, tail = Prefix.similarity(written, meant), Postfix.similarity(written, meant)
    shorter, longer = sorted((written, meant), key=len)
    if distance > 2 or _is_inflection(longer, shorter) or _is_regional(written, meant):
        return 0.0
    if sorted(written) == sorted(meant):
        ease = 2.0 if distance == 1 else 0.2
    elif distance == 2:
        ease = 0.005 if head and tail and len(meant) >= _LONG_WORD else 0.0
    elif (
        len(written) != len(meant)
        and (head > 1 or written is shorter)
        and longer[head : head + 1] == longer[head - 1 : head]
    ):
        ease = 1.0  # A doubled letter, or a missing double.
    elif not head or written[1:] == meant:
        ease = 0.0005 if len(written) > len(meant) else 0.01
    elif not tail:
        ease = 0.04 if len(written) > len(meant) else 0.15
    else:
        ease = 1.0 if len(written) < len(meant) else 0.3
    return float(9 * ease * 2.5 ** (min(len(meant), 10) - 7))


def _is_inflection(longer: str, shorter: str) -> bool:
    return longer in other_numbers(shorter) or (
        shorter.endswith("e") and longer in (f"{shorter}d", f"{shorter}r")
    )


def _is_regional(first: str, second: str) -> bool:
    def american(word: str) -> str:
        word = word.replace("is", "iz").replace("ys", "yz").replace("our", "or").replace("cabl", "kabl")
        return re.sub("ll(?=ed|ing|er|abl)", "l", word)

    return american(first) == american(second) and len(first) > 5


@remembered
def _near_words(index: Index) -> NearWords:
    index.near_words.follow(index.words())
    return index.near_words


@remembered
def _long_words(index: Index) -> list[str]:
    return [word for word in index.words() if len(word) >= _LONG_WORD]


@remembered
def _sorted_words(index: Index) -> list[str]:
    return sorted(index.words())
