"""A word is written one way here, and another way in nearly all other names.

One spelling a word makes names easy to guess. The rule compares letter case (`Knx`, `KNX`), word breaks
(`FaceBook`, `Facebook`), number (`Test`, `Tests`) and abbreviations (`Mgr`, `Manager`). Number and
abbreviations are compared only in the same place in a name. Each language has its own majority, and a
folder that agrees with the class outweighs the rest of the project.

If the majority is the form that you are leaving, name the new one in `preferred-spellings`.

```python
class KnxEntity: ...  # reported: 29 other names write KNX
class KNXEntity: ...
```
"""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from clusterls.model import Declaration, Severity
from clusterls.rules.conventions import broken_conventions
from clusterls.rules.evidence import REPORT_ODDS, Proposal, odds_of
from clusterls.rules.index import Index, remembered
from clusterls.rules.respell import replace_words, styled_like
from clusterls.rules.variants import abbreviates, other_numbers
from clusterls.rules.vocabulary import EDGE, Vocabulary, folder_of, simple_name
from clusterls.text import counted
from clusterls_engine.names.words import split_words, word_spans

SEVERITY: Severity = "info"

_BREAK_WEIGHT = 4
"""The same letters, broken into words differently, are rarely meant as something else."""


class Rivalry(Struct, frozen=True):
    """Names that write `written`, and the many more that write `usual` in its place."""

    written: tuple[str, ...]
    usual: str
    minority: list[str]
    majority: list[str]
    place: str = ""
    weight: float = 1


def check(declarations: Sequence[Declaration], index: Index) -> Iterator[Proposal]:
    preferred = index.settings.preferred_spellings
    settled = {word.lower() for pair in preferred.items() for word in pair}
    if preferred:
        yield from _against_preferences(declarations, preferred)
    for vocabulary, names in index.by_name(declarations).items():
        for word in vocabulary.words_of(names):
            for rivalry in _rivalries(index, vocabulary, word):
                if "".join(rivalry.written).lower() not in settled:
                    for name in names.keys() & rivalry.minority:
                        for declaration in names[name]:
                            yield from _propose(declaration, rivalry, vocabulary, index)
    for declaration, convention in broken_conventions(declarations, index):
        words = split_words(declaration.name)
        if words and convention.at_end and len(convention.label) == 1 and words[-1].lower() not in settled:
            last, label = words[-1].lower(), convention.label[0]
            if label.lower() in other_numbers(last) or abbreviates(last, label.lower()):
                suggestion = replace_words(declaration.name, len(words) - 1, len(words), label)
                yield Proposal(declaration, convention.describe(), suggestion, convention.odds, convention.followers, words[-1])


def explain(declaration: Declaration, index: Index) -> Iterator[str]:
    vocabulary = index.vocabulary(declaration)
    compared = False
    for written in dict.fromkeys(split_words(declaration.name)):
        forms = [written.upper(), written.capitalize(), *[styled_like(form, written) for form in other_numbers(written.lower())]]
        for form in dict.fromkeys(forms):
            if form != written and vocabulary.spellings.get(form):
                compared = True
                yield f"other names write `{written}` {counted(vocabulary.spellings[written] - 1, 'time')} and `{form}` {counted(vocabulary.spellings[form], 'time')}"
    if not compared:
        yield "no other name writes its words in another case or number"


def _against_preferences(declarations: Sequence[Declaration], preferred: dict[str, str]) -> Iterator[Proposal]:
    for declaration in declarations:
        name, changed = declaration.name, []
        for written, wanted in preferred.items():
            spans = word_spans(name) if written in name else []
            for start, _ in reversed(spans):
                end = start + len(written)
                whole = end in [stop for _, stop in spans] or not written[-1].isalpha()
                if name[start:end] == written and whole and not (len(wanted) > len(written) and name.startswith(wanted, start)):
                    name = name[:start] + wanted + name[end:]
                    changed.append(written)
        if changed:
            message = f"`preferred-spellings` asks for `{preferred[changed[0]]}` in place of `{changed[0]}`"
            yield Proposal(declaration, message, name, float("inf"))


@remembered
def _rivalries(index: Index, vocabulary: Vocabulary, word: str) -> list[Rivalry]:
    if len(word) < 2:
        return []
    return [
        *_by_case(vocabulary, word),
        *_by_break(index, vocabulary, word),
        *_by_place(index, vocabulary, word),
    ]


def _by_case(vocabulary: Vocabulary, word: str) -> Iterator[Rivalry]:
    spellings = vocabulary.spellings
    if word.upper() in spellings and word.capitalize() in spellings:
        rare, usual = sorted((word.upper(), word.capitalize()), key=spellings.__getitem__)
        names = [(name, split_words(name)) for name in vocabulary.with_word[word] if not name.isupper()]
        minority, majority = ([name for name, words in names if form in words] for form in (rare, usual))
        yield Rivalry((rare,), usual, minority, majority)


def _by_break(index: Index, vocabulary: Vocabulary, word: str) -> Iterator[Rivalry]:
    for whole, pair in _breaks(index, vocabulary).get(word, ()):
        joined, broken = (whole.capitalize(),), tuple(part.capitalize() for part in pair)
        as_one = [name for name in vocabulary.with_word[whole] if joined[0] in name]
        as_two = [name for name in vocabulary.with_pair(*pair) if "".join(broken) in name]
        if word == whole:
            yield Rivalry(joined, "".join(broken), as_one, as_two, weight=_BREAK_WEIGHT)
        else:
            yield Rivalry(broken, joined[0], as_two, as_one, weight=_BREAK_WEIGHT)


@remembered
def _breaks(index: Index, vocabulary: Vocabulary) -> dict[str, list[tuple[str, tuple[str, str]]]]:
    """Words that also occur as a pair of words, under the word and under the pair's first."""
    found: dict[str, list[tuple[str, tuple[str, str]]]] = {}
    for pair in [pair for pair in vocabulary.pairs if pair[0] + pair[1] in vocabulary.with_word and EDGE not in pair]:
        if min(map(len, pair)) > 1:
            whole = "".join(pair)
            for key in (whole, pair[0]):
                found.setdefault(key, []).append((whole, pair))
    return found


def _by_place(index: Index, vocabulary: Vocabulary, word: str) -> Iterator[Rivalry]:
    uses = vocabulary.uses
    forms = [form for form in other_numbers(word) if uses(form) >= REPORT_ODDS]
    if len(word) < 8:
        forms += [full for full in _frequent(index, vocabulary).get(word[0], ()) if word[1] in full and word[-1] in full and abbreviates(word, full)]
    if not forms:
        return
    pairs = vocabulary.pairs
    for name in vocabulary.with_word[word]:
        position = vocabulary.words[name].index(word)
        before, after = vocabulary.neighbours(name, position)
        written = split_words(name)[position]
        for form in forms:
            if written.isupper() or odds_of(pairs.get((form, after), 0), pairs[word, after] - 1) < REPORT_ODDS:
                continue
            if (before, word) in pairs and pairs[before, word] - 1 > pairs.get((before, form), 0):
                continue
            place = f" before `{after.capitalize()}`" if after else " at the end"
            others = [other for other in vocabulary.with_pair(word, after) if other != name]
            yield Rivalry((written,), styled_like(form, written), [name], vocabulary.with_pair(form, after), place, 1 / max(len(others), 1))


@remembered
def _frequent(index: Index, vocabulary: Vocabulary) -> dict[str, list[str]]:
    """The words used often enough to be a majority, by first letter."""
    words: dict[str, list[str]] = {}
    for word, names in vocabulary.with_word.items():
        if len(names) >= REPORT_ODDS and len(word) > 4:
            words.setdefault(word[0], []).append(word)
    return words


def _propose(declaration: Declaration, rivalry: Rivalry, vocabulary: Vocabulary, index: Index) -> Iterator[Proposal]:
    name, written = declaration.name, "".join(rivalry.written)
    words, size = split_words(name), len(rivalry.written)
    starts = [at for at in range(len(words)) if tuple(words[at : at + size]) == rivalry.written]
    if not starts or not rivalry.majority or any(written in simple_name(base) for base in declaration.bases):
        return
    suggestion = replace_words(name, starts[-1], starts[-1] + size, rivalry.usual)
    if len(split_words(suggestion)) != len(words) - size + len(split_words(rivalry.usual)):
        return  # Two acronyms would run together.
    odds = odds_of(len(rivalry.majority), len(rivalry.minority) - 1, rivalry.weight)
    neighbours = {found.name for found in vocabulary.in_folder[folder_of(declaration.path)]} - {name}
    if len(neighbours.intersection(rivalry.minority)) > len(neighbours.intersection(rivalry.majority)):
        odds = min(odds, 1)
    message = f"{counted(len(rivalry.majority), 'name')} write `{rivalry.usual}`{rivalry.place}"
    yield Proposal(declaration, message, suggestion, odds, rivalry.majority, written)
