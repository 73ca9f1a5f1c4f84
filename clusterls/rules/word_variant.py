"""A word is written one way here, and another way in nearly all other names.

One spelling a word makes names easy to guess. The rule compares letter case (`Knx`, `KNX`), word breaks
(`FaceBook`, `Facebook`), British and American spelling (`Colour`, `Color`), number (`Test`, `Tests`) and
abbreviations (`Mgr`, `Manager`). The last two are compared only in the same place in a name. Each language
has its own majority, and the class's folder and the classes with its base count for more than the rest.

If the majority is the form that you are leaving, name the new one in `preferred-spellings`.

```python
class KnxEntity: ...  # reported: 29 other names write KNX
class KNXEntity: ...
```
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import log1p

from clusterls.corpus.traits import words_of
from clusterls.corpus.usage import (
    EDGE,
    Named,
    Rivalry,
    among,
    by_vocabulary,
    followers,
    neighbours,
    with_pair,
    words_in,
)
from clusterls.corpus.vocabulary import Vocabulary
from clusterls.lexicon.forms import abbreviates, other_numbers, regional_twin
from clusterls.lexicon.respell import as_preferred, replace_words, styled_like
from clusterls.lexicon.words import zipf
from clusterls.model import Declaration, Severity
from clusterls.scoring.candidates import Candidate, Context
from clusterls.text import counted
from clusterls_engine.names.words import split_words

SEVERITIES: tuple[Severity, ...] = ("info", "hint")

_LEAST_MAJORITY = 3
_LONGEST_ABBREVIATION = 6
_PHRASE_WORDS = frozenset({"with", "without", "and", "of", "for", "to", "by", "from", "in", "on"})
"""What follows one of these is what a class has, and not what it is."""


def candidates(declarations: Sequence[Declaration], context: Context) -> Iterator[Candidate]:
    preferred = context.settings.preferred_spellings
    settled = {word.lower() for pair in preferred.items() for word in pair}
    for found in declarations if preferred else ():
        yield from _by_preference(found, preferred)
    for vocabulary, named in by_vocabulary(declarations, context.corpus):
        for word in words_in(named) - settled:
            for kind, written, usual in _rival_spellings(vocabulary, word):
                if written.lower() not in settled:
                    yield from _by_spelling(vocabulary, named, kind, written, usual)
            for kind, form in _rival_forms(vocabulary, word):
                yield from _by_form(vocabulary, named, kind, word, form)


def _by_preference(found: Declaration, preferred: dict[str, str]) -> Iterator[Candidate]:
    name, replaced = as_preferred(found.name, preferred)
    if replaced:
        reason = f"`preferred-spellings` asks for `{preferred[replaced[0]]}` in place of `{replaced[0]}`"
        yield Candidate(found, name, reason)


def _rival_spellings(vocabulary: Vocabulary, word: str) -> Iterator[tuple[str, str, str]]:
    """Other ways to write the same word: the kind of difference, this way, and the other."""
    words, title = vocabulary.by("word"), word.capitalize()
    if len(word) > 1 and word.upper() in vocabulary.by("acronym"):
        yield "capitals for a word", word.upper(), title
        yield "a word for capitals", title, word.upper()
    if (twin := regional_twin(word)) and twin in words:
        yield "regional spelling", title, twin.capitalize()
    for at in range(2, len(word) - 1):
        if word[:at] in words and word[at:] in words and with_pair(vocabulary, word[:at], word[at:]):
            yield "two words joined", title, word[:at].capitalize() + word[at:].capitalize()
    for following in followers(vocabulary, word):
        if len(word) > 1 and len(following) > 1 and word + following in words:
            yield "one word broken", title + following.capitalize(), title + following


def _writing(vocabulary: Vocabulary, text: str) -> set[str]:
    """The names with just these words, in just this case. A name all in capitals has no say on case."""
    words, parts = words_of(text), split_words(text)
    names = with_pair(vocabulary, *words) if len(words) == 2 else vocabulary.family("word", words[0]).names
    return {name for name in names if text in name and not name.isupper() and parts[-1] in split_words(name)}


def _by_spelling(
    vocabulary: Vocabulary, named: Named, kind: str, written: str, usual: str
) -> Iterator[Candidate]:
    rivalry = Rivalry(vocabulary, _writing(vocabulary, written), _writing(vocabulary, usual))
    if len(rivalry.usual) < len(rivalry.own):
        return
    parts = split_words(written)
    copies = "only here" if len(rivalry.own) == 1 else f"in {len(rivalry.own):,}"
    reason = f"`{usual}` is in {counted(len(rivalry.usual), 'name')}, `{written}` {copies}"
    for found in among(named, rivalry.own):
        words, suggestion = split_words(found.name), found.name
        starts = [at for at in range(len(words)) if words[at : at + len(parts)] == parts]
        for at in reversed(starts):
            suggestion = replace_words(suggestion, at, at + len(parts), usual)
        acronyms_merge = len(split_words(suggestion)) != len(words) + len(starts) * (
            len(split_words(usual)) - len(parts)
        )
        is_interface_mark = (
            found.kind == "interface" and starts == [0] and written.isupper() and written[0] == "I"
        )
        if starts and not acronyms_merge and not is_interface_mark:
            features = rivalry.features(found, written, usual) | {
                kind: 1,
                "the dictionary prefers the usual word break": (len(parts) - len(split_words(usual)))
                * (min(zipf(written.lower()), 3.5) - 2),
                "the word has two letters": min(map(len, [*parts, *split_words(usual)])) == 2,
            }
            yield Candidate(found, suggestion, reason, "word-spelling", features, rivalry.usual, written)


def _rival_forms(vocabulary: Vocabulary, word: str) -> Iterator[tuple[str, str]]:
    """The word's other number, and what it may be short for."""
    for form in other_numbers(word):
        if len(vocabulary.by("word").get(form, ())) >= _LEAST_MAJORITY:
            yield "plural for singular" if len(form) < len(word) else "singular for plural", form
    if 2 < len(word) <= _LONGEST_ABBREVIATION and vocabulary.uses(word) < 3 * _LEAST_MAJORITY:
        for full in _frequent_words(vocabulary).get(word[0], ()):
            if word[-1] in full and abbreviates(word, full) and full not in other_numbers(word):
                yield "cut short" if full.startswith(word) else "vowels left out", full


@lru_cache(maxsize=16)
def _frequent_words(vocabulary: Vocabulary) -> dict[str, list[str]]:
    """By first letter."""
    frequent: dict[str, list[str]] = {}
    for word, holders in vocabulary.by("word").items():
        if len(word) > 4 and len(holders) > _LEAST_MAJORITY:
            frequent.setdefault(word[0], []).append(word)
    return frequent


def _by_form(vocabulary: Vocabulary, named: Named, kind: str, word: str, form: str) -> Iterator[Candidate]:
    """Another form often has another meaning, as `Iterators` has, so the word after it must be the same."""
    rivals = followers(vocabulary, form)
    for after, names in followers(vocabulary, word).items():
        if len(rivals.get(after, ())) < _LEAST_MAJORITY:
            continue
        rivalry = Rivalry(vocabulary, names, rivals[after])
        for found in among(named, names):
            agreeing, dissenting, _ = rivalry.sibling_votes(found)
            if len(rivalry.usual) < 2 * len(names) and agreeing < 2 * dissenting + _LEAST_MAJORITY:
                continue
            words = (*words_of(found.name), EDGE)
            at = max(at for at in range(len(words) - 1) if words[at : at + 2] == (word, after))
            written, before = split_words(found.name)[at], neighbours(found.name, at, at + 1)[0]
            if written.isupper() or len(words) == 2:
                continue
            usual = styled_like(form, written)
            suggestion = replace_words(found.name, at, at + 1, usual)
            is_number = form in other_numbers(word)
            features = rivalry.features(found, written, usual) | {
                kind: 1,
                "it is the last word": after == EDGE,
                "how common the short form is in English": 0 if is_number else max(zipf(word) - 3, 0),
                "it is the object of a phrase": not _PHRASE_WORDS.isdisjoint(words[:at]),
                "the usual form is known after the word before": bool(with_pair(vocabulary, before, form)),
                "this form is known after the word before": len(with_pair(vocabulary, before, word)) > 1,
                "names with this form anywhere": log1p(vocabulary.uses(word) - len(names)),
                "another class has the suggested name": bool(vocabulary.named(suggestion)),
                "the class is nested": found.nested,
                "share of names with the usual form that are of its kind": rivalry.votes("kind", found.kind)[
                    0
                ]
                / len(rivalry.usual),
                "a plural names a group of things": kind == "plural for singular"
                and after == EDGE
                and not found.bases,
            }
            place = f"write `{usual}` before `{after.capitalize()}`" if after else f"end in `{usual}`"
            reason = f"{len(rivalry.usual):,} names {place}"
            if len(rivalry.usual) < 2 * len(names):
                reason = f"{agreeing:,} names with its base {place}"
            yield Candidate(found, suggestion, reason, "word-form", features, rivalry.usual, written)
