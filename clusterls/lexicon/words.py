"""How common a lower-case word is, on the Zipf scale: 3 is once in a million words, and 4 ten times."""

from collections.abc import Collection
from functools import lru_cache

from clusterls.lexicon.tables import look_up

ORDINARY = 3.0
"""A word this common is in any dictionary. Rarer ones include terms, names and frequent misspellings."""

_PREFIXES = ("un", "re", "de", "non", "sub", "pre", "post", "multi", "auto", "inter", "super", "co", "dis")
# An ending, and what the stem may have lost to it.
_SUFFIXES = {
    **dict.fromkeys(["s", "ly", "ness", "less", "ful", "ment", "wise", "like"], ("",)),
    **dict.fromkeys(["es", "ed", "er", "or", "ee", "ing", "ible", "ize", "ise", "ify"], ("", "e")),
    **dict.fromkeys(["ies", "ied", "ier", "iable", "ication"], ("y",)),
    **dict.fromkeys(["ion", "ive", "ation"], ("e",)),
    "able": ("", "e", "ate"),
    "ility": ("le",),
}


@lru_cache(maxsize=1 << 16)
def zipf(word: str) -> float:
    """In English, products and software terms included; 0 for an unlisted word."""
    return float(look_up("english", word) or 0)


@lru_cache(maxsize=1 << 16)
def is_foreign(word: str) -> bool:
    """Whether it is rare in English and ordinary, accents aside, in another language of Latin script."""
    is_rare = len(word) > 3 and zipf(word) < ORDINARY + 0.3
    return is_rare and float(look_up("foreign", word) or 0) > zipf(word) + 1


def borrowed(word: str) -> float:
    """In Chinese, Japanese or Russian text, which borrows products and terms from English, but not slips."""
    return float(look_up("borrowed", word) or 0)


def foreignness(words: Collection[str]) -> float:
    """From 0 for English words to 1, which a quarter of foreign words is enough for."""
    return min(4 * sum(map(is_foreign, words)) / (len(words) + 8), 1)


def without_prefix(word: str) -> list[str]:
    return [word.removeprefix(prefix) for prefix in _PREFIXES if word.startswith(prefix)]


@lru_cache(maxsize=1 << 14)
def stems_of(word: str, depth: int = 2) -> frozenset[str]:
    """What prefixes and endings could have been added to: `serialize` and `serial` for `serializer`."""
    stems = without_prefix(word)
    for suffix, losses in _SUFFIXES.items():
        if word.endswith(suffix) and (suffix != "s" or not word.endswith("ss")):
            stem = word.removesuffix(suffix)
            stems += [stem + lost for lost in losses]
            if "e" in losses and stem[-1:] == stem[-2:-1]:
                stems.append(stem[:-1])
    stems = [stem for stem in stems if len(stem) > 3 or (len(stem) == 3 and zipf(stem) > 4)]
    return frozenset(stems).union(*[stems_of(stem, depth - 1) for stem in stems if depth > 1])


def is_compound(word: str) -> bool:
    """Two everyday words run together, as `webhook` is."""
    return any(zipf(word[:at]) > 3.8 < zipf(word[at:]) for at in range(3, len(word) - 2))
