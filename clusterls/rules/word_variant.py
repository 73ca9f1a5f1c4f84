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

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import log1p

from clusterls.corpus.traits import words_of
from clusterls.corpus.usage import EDGE, Named, Rivalry, among, by_vocabulary, pairs_in, with_pair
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
        name, lost = as_preferred(found.name, preferred)
        if lost:
            reason = f"`preferred-spellings` asks for `{preferred[lost[0]]}` in place of `{lost[0]}`"
            yield Candidate(found, name, reason)
    for vocabulary, named in by_vocabulary(declarations, context.corpus):
        followers = defaultdict(list)
        for word, after in pairs_in(named):
            followers[word].append(after)
        long_words = defaultdict(list)
        for word, holders in vocabulary.by("word").items():
            if len(word) > 4 and len(holders) > _LEAST_MAJORITY:
                long_words[word[0]].append(word)
        for word in followers.keys() - settled:
            for kind, written, usual in _spellings(vocabulary, word, followers[word]):
                if written.lower() not in settled:
                    yield from _respelt(vocabulary, named, kind, written, usual)
            for kind, form in _forms(vocabulary, word, long_words[word[0]]):
                for after in followers[word]:
                    yield from _by_form(vocabulary, named, kind, word, form, after)


def _spellings(vocabulary: Vocabulary, word: str, followers: list[str]) -> Iterator[tuple[str, str, str]]:
    """Other ways to write the same word: the kind of difference, this way, and the other."""
    words, title, capitals = vocabulary.by("word"), word.capitalize(), word.upper()
    if len(word) > 1 and len({capitals in found.name for found in words.get(word, ())}) == 2:
        yield "it is in capitals", capitals, title
        yield "it is not in capitals", title, capitals
    if (twin := regional_twin(word)) and twin in words:
        yield "the spelling is regional", title, twin.capitalize()
    for at in range(2, len(word) - 1):
        if word[:at] in words and word[at:] in words:
            yield "two words are joined", title, word[:at].capitalize() + word[at:].capitalize()
    for after in followers:
        if word + after in words and len(word) > 1 and len(after) > 1:
            yield "one word is broken in two", title + after.capitalize(), title + after


def _writing(vocabulary: Vocabulary, text: str) -> set[str]:
    """The names with just these words, in just this case. A name all in capitals has no say on case."""
    words, parts = words_of(text), split_words(text)
    names = with_pair(vocabulary, *words) if len(words) == 2 else vocabulary.family("word", words[0]).names
    return {name for name in names if text in name and not name.isupper() and parts[-1] in split_words(name)}


def _respelt(
    vocabulary: Vocabulary, named: Named, kind: str, written: str, usual: str
) -> Iterator[Candidate]:
    rivalry = Rivalry(vocabulary, _writing(vocabulary, written), _writing(vocabulary, usual))
    parts, new_parts = split_words(written), split_words(usual)
    # A capital may have been left out even if no other name has the two words together.
    is_coined = len(new_parts) > len(parts) and min(map(len, new_parts)) > 3 and not zipf(written.lower())
    if len(rivalry.usual) + is_coined < len(rivalry.own):
        return
    copies = "only here" if len(rivalry.own) == 1 else f"in {len(rivalry.own):,}"
    reason = f"`{usual}` is in {counted(len(rivalry.usual), 'name')}, `{written}` {copies}"
    if not rivalry.usual:
        reason = f"`{written}` is no English word, and other names have each of its two parts"
    for found in among(named, rivalry.own):
        words, suggestion = split_words(found.name), found.name
        starts = [at for at in range(len(words)) if words[at : at + len(parts)] == parts]
        for at in reversed(starts):
            suggestion = replace_words(suggestion, at, at + len(parts), usual)
            words[at : at + len(parts)] = new_parts
        is_interface_mark = (found.kind, starts, written[0]) == ("interface", [0], "I") and written.isupper()
        # The words differ if two acronyms would merge, as in `URLHTTPClient`.
        if starts and words == split_words(suggestion) and not is_interface_mark:
            commonness = min(zipf(written.lower()), 3.5) * (len(parts) != len(new_parts))
            features = rivalry.features(found, written, usual) | {
                kind: 1,
                f"English text has the {'suggested' if len(parts) > 1 else 'joined'} word": commonness,
                "many names have each part": is_coined and log1p(min(map(vocabulary.uses, words_of(usual)))),
                "the word has two letters": min(map(len, [*parts, *new_parts])) == 2,
            }
            yield Candidate(found, suggestion, reason, "word-spelling", features, rivalry.usual, written)


def _forms(vocabulary: Vocabulary, word: str, long_words: list[str]) -> Iterator[tuple[str, str]]:
    """The word's other number, and those of `long_words` that it may be short for."""
    words, numbers = vocabulary.by("word"), other_numbers(word)
    for form in numbers:
        if len(words.get(form, ())) >= _LEAST_MAJORITY:
            yield "it is a plural" if len(form) < len(word) else "it is a singular", form
    if 2 < len(word) <= _LONGEST_ABBREVIATION and len(words.get(word, ())) < 3 * _LEAST_MAJORITY:
        for full in long_words:
            if word[-1] in full and abbreviates(word, full) and full not in numbers:
                yield "it is cut short" if full.startswith(word) else "its vowels are left out", full


def _by_form(
    vocabulary: Vocabulary, named: Named, kind: str, word: str, form: str, after: str
) -> Iterator[Candidate]:
    """Another form often has another meaning, as `Iterators` has, so the word after it must be the same."""
    if len(usual_names := with_pair(vocabulary, form, after)) < _LEAST_MAJORITY:
        return
    rivalry = Rivalry(vocabulary, with_pair(vocabulary, word, after), usual_names)
    is_majority = len(usual_names) >= 2 * len(rivalry.own)
    for found in among(named, rivalry.own):
        agreeing, dissenting, _ = rivalry.sibling_votes(found)
        if not is_majority and agreeing < 2 * dissenting + _LEAST_MAJORITY:
            continue
        words = (EDGE, *words_of(found.name), EDGE)
        at = max(at for at, pair in enumerate(pairwise(words[1:])) if pair == (word, after))
        written, before = split_words(found.name)[at], words[at]
        if written.isupper() or before == after == EDGE:
            continue
        usual = styled_like(form, written)
        suggestion = replace_words(found.name, at, at + 1, usual)
        features = rivalry.features(found, written, usual) | {
            kind: 1,
            "it is the last word": after == EDGE,
            "the short form is an English word": form not in other_numbers(word) and max(zipf(word) - 3, 0),
            "it is the object of a phrase": not _PHRASE_WORDS.isdisjoint(words[: at + 1]),
            "the suggested form is known after the word before": bool(with_pair(vocabulary, before, form)),
            "this form is known after the word before": len(with_pair(vocabulary, before, word)) > 1,
            "other names have this form in other places": log1p(vocabulary.uses(word) - len(rivalry.own)),
            "another class has the suggested name": bool(vocabulary.named(suggestion)),
            "the suggested form is in names of its kind": bool(rivalry.votes("kind", found.kind)[0]),
            "it has no base, like a class of helpers": not found.bases,
        }
        backers = f"{len(usual_names):,} names" if is_majority else f"{agreeing:,} names with its base"
        place = f"write `{usual}` before `{after.capitalize()}`" if after else f"end in `{usual}`"
        yield Candidate(found, suggestion, f"{backers} {place}", "word-form", features, usual_names, written)
