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

from clusterls.model import Declaration, Severity
from clusterls.rules.evidence import REPORT_ODDS, Proposal, odds_of
from clusterls.rules.index import Index
from clusterls.rules.kinship import bases_of, is_usual_ending, kin_among, neighbours, siblings, sort_of
from clusterls.rules.respell import replace_words, styled_like
from clusterls.rules.rivalries import Rivalry, names_with_pair, rival_forms, rival_spellings
from clusterls.rules.variants import is_contraction, other_numbers
from clusterls.rules.vocabulary import EDGE, Vocabulary
from clusterls.text import counted
from clusterls_engine.names.words import split_words, word_spans

SEVERITY: Severity = "info"

_PHRASE_WORDS = {"with", "without", "and", "of", "for"}
"""What follows one of these is what a class has, and not what it is."""


def check(declarations: Sequence[Declaration], index: Index) -> Iterator[Proposal]:
    preferred = index.settings.preferred_spellings
    settled = {word.lower() for pair in preferred.items() for word in pair}
    if preferred:
        yield from _against_preferences(declarations, preferred)
    for vocabulary, names in index.by_name(declarations).items():
        for word in vocabulary.words_of(names):
            for rivalry in rival_spellings(index, vocabulary, word):
                if "".join(rivalry.written).lower() not in settled:
                    for name in filter(names.__contains__, rivalry.minority):
                        for declaration in names[name]:
                            yield from _by_spelling(declaration, rivalry, index)
            for form in () if word in settled else rival_forms(index, vocabulary, word):
                if vocabulary.uses(form) * REPORT_ODDS >= vocabulary.uses(word):
                    for name in filter(names.__contains__, vocabulary.with_word[word]):
                        yield from _by_form(names[name], word, form, vocabulary, index)
            if len(word) > 7 and vocabulary.uses(word) == 1 and word not in settled:
                for declaration in names[vocabulary.with_word[word][0]]:
                    yield from _by_base(declaration, word.capitalize())


def explain(declaration: Declaration, index: Index) -> Iterator[str]:
    spellings = index.vocabulary(declaration).spellings
    lines = []
    for written in dict.fromkeys(split_words(declaration.name)):
        numbers = [styled_like(form, written) for form in other_numbers(written.lower())]
        for form in dict.fromkeys([written.upper(), written.capitalize(), *numbers]):
            if form != written and form in spellings:
                own, other = counted(spellings[written] - 1, "time"), counted(spellings[form], "time")
                lines.append(f"other names write `{written}` {own} and `{form}` {other}")
    yield from lines or ["no other name writes its words in another case or number"]


def _variant_odds(agreeing: float, dissenting: int, weight: float = 1) -> float:
    """Past the first, each name in the minority counts twice: a form that keeps coming back is a choice."""
    return odds_of(agreeing, 2 * dissenting - 1, weight)


def _against_preferences(
    declarations: Sequence[Declaration], preferred: dict[str, str]
) -> Iterator[Proposal]:
    for declaration in declarations:
        name, reasons = declaration.name, []
        for written, wanted in preferred.items():
            spans = word_spans(name) if written in name else []
            for start, _ in reversed(spans):
                end = start + len(written)
                is_whole = not written[-1].isalpha() or any(end == stop for _, stop in spans)
                is_done = len(wanted) >= len(written) and name.startswith(wanted, start)
                if name.startswith(written, start) and is_whole and not is_done:
                    name = name[:start] + wanted + name[end:]
                    reasons.append(f"`preferred-spellings` asks for `{wanted}` in place of `{written}`")
        if reasons:
            yield Proposal(declaration, reasons[0], name, float("inf"), reach=len(name))


def _by_spelling(declaration: Declaration, rivalry: Rivalry, index: Index) -> Iterator[Proposal]:
    name, written = declaration.name, "".join(rivalry.written)
    words, size = split_words(name), len(rivalry.written)
    starts = [at for at in range(len(words)) if tuple(words[at : at + size]) == rivalry.written]
    if not starts or not rivalry.majority or any(written in base for base in bases_of(declaration)):
        return
    if declaration.kind == "interface" and starts == [0] and written[0] == "I" and written.isupper():
        return  # The `IN` of `INServiceBus` is two words.
    suggestion = replace_words(name, starts[-1], starts[-1] + size, rivalry.usual)
    if len(split_words(suggestion)) != len(words) - size + len(split_words(rivalry.usual)):
        return  # Two acronyms would run together.
    repeats = len(index.vocabulary(declaration).named[name]) - 1
    odds = _variant_odds(len(rivalry.majority), len(rivalry.minority) - 1 + repeats, rivalry.weight)
    if odds >= REPORT_ODDS:
        local = neighbours(index, declaration) - {name}
        against, for_it = len(local.intersection(rivalry.minority)), len(local.intersection(rivalry.majority))
        odds = odds_of(for_it, against) if against > for_it else odds
    message = f"`{rivalry.usual}` is in {counted(len(rivalry.majority), 'name')}, `{written}` "
    message += "only here" if len(rivalry.minority) == 1 else f"in {len(rivalry.minority):,}"
    yield Proposal(declaration, message, suggestion, odds, rivalry.majority, written)


def _by_base(declaration: Declaration, written: str) -> Iterator[Proposal]:
    """A word of its own making that is its base's name, with a capital lost."""
    for base in bases_of(declaration):
        if base.capitalize() == written != base and written in declaration.name and base[:2].istitle():
            suggestion = declaration.name.replace(written, base)
            yield Proposal(
                declaration, f"its base is written `{base}`", suggestion, REPORT_ODDS, word=written
            )


def _by_form(
    declarations: list[Declaration], word: str, form: str, vocabulary: Vocabulary, index: Index
) -> Iterator[Proposal]:
    """Another form is often another meaning, as `Iterators` is, so mostly the class's own kind can tell."""
    name = declarations[0].name
    words = vocabulary.words[name]
    position = len(words) - 1 - words[::-1].index(word)
    after = words[position + 1] if position + 1 < len(words) else EDGE
    if (
        vocabulary.pairs.get((form, after), 0) < REPORT_ODDS
        or not (written := split_words(name)[position]).istitle()
    ):
        return
    if len(words) == 1 or (form in other_numbers(word) and not _PHRASE_WORDS.isdisjoint(words[1:position])):
        return
    majority, minority = (
        names_with_pair(index, vocabulary, form, after),
        names_with_pair(index, vocabulary, word, after),
    )
    repeats = len(vocabulary.named[name]) - 1
    project_odds = _variant_odds(len(majority), len(minority) - 1 + repeats)
    for declaration in declarations:
        kin = kin_among(index, declaration, majority)
        is_typical = len(kin) > 1 and 2 * len(kin) >= min(map(len, siblings(index, declaration))) - 1
        speaks_for_it = project_odds >= REPORT_ODDS and (
            is_contraction(word, form)
            or (
                after == EDGE
                and (is_typical or is_usual_ending(index, vocabulary, sort_of(declaration), form))
            )
        )
        odds, backers = project_odds if speaks_for_it else 0, majority
        if is_typical:
            against = len(kin_among(index, declaration, minority) - {name})
            if (among_kin := _variant_odds(len(kin), against + repeats)) > odds:
                odds, backers = among_kin, kin
        if odds and not any(written in split_words(base) for base in bases_of(declaration)):
            usual = styled_like(form, written)
            place = f"write `{usual}` before `{after.capitalize()}`" if after else f"end in `{usual}`"
            message = f"{len(backers):,} {'' if backers is majority else 'related '}names {place}"
            suggestion = replace_words(name, position, position + 1, usual)
            yield Proposal(declaration, message, suggestion, odds, backers, written)
