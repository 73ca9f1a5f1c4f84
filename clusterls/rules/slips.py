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
_PLAINLY_MEANT = 60
"""Uses in a million words of English."""
_ABBREVIATION = 5
"""The doubt about a word that may be short for a longer one."""
_FAMILIAR = 1
_MISFORMED = 5
"""The least weight of a slip in one of the places where English is hard to spell."""
_HARD_TO_SPELL = (
    (r"\B([^aeiou])\1+", r"\1"),
    ("e?[ai]b(?=l|il)", "b"),
    ("ies$", "ys"),
    ("iness", "yness"),
    ("(?<=[hx])es$", "s"),
    ("eing", "ing"),
)
_ENDINGS = ("ize", "ized", "izer", "ization", "able", "er", "ed")


@remembered
def corrections(index: Index, word: str) -> dict[str, float]:
    """What the lower-case `word` may have been meant as, each with the weight of that slip."""
    known = english.frequency(word)
    if not 2 < len(word) < _LONGEST_WORD or not word.isascii() or known > _PLAINLY_MEANT:
        return {}
    if known and index.uses(word) > 1:
        return {}
    is_word = bool(known) or english.is_derived(word)
    near = _near_words(index).near(word)
    if not known and len(word) > 4:
        near |= _listed_words_near(word) if is_word else _english_words_near(word)
    if not is_word and len(word) >= _LONG_WORD - 1:
        matches = process.extract(word, _long_words(index), scorer=OSA.distance, score_cutoff=2, limit=None)
        near.update(match for match, distance, _ in matches if distance)
    weights = {}
    for meant in near:
        weight = _slip_weight(word, meant)
        if not known and _is_misformed(word, meant):
            weight = max(weight, _MISFORMED)
        else:
            weight = _as_word(index, word, known, meant, weight) if is_word else weight
            if weight and not known:
                weight /= _doubt(index, word, meant, is_word=is_word)
        is_possible = weight >= 1 or (weight and index.uses(meant))
        if is_possible and not _is_other_form(word, meant, is_word=is_word):
            weights[meant] = weight
    return weights


def _is_misformed(word: str, meant: str) -> bool:
    """An English word with a doubling or an ending gone wrong: `Formater`, `Proxys`, `Convertable`."""
    if len(word) < 6 or english.frequency(meant) < _FAMILIAR or _skeleton(word) != _skeleton(meant):
        return False
    # `Tiler` is made from `tile`, and is no `Tiller`.
    stem = re.sub("(?:e[dr]|ing|able)s?$", "e", word)
    return stem == word or len(word) > len(meant) or english.frequency(stem) < _FAMILIAR


def _skeleton(word: str) -> str:
    for pattern, replacement in _HARD_TO_SPELL:
        word = re.sub(pattern, replacement, word)
    return word


def _as_word(index: Index, word: str, known: float, meant: str, weight: float) -> float:
    """The commoner the word, the likelier it is meant. So is another ending: `handle`, `handler`."""
    if meant[-1] != word[-1] and (known or meant[-2:] != word[:-3:-1]):
        return 0.0
    weight /= 20 + 300 * known
    if (
        not known
        and len(word) >= _LONG_WORD
        and english.frequency(meant) > _FAMILIAR
        and not _is_compound(word)
    ):
        return weight
    return min(weight, 0.5) if index.uses(meant) > 2 * index.uses(word) + known else 0.0


def _doubt(index: Index, word: str, meant: str, *, is_word: bool) -> float:
    """How much likelier it is to be meant because it reads as a compound or an abbreviation."""
    lacks_last_letter = len(word) > 4 and meant == word + "e"
    is_compound = not is_word and _is_compound(word)
    is_short = len(word) == 3 or (not lacks_last_letter and _starts_longer_word(index, word))
    starts_other_word = not meant.startswith(word) and english.starts_common_word(word.removesuffix("s"))
    # A letter and a word, as `uint` and `iface` are, is seldom a slip for a third word.
    rest = word[1:]
    has_initial = len(rest) > 2 and meant != rest and index.uses(rest) + english.frequency(rest) > 1
    # So is one of a series, such as `besseli`, `besselj` and `besselk`.
    is_in_series = word[:-1] == meant and any(
        index.uses(meant + letter) for letter in ascii_lowercase if letter not in f"{word[-1]}sdr"
    )
    return float(
        _ABBREVIATION ** (is_compound + is_short + starts_other_word + 2 * has_initial + 2 * is_in_series)
    )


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
    # Each letter put in, or in place of another. Joining and splitting is quicker than a loop over them.
    variants = " ".join(
        [
            head + f"{rest} {head}".join(ascii_lowercase) + rest
            for head, tail in splits
            for rest in (tail, tail[1:])
        ]
    ).split()
    variants += [head + tail[1:] for head, tail in splits]
    variants += [re.sub("ys$", "ies", word), word + "e"]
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
    if distance > 2:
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


def _is_other_form(written: str, meant: str, *, is_word: bool) -> bool:
    """Another number or tense, or the spelling of another country. `Membe` and `Resorce` are neither."""
    shorter, longer = sorted((written, meant), key=len)
    if longer in other_numbers(shorter):
        return True
    if shorter.endswith("e") and longer in (f"{shorter}d", f"{shorter}r"):
        return is_word or written is longer
    return len(written) > 5 and _american(written, is_word) == _american(meant, is_word)


def _american(word: str, is_word: bool) -> str:
    word = word.replace("is", "iz").replace("ys", "yz").replace("cabl", "kabl")
    return re.sub("(?<=[ae])ll(?=ed|ing|er|abl)", "l", word.replace("our", "or")) if is_word else word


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
