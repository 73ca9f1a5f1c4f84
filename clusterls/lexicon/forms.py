"""Other forms of a lower-case word: its other number, its regional twin, and its abbreviations."""

import re
from functools import lru_cache

from rapidfuzz.distance import OSA

from clusterls.lexicon.words import without_prefix, zipf

VOWELS = frozenset("aeiou")

# The British letters, the American ones, the ending of the plainest word with them, and all their endings.
_REGIONAL = [
    ("our", "or", "", "s|ed|ing|ite[sd]?|abl[ey]|al|hoods?|ful|less|"),
    ("is", "iz", "e", "e[sd]?|ers?|ing|ations?|ational|able|ability"),
    ("lys", "lyz", "e", "e[sd]?|ers?|ing|able"),
    ("ll", "l", "ed", "ed|ing|[eo]rs?|able"),
    ("tre", "ter", "", "s|"),
    ("bre", "ber", "", "s|"),
    ("ogue", "og", "", "s|"),
    ("enc", "ens", "e", "e[sd]?|ing"),
    ("amme", "am", "", "s|"),
    ("dgement", "dgment", "", "s|"),
    ("lment", "llment", "", "s|"),
    ("tefact", "tifact", "", "s|"),
    ("grey", "gray", "", "s|scale|ed|"),
]
_RESPELLINGS = [
    (re.compile(f"(.*){ours}({endings})"), ours, theirs, plain)
    for british, american, plain, endings in _REGIONAL
    for ours, theirs in ((british, american), (american, british))
]
_REGIONAL_GAP = 1.3
"""Both spellings of a word are in wide use. A misspelling is a hundred times rarer than the word."""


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
    return [word[:-1] + "ies"] if word[-1] == "y" and word[-2] not in VOWELS else [word + "s"]


@lru_cache(maxsize=1 << 14)
def regional_twin(word: str) -> str | None:
    """The American spelling of a British word, or the reverse: `deserialiser` gives `deserializer`."""
    for pattern, ours, theirs, plain in _RESPELLINGS:
        if ours in word and (match := pattern.fullmatch(word)):
            head, ending = match.groups()
            if any(_are_twins(stem, ours, theirs, plain) for stem in (head, *without_prefix(head))):
                return f"{head}{theirs}{ending}"
    return None


def _are_twins(head: str, ours: str, theirs: str, plain: str) -> bool:
    # Short words differ by chance (`four`, `for`; `filled`, `filed`).
    if len(head) < 3 and min(len(ours), len(theirs)) + len(head) < 4 + bool(head):
        return False
    if "ll" in (ours, theirs) and zipf(f"{head}l") < max(zipf(f"{head}ll"), zipf(f"{head}le")):
        return False
    rarer, commoner = sorted(zipf(head + letters + plain) for letters in (ours, theirs))
    # Any verb in -ize may be written -ise, whether or not the list has seen it.
    if "iz" in (ours, theirs) and (zipf(f"{head}ize") or not commoner) and head[-1] != "s":
        rarer = max(rarer, 1.2)
    return rarer > 0 and commoner - rarer <= _REGIONAL_GAP


def abbreviates(short: str, full: str) -> bool:
    """By its start, as `conf` does `configuration`, or by its consonants, as `mgr` does `manager`."""
    if not 2 < len(short) < len(full) - 1 or short[0] != full[0]:
        return False
    letters = iter(full)
    return full.startswith(short) or (VOWELS.isdisjoint(short[1:]) and all(each in letters for each in short))


def is_variant(word: str, other: str) -> bool:
    """Whether `word` may be an attempt at `other`: its other number or ending, a short form, or a slip."""
    return (
        (len(other) > 4 and OSA.distance(word, other) <= len(other) // 5)
        or (len(word) > 3 and other.startswith(word))
        or (len(other) > 7 and word.startswith(other[:-2]))
        or other in other_numbers(word)
        or any(abbreviates(short, full) and zipf(short) < 4 for short, full in ((word, other), (other, word)))
    )
