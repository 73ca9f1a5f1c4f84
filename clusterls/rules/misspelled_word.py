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
from collections.abc import Iterator, Sequence

from clusterls.model import Declaration, Severity
from clusterls.paths import folder_of
from clusterls.rules import english
from clusterls.rules.evidence import REPORT_ODDS, Proposal, odds_of
from clusterls.rules.index import Index
from clusterls.rules.kinship import bases_of, neighbours
from clusterls.rules.mentions import identifiers_with, independent_uses, nearby_files
from clusterls.rules.origins import is_borrowed, is_misread
from clusterls.rules.respell import replace_words, styled_like
from clusterls.rules.slips import corrections
from clusterls.rules.vocabulary import EDGE, Vocabulary, lower_words
from clusterls.text import counted
from clusterls_engine.names.words import split_words

SEVERITY: Severity = "warning"

_MOST_COPIES = 12
"""A word in more names than this is the project's own."""
_CLOSE_USE = 4
"""What a use of the correction adds if it is beside the same word, in the same file or in the same folder."""
_FIT = 3
"""The weight of each sign that the correction belongs here: a familiar pair, or a base that has it."""
_DELIBERATE_USE = 30
"""One use of the word on its own outweighs this many names with the correction."""
_LONG_ACRONYM = 6
_MOST_CORRECTIONS = 3


def check(declarations: Sequence[Declaration], index: Index) -> Iterator[Proposal]:
    for vocabulary, names in index.by_name(declarations).items():
        for word in vocabulary.words_of(names):
            holders = vocabulary.with_word[word]
            may_be_word = (
                len(word) > _LONG_ACRONYM
                or word in vocabulary.spellings
                or word.title() in vocabulary.spellings
            )
            if len(holders) <= _MOST_COPIES and may_be_word and corrections(index, word):
                for name in filter(names.__contains__, holders):
                    for declaration in names[name]:
                        yield from _propose(declaration, word, vocabulary, index)


def explain(declaration: Declaration, index: Index) -> Iterator[str]:
    for written in dict.fromkeys(split_words(declaration.name)):
        word = written.lower()
        listed = "an English word" if english.frequency(word) else "not in the English word list"
        yield f"`{written}` is in {counted(index.uses(word) - 1, 'other name')}, and is {listed}"


def _propose(declaration: Declaration, word: str, vocabulary: Vocabulary, index: Index) -> Iterator[Proposal]:
    name = declaration.name
    position = vocabulary.words[name].index(word)
    written = split_words(name)[position]
    if written.isupper() and len(word) <= _LONG_ACRONYM:
        return
    before, after = vocabulary.neighbours(name, position)
    holders = sorted(
        found.path for holder in vocabulary.with_word[word] for found in vocabulary.named[holder]
    )
    # Copies in one folder are one mistake. Each further folder or language is a voice for the word.
    voices = len(set(map(folder_of, holders))) + index.uses(word) - vocabulary.uses(word)

    local = neighbours(index, declaration)
    inherited = {part for base in bases_of(declaration) for part in lower_words(base)}
    # A deliberate variation at a word's end, such as `Jsonb`, fits wherever the word does.
    may_fit = len(holders) == 1 and len(word) > 3 and word[:-1] not in corrections(index, word)

    def odds(meant: str, in_file: int = 0, deliberate: int = 0) -> float:
        support, weight = _support(index, word, meant), corrections(index, word)[meant]
        # A file that writes the correction as often has made the slip twice, and is not using a term.
        if in_file < deliberate:
            return odds_of(support, voices + _DELIBERATE_USE * deliberate, min(weight, 1))
        left, right = vocabulary.pairs.get((before, meant), 0), vocabulary.pairs.get((meant, after), 0)
        close = left + right + in_file + len(local.intersection(vocabulary.with_word.get(meant, ())))
        if may_fit and word[0] == meant[0]:
            weight *= _FIT ** sum(map(bool, [before and left, after and right, meant in inherited]))
        return odds_of(support and support + _CLOSE_USE * close, voices, weight)

    ranked = sorted(((odds(meant), meant) for meant in corrections(index, word)), reverse=True)
    best, meant = ranked[0]
    if best >= REPORT_ODDS / 4:  # Reading files is slow, so only a word that could be reported gets so far.
        if is_borrowed(declaration, position, index) or is_misread(declaration, position, meant, index):
            return
        paths = sorted({*nearby_files(index, declaration.path), *holders[:_MOST_COPIES]})
        # Variables are named after a class's last word, so they are no second opinion on it.
        is_head = after == EDGE != before and len(word) > 5 and index.uses(meant)
        deliberate = 0 if is_head else independent_uses(index, word, vocabulary.with_word[word], paths)
        best, meant = max(
            (odds(meant, len(identifiers_with(index, meant, declaration.path)), deliberate), meant)
            for _, meant in ranked[:_MOST_CORRECTIONS]
        )
    if best:
        suggestion = name
        for at, each in enumerate(split_words(name)):
            if each.lower() == word:
                suggestion = replace_words(suggestion, at, at + 1, styled_like(meant, each))
        related = vocabulary.with_pair(meant, after) or vocabulary.with_word.get(meant, [])
        yield Proposal(declaration, _message(written, meant, index), suggestion, best, related, written)


def _support(index: Index, word: str, meant: str) -> float:
    uses, frequency = index.uses(meant), english.frequency(meant) or english.root_frequency(meant) / 10
    return uses + math.log2(1 + 2 * frequency) if frequency or uses > index.uses(word) else 0


def _message(written: str, meant: str, index: Index) -> str:
    uses, copies, shown = index.uses(meant), index.uses(written.lower()), styled_like(meant, written)
    if not uses:
        return f"`{shown}` is an English word, `{written}` is not"
    here = "only here" if copies == 1 else f"in {copies}"
    return f"`{shown}` is in {counted(uses, 'name')}, `{written}` {here}"
