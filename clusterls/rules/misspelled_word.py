"""A word in a class name looks like a typing slip for another word.

A misspelled name is hard to search for, and is copied into every import. The correction comes from the
project's other class names and from a list of English words and software terms. A word counts as meant if
a manifest or an import names it, if the text around the class uses it on its own, or if it belongs to the
language that the project is named in.

A doubtful case is an info or a hint, and not a warning. To keep a word, add it to `allow-words`.

```python
class AnovaConfligFlow(ConfigFlow): ...  # reported
class AnovaConfigFlow(ConfigFlow): ...
```
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from math import log, log1p

from msgspec import structs

from clusterls.corpus import Corpus
from clusterls.corpus.traits import bases_of, file_words, words_of
from clusterls.corpus.usage import EDGE, by_vocabulary, neighbours, with_pair, words_in
from clusterls.lexicon.forms import other_numbers, regional_twin
from clusterls.lexicon.respell import styled_like
from clusterls.lexicon.slips import LONGEST_WORD, NearWords, english_near, slip_kind
from clusterls.lexicon.words import ORDINARY, foreign_share, is_compound, is_foreign, root_zipf, zipf
from clusterls.model import Declaration, Severity
from clusterls.paths import folder_of
from clusterls.scoring.candidates import Candidate, Context, Features
from clusterls.scoring.scorer import probability_of
from clusterls.text import counted
from clusterls_engine.names.words import word_spans

SEVERITIES: tuple[Severity, ...] = ("warning", "info", "hint")

_MODEL = "misspelled-word"
_WORTH_READING = 0.1
"""Reading files is slow, so it is done only for a word that the names alone make this likely a slip."""
_MOST_COPIES = 12
"""A word in more names than this is the project's own."""
_LONGEST_ACRONYM = 6
_MOST_CORRECTIONS = 3


def suspects(
    declarations: Sequence[Declaration], corpus: Corpus, least: float = _WORTH_READING
) -> dict[str, list[str]]:
    """The words whose `Mentions` the rule needs, each with its possible corrections."""
    speller = _speller(corpus)
    return {
        word: sorted({meant for meant, _ in slips})
        for word in set().union(*[words_in(named) for _, named in by_vocabulary(declarations, corpus)])
        if (slips := speller.slips(word))
        if any(probability_of(_MODEL, candidate.features) >= least for _, candidate in slips)
    }


def candidates(declarations: Sequence[Declaration], context: Context) -> Iterator[Candidate]:
    judged = set(declarations) if context.mentions else set()
    for word, mentions in context.mentions.items():
        for meant, candidate in () if mentions.is_dependency else _speller(context.corpus).slips(word):
            if candidate.declaration in judged:
                # Variables are named after a class's last word, so they say less about that one.
                is_last = words_of(candidate.declaration.name)[-1] == word
                place = "as the name's last word" if is_last else "from inside the name"
                in_text = {
                    f"nearby files use the word alone, {place}": log1p(mentions.alone),
                    f"other identifiers use the word, {place}": log1p(mentions.in_identifiers),
                    "only copies of the name use the word": not mentions.alone + mentions.in_identifiers,
                    "its file uses the correction": log1p(min(mentions.corrections.get(meant, 0), 4)),
                    "its file is written in another language": min(mentions.foreign_share, 0.25) * 4,
                }
                yield structs.replace(candidate, features={**candidate.features, **in_text})


class _Speller:
    """What the class names alone say of each word."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.words = set[str]().union(*[each.by("word") for each in corpus.vocabularies.values()])
        self._slips: dict[str, list[tuple[str, Candidate]]] = {}

    @cached_property
    def near_words(self) -> NearWords:
        return NearWords([word for word in self.words if zipf(word) or self.corpus.uses(word) > 1])

    @cached_property
    def foreign_words(self) -> float:
        return foreign_share(self.words)

    def slips(self, word: str) -> list[tuple[str, Candidate]]:
        """Each correction of the word, in each class that has it."""
        if word not in self._slips:
            corrections = self._corrections(word)
            self._slips[word] = [
                (meant, candidate)
                for rank, meant in enumerate(corrections)
                for vocabulary in self.corpus.vocabularies.values()
                for found in sorted(vocabulary.by("word").get(word, ()))[: 4 * _MOST_COPIES]
                if (candidate := self._candidate(found, word, meant, rank))
            ]
        return self._slips[word]

    def _corrections(self, word: str) -> list[str]:
        corpus, known = self.corpus, zipf(word)
        if not 2 < len(word) < LONGEST_WORD or not word.isascii() or known > 5:
            return []
        uses = corpus.uses(word)
        if uses > (2 if known >= ORDINARY else _MOST_COPIES):
            return []
        least_uses = 3 * uses if known >= ORDINARY else 1 if zipf(word) else 0
        near = {
            meant
            for meant in self.near_words.near(word)
            if corpus.uses(meant) > (least_uses if zipf(meant) > known else max(least_uses, uses))
        }
        if known < ORDINARY and len(word) > 4:
            near.update(meant for meant in english_near(word) if zipf(meant) > known + 1)
        other_forms = {regional_twin(word), *other_numbers(word)} if near else set()
        near = {meant for meant in near if meant not in other_forms and slip_kind(word, meant)}
        return sorted(near, key=lambda meant: (-self._support(word, meant), meant))[:_MOST_CORRECTIONS]

    def _support(self, word: str, meant: str) -> float:
        is_far = slip_kind(word, meant) in ("two slips", "letters shuffled")
        return 2 * log1p(self.corpus.uses(meant)) + zipf(meant) - 5 * is_far

    def _candidate(self, found: Declaration, word: str, meant: str, rank: int) -> Candidate | None:
        corpus, vocabulary, name = self.corpus, self.corpus.vocabulary(found), found.name
        at = words_of(name).index(word)
        start, end = word_spans(name)[at]
        kind, after_capital = slip_kind(word, meant), name[start - 1 : start].isupper()
        if after_capital and meant == name[start - 1 : end].lower():
            start, kind = start - 1, "shift held too long"  # COntroller
        elif after_capital and word[1:] == meant:
            return None  # The S of GPSsensor belongs to the acronym.
        written = name[start:end]
        if written.isupper() and len(word) <= _LONGEST_ACRONYM:
            return None
        if word[:-1] == meant and word[-1] != word[-2] and name[end : end + 1].isdigit():
            return None  # The x of Winx64 belongs to the number.
        before, after = neighbours(name, at, at + 1)
        left, right = with_pair(vocabulary, before, meant), with_pair(vocabulary, meant, after)
        backers = vocabulary.family("word", meant).names
        in_bases = {each for base in bases_of(found) for each in words_of(base)}
        siblings = [vocabulary.family("base", base).names for base in bases_of(found)]
        features = {
            **self._word_features(word, meant),
            f"slip: {kind}": 1,
            "another correction is likelier": rank > 0,
            "the correction is known after the word before": bool(before and left),
            "the correction is known before the next word": bool(after and right),
            "names that end in the correction": log1p(len(right)) if after == EDGE else 0,
            "it is the name's first word": before == EDGE,
            "its folder has the correction": not backers.isdisjoint(
                vocabulary.family("folder", folder_of(found.path)).names
            ),
            "share of names with its base that have the correction": max(
                [len(backers & names) / (len(names) + 1) for names in siblings], default=0
            ),
            "a base has the correction": meant in in_bases and word not in in_bases,
            "a base from elsewhere has the word": any(
                word in words_of(base) and not corpus.named(base) for base in bases_of(found)
            ),
            "its file's name has the correction": meant in file_words(found.path),
            "a folder is named with the word": word
            in folder_of(found.path).lower().replace(meant * (word in meant), ""),
        }
        if zipf(word) >= ORDINARY and not (right or left or meant in in_bases):
            return None
        shown, uses = styled_like(meant, written), corpus.uses(meant)
        copies = "only here" if corpus.uses(word) == 1 else f"in {corpus.uses(word)}"
        reason = f"`{shown}` is in {counted(uses, 'name')}, `{written}` {copies}"
        if not uses:
            reason = f"`{shown}` is an English word, `{written}` {'hardly' if zipf(word) else 'is not'}"
        suggestion = name[:start] + shown + name[end:].replace(written, shown)
        return Candidate(found, suggestion, reason, _MODEL, features, right or backers, written)

    def _word_features(self, word: str, meant: str) -> Features:
        corpus, known, uses = self.corpus, zipf(word), self.corpus.uses(meant)
        folders = {
            folder_of(found.path)
            for each in corpus.vocabularies.values()
            for found in each.by("word").get(word, ())
        }
        rest = word[1:]
        return {
            "the word is listed": known > 0,
            "how common the word is": max(known - 1, 0),
            "the word is ordinary English": known >= ORDINARY,
            "the correction is far commoner": min(max(zipf(meant) - known, 0), 3) if known else 0,
            "how common the correction is": min(zipf(meant), 4.5),
            "names with the correction": log1p(uses),
            "no name has the correction": not uses,
            "other names with the word": log(corpus.uses(word)),
            "other folders with the word": log(len(folders)),
            "length of the correction": min(len(meant), 10) - 7,
            "the word is very short": max(5 - len(word), 0),
            "the word is regularly derived": root_zipf(word) >= ORDINARY - 0.5,
            "the word is two words joined": is_compound(word),
            "the word is a letter and a word": rest != meant and len(rest) > 2 and rest in self.words,
            "the two differ only in their ending": meant in (f"{word}d", f"{word}r")
            or word in (f"{meant}d", f"{meant}r"),
            "the word is of another language": is_foreign(word),
            "the project is named in another language": min(self.foreign_words, 0.25) * 4,
        }


_speller = lru_cache(maxsize=2)(_Speller)
