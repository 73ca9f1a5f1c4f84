"""The labels of the cluster that a class belongs to.

Names that share most of their letters form a cluster, and the words that its members share are its labels.
This is information and never a fault: editors show it for open files only, and `check` prints it only
with `--hints`. Set `hints = false` to switch it off.

```python
class FloatSerializer: ...  # belongs with 17 classes labelled `serializer`
```
"""

from collections.abc import Iterator, Sequence

from clusterls.model import Declaration, Severity
from clusterls.rules.evidence import Proposal
from clusterls.rules.index import Index
from clusterls.text import counted

SEVERITY: Severity = "hint"

SHOWN_LABELS = 3


def check(declarations: Sequence[Declaration], index: Index) -> Iterator[Proposal]:
    for declaration in declarations:
        clusters = index.clusters()
        others, labels = len(clusters.members(declaration.name)) - 1, clusters.labels(declaration.name)
        if others and labels:
            shown = ", ".join(f"`{label}`" for label, _ in labels[:SHOWN_LABELS])
            message = f"Belongs with {counted(others, 'class')} labelled {shown}"
            yield Proposal(declaration, message, None, float("inf"), clusters.nearest(declaration.name, 3))


def explain(declaration: Declaration, index: Index) -> Iterator[str]:
    if not any(check([declaration], index)):
        yield "it shares no label with a cluster"
