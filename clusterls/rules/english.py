"""English words, from the lists that two spelling libraries ship. Loaded only when a name is judged."""

import os
import zlib
from bisect import bisect_right
from functools import cache, lru_cache
from importlib.util import find_spec

_TOKENS_IN_MILLIONS = 540_000
_RARE = 0.01
_COMMON = 0.3
_FAMILIAR = 3
_EVERYDAY = 100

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
    **dict.fromkeys(["es", "ed", "er", "or", "ee", "ing", "ible", "ize", "ise", "ify", "al"], ("", "e")),
    **dict.fromkeys(["ies", "ied", "ier", "iable", "ication"], ("y",)),
    **dict.fromkeys(["ion", "ive", "ation"], ("e",)),
    "able": ("", "e", "ate"),
    "ility": ("le",),
}


def frequency(word: str) -> float:
    """Uses in a million words of written English; small for a rare word, and 0 for one that no list has."""
    common = common_words()
    if word in common:
        return int(common[word]) / _TOKENS_IN_MILLIONS
    rare, key = _rare_words(), word.encode(errors="replace")
    return _RARE if rare[bisect_right(rare, key) - 1] == key else 0.0


@cache
def common_words() -> dict[str, str]:
    """With their counts in a corpus of books."""
    with open(_resource("symspellpy", "frequency_dictionary_en_82_765.txt"), encoding="utf-8-sig") as file:
        fields = iter(file.read().split())
    return dict(zip(fields, fields, strict=True))


def starts_common_word(word: str) -> bool:
    """As `compat` does `compatible`."""
    rare, key = _rare_words(), word.encode(errors="replace")
    longer = rare[bisect_right(rare, key) : bisect_right(rare, key + b"~")][:20]
    return any(len(each) > len(key) + 2 and frequency(each.decode()) > _FAMILIAR for each in longer)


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
    stems = [stem for stem in stems if len(stem) > 3 or (len(stem) == 3 and frequency(stem) > _EVERYDAY)]
    return max(
        [0.0, *map(frequency, stems), *[root_frequency(stem, depth - 1) for stem in stems if depth > 1]]
    )


@cache
def _rare_words() -> list[bytes]:
    """The keys of a JSON object, sorted. Building a table of them would take three times as long."""
    with open(_resource("spellchecker", "resources", "en.json.gz"), "rb") as file:
        return sorted(zlib.decompress(file.read(), wbits=31).split(b'"')[1::2])


def _resource(package: str, *parts: str) -> str:
    """Importing either package would take longer than reading its list."""
    spec = find_spec(package)
    assert spec and spec.origin, package  # noqa: PT018
    return os.path.join(os.path.dirname(spec.origin), *parts)
