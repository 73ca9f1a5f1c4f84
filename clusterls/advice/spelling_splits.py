"""One word spelt two ways: `Api` and `API`, `UseCase` and `Usecase`, `Colour` and `Color`."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import log2

from clusterls.advice.split import Form, Split
from clusterls.corpus import Corpus
from clusterls.corpus.corpus import naming_language
from clusterls.corpus.traits import words_of
from clusterls.lexicon.forms import regional_twin
from clusterls_engine.names.words import word_spans


def spelling_splits(corpus: Corpus) -> Iterator[Split]:
    holders = _holders(corpus)
    spellings = defaultdict(list)
    words = {word for name in corpus.names for word in words_of(name)}
    for text in holders:
        spellings[text.lower()].append(text)
    for word in sorted(spellings):
        if (twin := word in words and regional_twin(word)) and word in spellings and twin in spellings:
            spellings[word] += spellings.pop(twin)
    for texts in spellings.values():
        usual, *others = sorted(texts, key=lambda text: (-len(holders[text]), not text.istitle(), text))
        for other in others:
            # `APIKey` beside `ApiKey` is only a case of `API` beside `Api`.
            if len(holders[other]) > 1 and (len(words_of(other)) == 1 or words_of(other) != words_of(usual)):
                first, second = (_form(text, holders[text], corpus) for text in (usual, other))
                if weight := _weight(first, second):
                    usual_first = len(first.classes) >= len(second.classes)
                    yield Split("spelling", None, (first, second) if usual_first else (second, first), weight)


def _holders(corpus: Corpus) -> dict[str, set[str]]:
    """The names that hold each capitalised word, and each pair of words, as written."""
    holders = defaultdict(set)
    for name in corpus.names:
        spans = word_spans(name)
        for at, (start, end) in enumerate(spans):
            if name[start].isupper():
                holders[name[start:end]].add(name)
                following, stop = spans[at + 1] if at + 1 < len(spans) else (0, 0)
                # Neither the `I` of an interface nor the `S` of `GemS3` is part of a word.
                if following == end and stop - end > 1 and name[:end] != "I":
                    holders[name[start:stop]].add(name)
    return holders


def _form(text: str, names: set[str], corpus: Corpus) -> Form:
    classes = [found for name in names for found in corpus.named(name) if not found.foreign]
    return Form(text, tuple(sorted(classes)))


def _weight(usual: Form, other: Form) -> float:
    """Zero where each language keeps to its own spelling, or where names are all in capitals."""
    first, second = (
        Counter(language for language, name in _names(form) if not name.isupper()) for form in (usual, other)
    )
    contested = sum((first & second).values())
    return log2(1 + contested) if contested > 1 and 2 * contested > second.total() else 0


def _names(form: Form) -> set[tuple[str, str]]:
    return {(naming_language(found.language), found.name) for found in form.classes}
