"""Two words stand in the opposite order to nearly all other names that have both.

Names that share an order sort together and are easy to guess. A swap is suggested only if the words on
either side then also stand as they do elsewhere, and relatives of the class use the usual order.

The rule is off by default, because two words often mean something else when turned round. Switch it on
with `severity = { word-order = "info" }` or `--select`.

```java
class CassandraDataReactiveProperties {}  // reported: the other names say ReactiveData
class CassandraReactiveDataProperties {}
```
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from clusterls.model import Declaration, Severity
from clusterls.rules.evidence import REPORT_ODDS, Proposal, odds_of
from clusterls.rules.index import Index, remembered
from clusterls.rules.kinship import bases_of, kin_among
from clusterls.rules.respell import replace_words, styled_like
from clusterls.rules.vocabulary import EDGE, Vocabulary
from clusterls.text import counted
from clusterls_engine.names.words import split_words, word_spans

SEVERITY: Severity = "info"
ON_BY_DEFAULT = False


def check(declarations: Sequence[Declaration], index: Index) -> Iterator[Proposal]:
    for vocabulary, names in index.by_name(declarations).items():
        reversed_pairs = _reversed_pairs(index, vocabulary)
        for name in names:
            words = vocabulary.words[name]
            if not reversed_pairs.isdisjoint(pairwise(words)):
                for at, pair in enumerate(pairwise(words)):
                    if pair in reversed_pairs:
                        yield from _propose(names[name], at, vocabulary, index)


def explain(declaration: Declaration, index: Index) -> Iterator[str]:
    pairs = index.vocabulary(declaration).pairs
    compared = False
    for first, second in pairwise(split_words(declaration.name)):
        if first != second and (turned := pairs.get((second.lower(), first.lower()))):
            compared = True
            kept = pairs[first.lower(), second.lower()] - 1
            yield f"`{first}{second}` is in {counted(kept, 'other name')}, `{second}{first}` in {turned:,}"
    if not compared:
        yield "no other name has two of its words the other way round"


@remembered
def _reversed_pairs(index: Index, vocabulary: Vocabulary) -> set[tuple[str, str]]:
    pairs = vocabulary.pairs
    return {
        (second, first)
        for (first, second), count in pairs.items()
        if count >= REPORT_ODDS
        and first
        and second
        and odds_of(count, pairs.get((second, first), 1e9) - 1) >= REPORT_ODDS
    }


def _propose(
    declarations: list[Declaration], at: int, vocabulary: Vocabulary, index: Index
) -> Iterator[Proposal]:
    name, pairs = declarations[0].name, vocabulary.pairs
    before, first, second, after = (EDGE, *vocabulary.words[name], EDGE)[at : at + 4]
    if first in (second, after) or second == before:
        return
    odds = odds_of(pairs[second, first], pairs[first, second] - 1)
    # The swap must not trade a familiar neighbour on either side for a stranger.
    for old, new in (((before, first), (before, second)), ((second, after), (first, after))):
        if pairs[old] > 1 and not pairs.get(new):
            return
    (start, middle), (resume, end) = word_spans(name)[at : at + 2]
    left, gap, right = name[start:middle], name[middle:resume], name[resume:end]
    if gap.strip("_") or min(len(left), len(right)) < 2:
        return
    if left.islower() != right.islower():
        left, right = styled_like(left, right), styled_like(right, left)
    message = f"{counted(pairs[second, first], 'name')} write `{right}{gap}{left}`"
    majority = vocabulary.with_pair(second, first)
    for declaration in declarations:
        # Turned round, two words often mean something else (`ThemeIcon`, `IconTheme`), unless the class is
        # of the same family. The last word says what a class is, so only a shared base can overrule it.
        kin = (
            kin_among(index, declaration, set(majority)) if after != EDGE or bases_of(declaration) else set()
        )
        if len(kin) > 1 and not any(left + gap + right in base for base in declaration.bases):
            yield Proposal(
                declaration, message, replace_words(name, at, at + 2, right + gap + left), odds, majority
            )
