"""What counts as an English word, and how common it is."""

from functools import lru_cache

from clusterls.rules.word_lists import common_words, is_listed, listed_after

_RARE = 0.01
_COMMON = 0.3
_FAMILIAR = 3
_EVERYDAY = 100

_STANDARD_TERMS = {"referer": _EVERYDAY}
"""HTTP spells it so."""

_DOUBLED = tuple(letter * 2 for letter in "bdglmnprt")
_PREFIXES = (
    "un",
    "re",
    "de",
    "non",
    "sub",
    "pre",
    "post",
    "multi",
    "auto",
    "inter",
    "super",
    "co",
    "over",
    "dis",
)
# An ending, and what the stem may have lost to it.
_SUFFIXES = {
    **dict.fromkeys(["s", "ly", "ness", "less", "ful", "ment", "wise", "like"], ("",)),
    **dict.fromkeys(["es", "ed", "er", "or", "ee", "ing", "ible", "ize", "ise", "ify"], ("", "e")),
    "ional": ("ion",),
    **dict.fromkeys(["ies", "ied", "ier", "iable", "ication"], ("y",)),
    **dict.fromkeys(["ion", "ive", "ation"], ("e",)),
    "able": ("", "e", "ate"),
    "ility": ("le",),
}


def frequency(word: str) -> float:
    """Uses in a million words of written English; small for a rare word, and 0 for one that no list has."""
    return _STANDARD_TERMS.get(word) or common_words().get(word) or (_RARE if is_listed(word) else 0.0)


def starts_common_word(word: str) -> bool:
    """As `compat` does `compatible`."""
    return any(len(each) > len(word) + 2 and frequency(each) > _FAMILIAR for each in listed_after(word, 20))


def is_derived(word: str) -> bool:
    return root_frequency(word) > _COMMON


@lru_cache(maxsize=1 << 14)
def root_frequency(word: str, depth: int = 2) -> float:
    """Of the commonest word that regular prefixes and endings make into `word`: `serial`, `serializer`."""
    stems = [word.removeprefix(prefix) for prefix in _PREFIXES if word.startswith(prefix)]
    for suffix, losses in _SUFFIXES.items():
        if word.endswith(suffix) and not (suffix == "s" and word.endswith("ss")):
            stem = word.removesuffix(suffix)
            stems += [stem + lost for lost in losses]
            if "e" in losses and stem.endswith(_DOUBLED):
                stems.append(stem[:-1])
    stems = [
        stem
        for stem in stems
        if len(stem) > 3 or (len(stem) == 3 and common_words().get(stem, 0) > _EVERYDAY)
    ]
    listed = common_words()
    return max(
        [
            0.0,
            *[listed.get(stem, 0) for stem in stems],
            *[root_frequency(stem, depth - 1) for stem in stems if depth > 1],
        ]
    )
