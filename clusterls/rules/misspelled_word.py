"""A word in a class name looks like a typing slip for another word.

A misspelled name is hard to search for, and is copied into every import. The correction comes from the
project's other class names, the text around the class, and an English word list. A word that the project
also uses on its own, such as a brand name in a comment or a folder, counts as meant.

A doubtful case is an info and not a warning. To keep a word, add it to `allow-words`.

```python
class AnovaConfligFlow(ConfigFlow): ...  # reported
class AnovaConfigFlow(ConfigFlow): ...
```
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct

from clusterls.model import Declaration, Severity
from clusterls.rules import english, slips
from clusterls.rules.evidence import REPORT_ODDS, Proposal, odds_of
from clusterls.rules.index import Index, remembered
from clusterls.rules.mentions import independent_uses, nearby_files, words_in
from clusterls.rules.respell import replace_words, styled_like
from clusterls.rules.vocabulary import Vocabulary, folder_of, simple_name
from clusterls.text import counted
from clusterls_engine.names.words import split_words

SEVERITY: Severity = "warning"

_MOST_COPIES = 12
"""A word in more names than this is the project's own."""
_SAME_PLACE = 3
"""A name that has the correction beside the same word counts for this many more."""
_DELIBERATE_USE = 30
"""One independent use of a word outweighs this many names with the correction."""


class Correction(Struct, frozen=True, order=True):
    odds: float
    word: str


def check(declarations: Sequence[Declaration], index: Index) -> Iterator[Proposal]:
    for vocabulary, names in index.by_name(declarations).items():
        for word in vocabulary.words_of(names):
            if 2 < len(word) < 40 and vocabulary.uses(word) <= _MOST_COPIES and _candidates(index, word):
                for name in names.keys() & vocabulary.with_word[word]:
                    for declaration in names[name]:
                        yield from _propose(declaration, word, vocabulary, index)


def explain(declaration: Declaration, index: Index) -> Iterator[str]:
    for written in dict.fromkeys(split_words(declaration.name)):
        word = written.lower()
        english_note = "an English word" if english.frequency(word) else "not in the English word list"
        yield f"`{written}` is in {counted(index.uses(word) - 1, 'other name')}, and is {english_note}"


@remembered
def _candidates(index: Index, word: str) -> dict[str, float]:
    """What `word` may have been meant as, each with its weight."""
    if not word.isascii():
        return {}
    # The commoner a word is in English, the likelier it is meant.
    known = english.frequency(word)
    if known > 3 or (known and index.uses(word) > 1):
        return {}
    near = slips.project_words_near(index, word)
    if not known and english.is_derived(word):
        known = 0.01
    if not known and len(word) > 4:
        near |= slips.english_words_near(word)
    if not known and len(word) >= slips.LONG_WORD - 1:
        near |= slips.within_two_slips(word, _project_words(index))
    doubt = 30 + 300 * known if known else 10 if _is_compound(word) else 1
    weights = {meant: slips.slip_weight(word, meant) / doubt for meant in near}
    if known:
        # Two forms of one word, such as `handle` and `handler`, are both meant.
        weights = {meant: weight for meant, weight in weights.items() if meant[-1] == word[-1]}
    return {meant: weight for meant, weight in weights.items() if weight and index.uses(meant) != 0 or weight >= 1}


@remembered
def _project_words(index: Index) -> list[str]:
    words = {word for vocabulary in index.vocabularies.values() for word in vocabulary.with_word}
    return [word for word in words if len(word) >= slips.LONG_WORD]


def _is_compound(word: str) -> bool:
    return any(min(map(english.frequency, (word[:at], word[at:]))) > 10 for at in range(3, len(word) - 2))


def _propose(declaration: Declaration, word: str, vocabulary: Vocabulary, index: Index) -> Iterator[Proposal]:
    name = declaration.name
    position = vocabulary.words[name].index(word)
    written = split_words(name)[position]
    if written.isupper() and not (name.isupper() and len(word) > 6):
        return  # An acronym.
    before, after = vocabulary.neighbours(name, position)
    holders = [found for holder in vocabulary.with_word[word] for found in vocabulary.named[holder]]
    folders = len({folder_of(found.path) for found in holders}) - 1 + index.uses(word) - vocabulary.uses(word)

    def best(nearby: Counter[str], deliberate: int) -> Correction:
        return max(
            Correction(odds_of(support, 1 + folders + _DELIBERATE_USE * deliberate, weight), meant)
            for meant, weight in _candidates(index, word).items()
            for in_place in [sum(vocabulary.pairs.get(pair, 0) for pair in ((before, meant), (meant, after)) if "" not in pair or index.uses(meant) > 4)]
            for support in [_support(index, word, meant) + nearby[meant] + _SAME_PLACE * in_place]
        )

    # Reading files is slow, so only a suspect that could be reported gets that far.
    correction = best(Counter(), 0)
    if correction.odds >= REPORT_ODDS / 4:
        paths = sorted({*nearby_files(index, declaration.path), *[found.path for found in holders][:_MOST_COPIES]})
        deliberate = independent_uses(index, word, vocabulary.with_word[word], paths)
        deliberate += _inherits_word(declaration, word, index)
        correction = best(words_in(index, declaration.path), deliberate)
    if not correction.odds:
        return
    meant = styled_like(correction.word, written)
    suggestion = name
    for at, each in enumerate(split_words(name)):
        if each.lower() == word:
            suggestion = replace_words(suggestion, at, at + 1, _spelling(correction.word, each, vocabulary))
    uses, copies = index.uses(correction.word), index.uses(word)
    backing = f"is in {counted(uses, 'name')}" if uses else "is an English word"
    here = "only here" if copies == 1 else f"in {copies}"
    message = f"`{meant}` {backing}, `{written}` {here}" if uses else f"`{meant}` {backing}, `{written}` is not"
    related = vocabulary.with_pair(correction.word, after) if after else vocabulary.with_pair(before, correction.word)
    related = related or vocabulary.with_word.get(correction.word, [])
    yield Proposal(declaration, message, suggestion, correction.odds, related, written)


def _support(index: Index, word: str, meant: str) -> float:
    frequency = english.frequency(meant)
    uses = index.uses(meant)
    if not frequency and uses <= index.uses(word):
        return 0
    return uses + math.log(1 + 2 * frequency)


def _spelling(meant: str, written: str, vocabulary: Vocabulary) -> str:
    return styled_like(meant, written)


def _inherits_word(declaration: Declaration, word: str, index: Index) -> bool:
    """Whether the word comes from a library's class, which the project cannot rename."""
    bases = [simple_name(base) for base in declaration.bases]
    return any(word in map(str.lower, split_words(base)) and not index.named(base) for base in bases)
