"""A word in a class name looks like a typing slip for another word.

A misspelled name is hard to search for, and is copied into every import. The correction comes from the
project's other class names and from a list of English words and software terms. A word is meant if a
manifest, an import or a library's base class names it. It is less likely a slip if the text around the
class uses it, or if it belongs to the language that the project is named in. `allow-words` keeps a word.

```python
class AnovaConfligFlow(ConfigFlow): ...  # reported
class AnovaConfigFlow(ConfigFlow): ...
```
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby
from math import log1p
from string import ascii_lowercase, hexdigits

from msgspec import structs

from clusterls.corpus import Corpus
from clusterls.corpus.traits import bases_of, words_of
from clusterls.corpus.usage import EDGE, Rivalry, holders_of, with_pair
from clusterls.lexicon.forms import other_numbers, regional_twin
from clusterls.lexicon.respell import styled_like
from clusterls.lexicon.slips import SLIP_ODDS, by_slip_key, english_near, slip_features, slip_keys, slip_kind
from clusterls.lexicon.words import ORDINARY, borrowed, foreignness, is_foreign, zipf
from clusterls.model import Declaration, Severity
from clusterls.paths import folder_of
from clusterls.scoring.candidates import Candidate, Context
from clusterls.scoring.scorer import probability_of
from clusterls.text import counted
from clusterls_engine.names.words import word_spans

SEVERITIES: tuple[Severity, ...] = ("warning", "info", "hint")

_WORTH_READING = 0.05
"""Reading files is slow, so it is done only for a word that the names alone make this likely a slip."""
_MOST_COPIES = 12
"""A word in more names than this is the project's own."""
_LONGEST_WORD = 40
_LONGEST_ACRONYM = 6
_MOST_CORRECTIONS = 2


def suspects(
    declarations: Sequence[Declaration], corpus: Corpus, least: float = _WORTH_READING
) -> dict[str, list[str]]:
    """The words whose `Mentions` the rule needs, each with its possible corrections."""
    speller = _speller(corpus)
    return {
        word: sorted({meant for meant, _ in slips})
        for word in set[str]().union(*[words_of(found.name) for found in declarations])
        if (slips := speller.slips(word))
        if any(probability_of(candidate.model, candidate.features) >= least for _, candidate in slips)
    }


def candidates(declarations: Sequence[Declaration], context: Context) -> Iterator[Candidate]:
    judged = set(declarations) if context.mentions else set()
    for word, mentions in context.mentions.items():
        for meant, candidate in () if mentions.is_dependency else _speller(context.corpus).slips(word):
            if candidate.declaration in judged:
                in_text = {
                    "nearby files use the word on its own": log1p(mentions.alone),
                    "other identifiers use the word": log1p(mentions.in_identifiers),
                    "its file uses the correction": log1p(min(mentions.corrections.get(meant, 0), 4)),
                    "its file is written in the word's language": mentions.foreignness,
                }
                yield structs.replace(candidate, features={**candidate.features, **in_text})


class _Speller:
    """What the class names alone say of each word."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self.copies = corpus, Counter[str]()
        for vocabulary in corpus.vocabularies.values():
            self.copies.update({word: len(holders) for word, holders in vocabulary.by("word").items()})
        # A word that only one class has is no evidence of how to spell it.
        repeated = sorted([word for word, copies in self.copies.items() if copies > 1], key=len)
        self.by_length = {length: frozenset(words) for length, words in groupby(repeated, len) if length > 3}
        self.slips, self.foreignness = cache(self._slips), cache(lambda: foreignness(self.copies))

    def _slips(self, word: str) -> list[tuple[str, Candidate]]:
        """Each correction of the word, in each class that has it."""
        is_rare = self.corpus.uses(word) <= (2 if zipf(word) >= ORDINARY else _MOST_COPIES)
        if not (is_rare and 2 < len(word) < _LONGEST_WORD and word.isascii()):
            return []
        corrections, slips = self._corrections(word) if len(word) > 3 else [], []
        for found in holders_of(self.corpus, word):
            start, end = word_spans(found.name)[words_of(found.name).index(word)]
            choices = [meant for meant in corrections if _may_be_slip(found, start, end, meant)]
            if self._is_shift_held(found, start, end):
                start, choices = start - 1, [found.name[start - 1 : end].lower()]
            for meant in choices:
                if candidate := self._in_place(found, start, end, meant, word, meant != choices[0]):
                    slips.append((meant, candidate))
        return slips

    def _corrections(self, word: str) -> list[str]:
        """The likeliest first."""
        copies, known = self.copies, zipf(word)
        lengths, keys = self.by_length.keys() & range(len(word) - 1, len(word) + 2), slip_keys(word)
        indexes = [by_slip_key(self.by_length[length]) for length in lengths]
        near = {meant for index in indexes for key in keys for meant in index.get(key, ())}
        near = {meant for meant in near if copies[meant] > copies[word] * (3 if known >= ORDINARY else 1)}
        if known < ORDINARY and not (is_foreign(word) and self.foreignness() > 0.5) and not borrowed(word):
            near.update(meant for meant in english_near(word) if zipf(meant) > known + 1)
        if not (kinds := {meant: kind for meant in near if (kind := slip_kind(word, meant))}):
            return []
        near = kinds.keys() - {regional_twin(word), *other_numbers(word)}
        # Names that differ only in their last letter, as `besselj` and `besselk` do, are a series.
        series = {word[:-1] + letter for letter in ascii_lowercase} - {word, *near}
        if any(each in copies and not zipf(each) for each in series):
            near = {meant for meant in near if not meant.startswith(word[:-1])}
        support = {
            meant: zipf(meant) + log1p(copies[meant]) + SLIP_ODDS.get(kinds[meant], 0) for meant in near
        }
        return sorted(near, key=lambda meant: (-support[meant], meant))[:_MOST_CORRECTIONS]

    def _is_shift_held(self, found: Declaration, start: int, end: int) -> bool:
        """True for the `Ontroller` of `COntroller`, but not for `XPath` or the interface `IDeal`."""
        held, rest = found.name[start - 1 : end], found.name[start:end].lower()
        is_interface_mark = (found.kind, start, held[:1]) == ("interface", 1, "I")
        if is_interface_mark or not (start and held[:2].isupper() and held[2:].islower()):
            return False
        is_usual = not zipf(rest) and self.copies[held.lower()] > 3 * self.copies[rest]
        return is_usual or zipf(held.lower()) > max(zipf(rest) + 1, ORDINARY)

    def _in_place(
        self, found: Declaration, start: int, end: int, meant: str, word: str, is_second: bool
    ) -> Candidate | None:
        """The correction of the name's letters from `start` to `end`, with how well it suits this class."""
        corpus, name, written = self.corpus, found.name, found.name[start:end]
        vocabulary, shown, uses = corpus.vocabulary(found), styled_like(meant, written), corpus.uses(meant)
        before, after = (EDGE, *words_of(name[:start]))[-1], (*words_of(name[end:]), EDGE)[0]
        left, right = with_pair(vocabulary, before, meant), with_pair(vocabulary, meant, after)
        in_bases = {each for base in bases_of(found) for each in words_of(base)}
        is_ordinary = zipf(word) >= ORDINARY
        kind = slip_kind(written.lower(), meant) or "the shift key was held too long"
        is_expected = (left or right or meant in in_bases) and meant not in words_of(name)
        if is_ordinary and not (is_expected and SLIP_ODDS.get(kind, 0) > -2):
            return None
        if any(word in words_of(base) and not corpus.named(base) for base in bases_of(found)):
            return None  # A library spells it so.
        joined = {before + word, word + after} - {word}
        if any(map(corpus.uses, joined)):
            return None  # It is part of a term that another name writes as one word: `WebAuthn`, `Webauthn`.
        rivalry = Rivalry(vocabulary, *[vocabulary.family("word", each).names for each in (word, meant)])
        features = {
            kind: 1,
            **slip_features(word, meant),
            **rivalry.features(found, written, shown),
            "the project is named in the word's language": is_foreign(word) and self.foreignness(),
            "other names have the correction after the same word": bool(before and left),
            "other names have the correction before the same word": bool(after and right),
            "other names end in the correction": 0 if after else log1p(len(right)),
            "it makes a word with its neighbour": any(map(zipf, joined)),
            "another correction is likelier": is_second,
        }
        copies = "only here" if corpus.uses(word) == 1 else f"in {corpus.uses(word)}"
        reason = f"`{shown}` is in {counted(uses, 'name')}, `{written}` {copies}"
        if uses <= corpus.uses(word):
            reason = f"`{shown}` is an English word, `{written}` {'is far rarer' if zipf(word) else 'is not'}"
        suggestion = name[:start] + shown + name[end:].replace(written, shown)
        model = "mistaken-word" if is_ordinary else "misspelled-word"
        # A warning blocks a commit, so a word that could be meant needs other names against it.
        is_sure = not is_foreign(word) and (uses > corpus.uses(word) or features["nothing explains the word"])
        backers, ceiling = right or rivalry.usual, 1 if is_sure else 0.89
        return Candidate(found, suggestion, reason, model, features, backers, written, ceiling)


_speller = lru_cache(maxsize=2)(_Speller)


def _may_be_slip(found: Declaration, start: int, end: int, meant: str) -> bool:
    """False for an acronym or a hash, or where an extra letter starts a term: `Winx64`, `RunnerxUnit`."""
    name, word = found.name, found.name[start:end].lower()
    if set(name[max(start - 1, 0) : end + 1].lower()) <= set(hexdigits) and name[start - 1].isdigit():
        return False
    term = word[-1] + "".join(words_of(name[end:])[:1])
    is_term = len(term) > 3 and (zipf(term) > 0 or term in words_of(folder_of(found.path).lower()))
    starts_term = is_term or name[end : end + 1].isdigit()
    is_acronym = name[start:end].isupper() and len(word) <= _LONGEST_ACRONYM
    return not (is_acronym or (word[:-1] == meant and word[-1] != word[-2] and starts_term))
