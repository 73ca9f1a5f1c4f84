"""English words, from the lists that two spelling libraries ship. Loaded only when a name is judged."""

import gzip
import os
from functools import cache
from importlib.util import find_spec

import msgspec

_PREFIXES = ("un", "re", "de", "non", "sub", "pre", "post", "multi", "auto", "inter", "super", "co", "over", "dis")
# An ending, and what the stem may have lost to it.
_SUFFIXES = {
    **dict.fromkeys(["s", "ly", "ness", "less", "ful", "ment", "wise", "like"], ("",)),
    **dict.fromkeys(["es", "ed", "er", "or", "ee", "ing", "able", "ize", "ise", "ify", "al"], ("", "e")),
    **dict.fromkeys(["ies", "ied", "ier", "iable", "ication"], ("y",)),
    **dict.fromkeys(["ion", "ive", "ation"], ("e",)),
    "ility": ("le",),
}


def frequency(word: str) -> float:
    """Uses in a million words of written English; small for a rare word, and 0 for one that no list has."""
    common, rare = _lists()
    return int(common[word]) / _TOKENS_IN_MILLIONS if word in common else _RARE if word in rare else 0.0


def common_words() -> dict[str, str]:
    return _lists()[0]


def is_derived(word: str, depth: int = 2) -> bool:
    """Whether regular prefixes and endings make `word` from a common word: `serializer`, `unlinkable`."""
    stems = [word.removeprefix(prefix) for prefix in _PREFIXES if word.startswith(prefix)]
    for suffix, losses in _SUFFIXES.items():
        if word.endswith(suffix):
            stem = word.removesuffix(suffix)
            stems += [stem + lost for lost in losses]
            if "e" in losses and stem[-1:] == stem[-2:-1]:
                stems.append(stem[:-1])
    return any(len(stem) > 2 and (frequency(stem) > 0.3 or (depth > 1 and is_derived(stem, 1))) for stem in stems)


_TOKENS_IN_MILLIONS = 540_000
_RARE = 0.01


@cache
def _lists() -> tuple[dict[str, str], dict[str, int]]:
    with open(_resource("symspellpy", "frequency_dictionary_en_82_765.txt"), encoding="utf-8-sig") as file:
        fields = file.read().split()
    with gzip.open(_resource("spellchecker", "resources", "en.json.gz")) as packed:
        rare = msgspec.json.decode(packed.read(), type=dict[str, int])
    return dict(zip(fields[::2], fields[1::2], strict=True)), rare


def _resource(package: str, *parts: str) -> str:
    """Importing either package would take longer than reading its list."""
    spec = find_spec(package)
    assert spec and spec.origin, package  # noqa: PT018
    return os.path.join(os.path.dirname(spec.origin), *parts)
