"""Groups of names that write the same word in two ways."""

from collections.abc import Iterator

from msgspec import Struct

from clusterls.rules.evidence import REPORT_ODDS
from clusterls.rules.index import Index, remembered
from clusterls.rules.variants import abbreviates, may_be_short, other_numbers
from clusterls.rules.vocabulary import Vocabulary
from clusterls_engine.names.words import split_words

_BREAK_WEIGHT = 2.25
"""The same letters, broken into words differently, are rarely meant as something else."""


class Rivalry(Struct, frozen=True):
    """Names that write `written`, and those that write the same letters as `usual`."""

    written: tuple[str, ...]
    usual: str
    minority: list[str]
    majority: list[str]
    weight: float = 1


@remembered
def rival_spellings(index: Index, vocabulary: Vocabulary, word: str) -> list[Rivalry]:
    """By letter case, and by word breaks that fall inside `word` or right after it."""
    rivalries = []
    spellings = vocabulary.spellings
    if len(word) > 1 and word.upper() in spellings and word.capitalize() in spellings:
        rare, usual = sorted((word.upper(), word.capitalize()), key=spellings.__getitem__)
        names = [name for name in vocabulary.with_word[word] if not name.isupper()]
        minority = [name for name in names if rare in name and rare in split_words(name)]
        rivalries.append(
            Rivalry((rare,), usual, minority, [n for n in set(names) - set(minority) if usual in n])
        )
    for pair in _broken_words(index, vocabulary).get(word, ()):
        joined, broken = "".join(pair).capitalize(), tuple(part.capitalize() for part in pair)
        as_one = [name for name in vocabulary.with_word["".join(pair)] if joined in name]
        as_two = [name for name in vocabulary.with_pair(*pair) if "".join(broken) in name]
        if word == pair[0]:
            rivalries.append(Rivalry(broken, joined, as_two, as_one, _BREAK_WEIGHT))
        else:
            rivalries.append(Rivalry((joined,), "".join(broken), as_one, as_two, _BREAK_WEIGHT))
    return rivalries


def rival_forms(index: Index, vocabulary: Vocabulary, word: str) -> Iterator[str]:
    """The word's other number, and what it may be short for, where enough names use those."""
    yield from (form for form in other_numbers(word) if vocabulary.uses(form) >= REPORT_ODDS)
    if 2 < len(word) < 7 and vocabulary.uses(word) < REPORT_ODDS and may_be_short(word):
        longer = _frequent_words(index, vocabulary).get(word[0], ())
        yield from (
            full for full in longer if word[1] in full and word[-1] in full and abbreviates(word, full)
        )


@remembered
def names_with_pair(index: Index, vocabulary: Vocabulary, first: str, second: str) -> set[str]:
    return set(vocabulary.with_pair(first, second))


@remembered
def _broken_words(index: Index, vocabulary: Vocabulary) -> dict[str, list[tuple[str, str]]]:
    """Pairs of words that also occur as one word, under that word and under the pair's first."""
    found: dict[str, list[tuple[str, str]]] = {}
    words = vocabulary.with_word
    for first, second in [pair for pair in vocabulary.pairs if pair[0] + pair[1] in words]:
        if len(first) > 2 and len(second) > 1:
            for key in (first + second, first):
                found.setdefault(key, []).append((first, second))
    return found


@remembered
def _frequent_words(index: Index, vocabulary: Vocabulary) -> dict[str, list[str]]:
    """The words used often enough to be a majority, by first letter."""
    words: dict[str, list[str]] = {}
    for word, names in vocabulary.with_word.items():
        if len(names) >= REPORT_ODDS and len(word) > 4:
            words.setdefault(word[0], []).append(word)
    return words
