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

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from math import log, log1p

from msgspec import structs

from clusterls.corpus import Corpus
from clusterls.corpus.traits import bases_of, file_words, words_of
from clusterls.corpus.usage import EDGE, holders_of, with_pair
from clusterls.lexicon.forms import other_numbers, regional_twin
from clusterls.lexicon.respell import styled_like
from clusterls.lexicon.slips import FAR_SLIPS, LONGEST_WORD, NearWords, english_near, slip_features, slip_kind
from clusterls.lexicon.words import ORDINARY, foreignness, is_foreign, zipf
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
    declarations: Sequence[Declaration], corpus: Corpus, least: float | None = _WORTH_READING
) -> dict[str, list[str]]:
    """The words whose `Mentions` the rule needs, each with its possible corrections."""
    speller = _speller(corpus)
    return {
        word: sorted({meant for meant, _ in slips})
        for word in set[str]().union(*[words_of(found.name) for found in declarations])
        if (slips := speller.slips(word))
        if least is None or any(probability_of(_MODEL, candidate.features) >= least for _, candidate in slips)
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
                    "its file is written in another language": mentions.foreignness,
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
        """A rare word that no list has is never a correction, which keeps look-alike names cheap."""
        return NearWords([word for word in self.words if zipf(word) or self.corpus.uses(word) > 1])

    @cached_property
    def sorted_words(self) -> list[str]:
        return sorted(self.words)

    @cached_property
    def foreignness(self) -> float:
        return foreignness(self.words)

    def slips(self, word: str) -> list[tuple[str, Candidate]]:
        """Each correction of the word, in each class that has it."""
        if word not in self._slips:
            self._slips[word] = list(self._weigh(word))
        return self._slips[word]

    def _weigh(self, word: str) -> Iterator[tuple[str, Candidate]]:
        is_rare = self.corpus.uses(word) <= (2 if zipf(word) >= ORDINARY else _MOST_COPIES)
        if not (is_rare and 2 < len(word) < LONGEST_WORD and word.isascii()):
            return
        corrections, holders = self._corrections(word), holders_of(self.corpus, word)
        for found in holders:
            start, end = word_spans(found.name)[words_of(found.name).index(word)]
            if _is_shift_held(found, start, end):
                choices = [(found.name[start - 1 : end].lower(), start - 1)]
            else:
                choices = [
                    (meant, start) for meant in corrections if _may_be_slip(found.name, start, end, meant)
                ]
            for rank, (meant, at) in enumerate(choices):
                if candidate := _in_place(found, at, end, word, meant, self.corpus):
                    features = {
                        **candidate.features,
                        **slip_features(word, meant),
                        **self._project_features(word, meant, holders),
                        "another correction is likelier": rank > 0,
                    }
                    yield meant, structs.replace(candidate, features=features)

    def _corrections(self, word: str) -> list[str]:
        """The likeliest first."""
        uses, known = self.corpus.uses, zipf(word)
        near = {
            meant
            for meant in self.near_words.near(word)
            if uses(meant) > uses(word) * (3 if known >= ORDINARY else zipf(meant) <= known)
        }
        if known < ORDINARY and len(word) > 4:
            near.update(meant for meant in english_near(word) if zipf(meant) > known + 1)
        if near:
            near -= {regional_twin(word), *other_numbers(word)}
        support = {
            meant: 2 * log1p(uses(meant)) + zipf(meant) - 5 * (kind in FAR_SLIPS)
            for meant in near
            if (kind := slip_kind(word, meant))
        }
        return sorted(support, key=lambda meant: (-support[meant], meant))[:_MOST_CORRECTIONS]

    def _project_features(self, word: str, meant: str, holders: list[Declaration]) -> Features:
        uses, at = self.corpus.uses(meant), bisect_right(self.sorted_words, word)
        longer = [each for each in self.sorted_words[at : at + 9] if each.startswith(word)]
        return {
            "names with the correction": log1p(uses),
            "no name has the correction": not uses,
            "the word is listed, and no name has the correction": zipf(word) > 0 and not uses,
            "other names with the word": log(self.corpus.uses(word)),
            "other folders with the word": log(len({folder_of(found.path) for found in holders})),
            "the word is a letter and a word": word[1:] != meant and len(word) > 3 and word[1:] in self.words,
            "the word starts a longer one": any(not each.startswith(meant) for each in longer),
            "the project is named in the word's language": self.foreignness * is_foreign(word),
            "the project is not named in English": self.foreignness * (not uses),
        }


_speller = lru_cache(maxsize=2)(_Speller)


def _is_shift_held(found: Declaration, start: int, end: int) -> bool:
    """True for the `Ontroller` of `COntroller`, but not for the interface `IDeal`."""
    name = found.name
    if not name[start - 1 : start].isupper() or (start == 1 and name[0] == "I" and found.kind == "interface"):
        return False
    return zipf(name[start - 1 : end].lower()) > zipf(name[start:end].lower()) and name[start].isupper()


def _may_be_slip(name: str, start: int, end: int, meant: str) -> bool:
    """False for an acronym, or where the letter too many belongs next door: `GPSsensor`, `Winx64`."""
    word = name[start:end].lower()
    return not (
        (name[start:end].isupper() and len(word) <= _LONGEST_ACRONYM)
        or (word[1:] == meant and name[start - 1 : start].isupper())
        or (word[:-1] == meant and word[-1] != word[-2] and name[end : end + 1].isdigit())
    )


def _in_place(
    found: Declaration, start: int, end: int, word: str, meant: str, corpus: Corpus
) -> Candidate | None:
    """The correction of the name's letters from `start` to `end`, with how well it suits this class."""
    vocabulary, name, written = corpus.vocabulary(found), found.name, found.name[start:end]
    before, after = (EDGE, *words_of(name[:start]))[-1], (*words_of(name[end:]), EDGE)[0]
    left, right = with_pair(vocabulary, before, meant), with_pair(vocabulary, meant, after)
    in_bases = {each for base in bases_of(found) for each in words_of(base)}
    is_inherited, is_ordinary = meant in in_bases and word not in in_bases, zipf(word) >= ORDINARY
    if is_ordinary and not (left or right or is_inherited):
        return None
    backers, folder = vocabulary.family("word", meant).names, folder_of(found.path)
    siblings = [vocabulary.family("base", base).names for base in bases_of(found)]
    among_siblings = max([len(backers & names) / (len(names) + 1) for names in siblings], default=0)
    features = {
        f"slip: {'shift held too long' if written.lower() == meant else slip_kind(word, meant)}": 1,
        "the correction is known after the word before": bool(before and left),
        "the correction is known before the next word": bool(after and right),
        "names that end in the correction": 0 if after else log1p(len(right)),
        "it is the name's first word": not before,
        "it makes a listed word with its neighbour": bool(
            (before and zipf(before + word)) or (after and zipf(word + after))
        ),
        "its folder has the correction": not backers.isdisjoint(vocabulary.family("folder", folder).names),
        "share of names with its base that have the correction": among_siblings,
        "a base has the correction": is_inherited,
        "its base and its siblings expect the correction": among_siblings * is_inherited * is_ordinary,
        "a base from elsewhere has the word": any(
            word in words_of(base) and not corpus.named(base) for base in bases_of(found)
        ),
        "its file's name has the correction": meant in file_words(found.path),
        "a folder is named with the word": word in folder.lower() and meant not in folder.lower(),
    }
    shown, uses, copies = styled_like(meant, written), corpus.uses(meant), corpus.uses(word)
    reason = f"`{shown}` is in {counted(uses, 'name')}, `{written}` {'only here' if copies == 1 else f'in {copies}'}"
    if not uses:
        reason = f"`{shown}` is an English word, `{written}` {'hardly' if zipf(word) else 'is not'}"
    suggestion = name[:start] + shown + name[end:].replace(written, shown)
    return Candidate(found, suggestion, reason, _MODEL, features, right or backers, written)
