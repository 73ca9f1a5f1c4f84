"""When two words are forms of one word."""

from rapidfuzz.distance import OSA

from clusterls.rules import english

_VOWELS = frozenset("aeiou")


def other_numbers(word: str) -> list[str]:
    """The plural of a singular and the singular of a plural, with some forms that are not words."""
    if len(word) < 3:
        return []
    if word.endswith("ies"):
        return [word[:-3] + "y", word[:-1]]
    if word.endswith(("ss", "us", "x", "ch", "sh")):
        return [word + "es"]
    if word.endswith("s"):
        return [word[:-1], word[:-2]] if word.endswith(("ses", "xes", "hes")) else [word[:-1]]
    return [word[:-1] + "ies"] if word[-1] == "y" and word[-2] not in _VOWELS else [word + "s"]


def may_be_short(word: str) -> bool:
    """A common English word, such as `handle`, stands for itself."""
    return _VOWELS.isdisjoint(word[1:]) or english.frequency(word) < 10


def abbreviates(short: str, full: str) -> bool:
    """`mgr` for `manager`, `conf` for `configuration`."""
    if not 2 < len(short) < len(full) - 1 or short[0] != full[0]:
        return False
    if full.startswith(short):
        return may_be_short(short)
    letters = iter(full)
    return _VOWELS.isdisjoint(short[1:]) and all(letter in letters for letter in short)


def is_contraction(short: str, full: str) -> bool:
    """An abbreviation that keeps both ends and most consonants, so that it can hardly mean anything else."""
    consonants = [letter for letter in full[1:] if letter not in _VOWELS]
    return (
        abbreviates(short, full) and short[-1] == full[-1] and len(consonants) <= len(short) and len(full) > 6
    )


def is_variant(word: str, other: str) -> bool:
    """Whether `word` may be an attempt at `other`: its other number or ending, a short form, or a slip."""
    is_slip = len(other) > 4 and OSA.distance(word, other) <= len(other) // 5
    is_cut_short = len(word) > 3 and other.startswith(word)
    has_its_stem = len(other) > 7 and word.startswith(other[:-2])
    return (
        is_slip
        or has_its_stem
        or is_cut_short
        or other in other_numbers(word)
        or abbreviates(word, other)
        or abbreviates(other, word)
    )
