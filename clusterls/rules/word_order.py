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
from math import log1p

from clusterls.corpus.traits import words_of
from clusterls.corpus.usage import EDGE, Rivalry, among, by_vocabulary, pairs_in, with_pair
from clusterls.lexicon.respell import replace_words, styled_like
from clusterls.model import Declaration, Severity
from clusterls.scoring.candidates import Candidate, Context
from clusterls.text import counted
from clusterls_engine.names.words import word_spans

SEVERITIES: tuple[Severity, ...] = ("info", "hint")
ON_BY_DEFAULT = False


def candidates(declarations: Sequence[Declaration], context: Context) -> Iterator[Candidate]:
    for vocabulary, named in by_vocabulary(declarations, context.corpus):
        for first, second in pairs_in(named):
            usual = with_pair(vocabulary, second, first) if second != EDGE else None
            if usual and len(usual) > len(own := with_pair(vocabulary, first, second)):
                rivalry = Rivalry(vocabulary, own, usual)
                for found in among(named, own - usual):
                    yield from _swapped(found, first, second, rivalry)


def _swapped(found: Declaration, first: str, second: str, rivalry: Rivalry) -> Iterator[Candidate]:
    name, vocabulary = found.name, rivalry.vocabulary
    at = list(pairwise(words_of(name))).index((first, second))
    (start, middle), (resume, end) = word_spans(name)[at : at + 2]
    left, gap, right = name[start:middle], name[middle:resume], name[resume:end]
    if gap.strip("_") or min(len(left), len(right)) < 2:
        return
    if left.islower() != right.islower():
        left, right = styled_like(left, right), styled_like(right, left)
    usual = right + gap + left
    suggestion = replace_words(name, at, at + 2, usual)
    before, _, _, after = (EDGE, *words_of(name), EDGE)[at : at + 4]
    features = rivalry.features(found, name[start:end], usual) | {
        # The last word says what a class is: a `ThemeIcon` is no `IconTheme`.
        "it changes the last word": after == EDGE,
        "it changes the first word": before == EDGE,
        "another class has the suggested name": bool(vocabulary.named(suggestion)),
    }
    joins = {"before": [(before, first), (before, second)], "after": [(second, after), (first, after)]}
    for side, (old, new) in joins.items():
        kept, gained = len(with_pair(vocabulary, *old)) - 1, len(with_pair(vocabulary, *new))
        features[f"other names join the word {side} the two as this one does"] = log1p(kept)
        features[f"other names join the word {side} the two as suggested"] = log1p(gained)
        features[f"no name joins the word {side} the two as suggested"] = not gained
    reason = f"{counted(len(rivalry.usual), 'name')} write `{usual}`"
    yield Candidate(found, suggestion, reason, "word-order", features, rivalry.usual)
