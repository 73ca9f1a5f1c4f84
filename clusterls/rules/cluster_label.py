"""A class would probably fit its relatives better under another name.

This is `missing-label` with less certainty: the same evidence, a whole new name and a quick fix, but only a
hint. Editors show it for open files, and `check` with `--hints`. A class that fits gets nothing. Set
`hints = false` to switch it off.

```python
class Reindex(BaseJob): ...  # may be ReindexJob: 5 of the 7 subclasses end in Job
```
"""

from clusterls.labels.prediction import relabellings

SEVERITIES = ("hint",)

candidates = relabellings
