"""Which words a typing slip could have come from, and how likely each slip is."""

from collections.abc import Iterable
from string import ascii_lowercase

from rapidfuzz import process
from rapidfuzz.distance import OSA, Postfix, Prefix

from clusterls.rules import english
from clusterls.rules.index import Index, remembered

LONG_WORD = 8
"""From this length on, a word is still recognisable after two slips."""


def project_words_near(index: Index, word: str) -> set[str]:
    """The words of class names that are one slip from `word`, and a few that are two."""
    table = _by_deletion(index)
    return {near for key in _deletions(word) if key in table for near in table[key]} - {word}


def english_words_near(word: str) -> set[str]:
    splits = [(word[:at], word[at:]) for at in range(1, len(word))]
    variants = [head + letter + rest for head, tail in splits for rest in (tail, tail[1:]) for letter in ascii_lowercase]
    variants += [head + tail[1:] for head, tail in splits]
    variants += [head + tail[1::-1] + tail[2:] for head, tail in splits]
    variants += [head + tail[2::-1] + tail[3:] for head, tail in splits]
    return (english.common_words().keys() & variants) - {word}


def within_two_slips(word: str, words: Iterable[str]) -> set[str]:
    matches = process.extract(word, list(words), scorer=OSA.distance, score_cutoff=2, limit=None)
    return {match for match, distance, _ in matches if distance}


def slip_weight(written: str, meant: str) -> float:
    """How strongly `written` suggests a slip for `meant`, as against being another word on purpose.

    Short words lie close together by chance, long ones do not. And the ends of a word are where people
    vary it on purpose: `vtable`, `jsonb`, `konnected`, `compat`.
    """
    distance = OSA.distance(written, meant)
    head, tail = Prefix.similarity(written, meant), Postfix.similarity(written, meant)
    shorter, longer = sorted((written, meant), key=len)
    if distance > 2 or longer in (f"{shorter}s", f"{shorter}es") or _is_regional(written, meant):
        return 0.0
    if sorted(written) == sorted(meant):
        ease = 2.0 if distance == 1 else 0.2
    elif distance == 2:
        ease = 0.02 if head and tail and len(meant) >= LONG_WORD else 0.0
    elif len(written) != len(meant) and longer[head : head + 1] == longer[head - 1 : head]:
        ease = 1.0  # A doubled letter, or a missing double.
    elif not head:
        ease = 0.002 if len(written) > len(meant) else 0.02
    elif not tail:
        ease = 0.01 if len(written) > len(meant) else 0.05
    else:
        ease = 1.0 if len(written) < len(meant) else 0.3
    return float(8 * ease * 3.0 ** (min(len(meant), 10) - 7))


def _is_regional(first: str, second: str) -> bool:
    def american(word: str) -> str:
        return word.replace("is", "iz").replace("ys", "yz").replace("our", "or")

    return american(first) == american(second) and len(first) > 5


def _deletions(word: str) -> list[str]:
    return [word, *[word[:at] + word[at + 1 :] for at in range(len(word))]]


@remembered
def _by_deletion(index: Index) -> dict[str, list[str]]:
    """Two words a slip apart are equal once at most one letter is deleted from each."""
    table: dict[str, list[str]] = {}
    for word in {word for vocabulary in index.vocabularies.values() for word in vocabulary.with_word}:
        if 3 < len(word) < 40:
            for key in _deletions(word):
                table.setdefault(key, []).append(word)
    return table
