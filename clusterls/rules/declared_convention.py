"""A class breaks a convention that the settings declare.

The other rules follow the majority. This one follows `conventions` and `preferred-labels` in the settings,
in every language and however few classes comply. `clusterls conventions --format toml` writes the
project's present conventions in this form.

```toml
[[conventions]]
when = { folder = "jobs" }
suffix = "Task"
```

```python
class PurgeStars: ...  # reported in jobs/
class PurgeStarsTask: ...
```
"""

from collections.abc import Iterator, Sequence

from clusterls.corpus.declared import demands_on, unmet
from clusterls.corpus.wording import requirement
from clusterls.labels.required import conforming
from clusterls.model import Declaration
from clusterls.scoring.candidates import Candidate, Context

SEVERITIES = ("warning",)


def candidates(declarations: Sequence[Declaration], context: Context) -> Iterator[Candidate]:
    for found in declarations:
        demands = demands_on(found, context.corpus, context.settings)
        if broken := list(unmet(found.name, demands)):
            yield Candidate(found, conforming(found.name, demands), "; ".join(map(requirement, broken)))
