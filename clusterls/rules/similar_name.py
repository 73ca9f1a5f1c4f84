"""Two neighbours in the spanning tree look like one thing named twice.

The names differ only in the ending of a word before the last. Merge the classes, or make the names say how
they differ; there is no quick fix. The rule is off by default, because most such pairs are two things.
Switch it on with `severity = { similar-name = "info" }` or `--select`.

```csharp
class ForceTimeoutException {}
class ForcedTimeoutException {}  // reported
```
"""

import re
from collections.abc import Iterator, Sequence

from clusterls.corpus.traits import bases_of, sort_of, words_of
from clusterls.model import Declaration
from clusterls.paths import folder_of
from clusterls.scoring.candidates import Candidate, Context

SEVERITIES = ("info",)
ON_BY_DEFAULT = False

_ENDING = re.compile(r"(?<=...)(?:ed|ing|e)$")


def candidates(declarations: Sequence[Declaration], context: Context) -> Iterator[Candidate]:
    for found in declarations:
        vocabulary, words = context.corpus.vocabulary(found), words_of(found.name)
        for name in vocabulary.near(found.name, context.settings.threshold) if len(words) > 1 else ():
            other_words = words_of(name)
            # Of a pair, only the longer name is reported.
            if (len(name), name) > (len(found.name), found.name) or other_words == words:
                continue
            other = min(vocabulary.named(name))
            is_alike = sort_of(other) == sort_of(found) and bases_of(other) == bases_of(found)
            is_apart = folder_of(other.path) != folder_of(found.path)
            if _roots(other_words) == _roots(words) and is_alike:
                reason = f"it looks like `{name}`{' from another folder' * is_apart} named a second time"
                yield Candidate(found, None, reason, related=[name])


def _roots(words: tuple[str, ...]) -> list[str]:
    return [*[_ENDING.sub("", word) for word in words[:-1]], *words[-1:]]
