"""Other forms of a lower-case word: its other number, its regional twin, and its abbreviations."""

from clusterls.lexicon.slips import VOWELS, slip_kind
from clusterls.lexicon.words import without_prefix, zipf

# The British letters, the American ones, and the endings that can follow. The plainest comes first.
_REGIONAL = [
    ("our", "or", "|s|ed|ing|ite|ites|ited|able|ably|al|hood|hoods|ful|less"),
    ("is", "iz", "e|es|ed|er|ers|ing|ation|ations|ational|able|ability"),
    ("lys", "lyz", "e|es|ed|er|ers|ing|able"),
    ("ll", "l", "ed|ing|er|ers|or|ors|able|ation"),
    ("tre", "ter", "|s"),
    ("bre", "ber", "|s"),
    ("ogue", "og", "|s"),
    ("enc", "ens", "e|es|ed|ing"),
    ("amme", "am", "|s"),
    ("dgement", "dgment", "|s"),
    ("lment", "llment", "|s"),
    ("tefact", "tifact", "|s"),
    ("grey", "gray", "|s|scale|ed"),
]
_RESPELLINGS = {
    ours + ending: (ours, theirs, endings.split("|")[0])
    for british, american, endings in _REGIONAL
    for ours, theirs in ((british, american), (american, british))
    for ending in endings.split("|")
}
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


def regional_twin(word: str) -> str | None:
    """The American spelling of a British word, or the reverse: `deserialiser` gives `deserializer`."""
    for at in range(len(word) - 1):
        if word[at:] in _RESPELLINGS:
            head, (ours, theirs, plain) = word[:at], _RESPELLINGS[word[at:]]
            if any(_are_twins(stem, ours, theirs, plain) for stem in (head, *without_prefix(head))):
                return head + theirs + word[at + len(ours) :]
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
        (len(other) > 4 and slip_kind(word, other) is not None)
        or (len(word) > 3 and other.startswith(word))
        or (len(other) > 7 and word.startswith(other[:-2]))
        or other in other_numbers(word)
        or any(abbreviates(short, full) and zipf(short) < 4 for short, full in ((word, other), (other, word)))
    )
