"""A class lacks the label that its relatives carry, or has another in its place.

Readers and searches rely on a family's shared first or last words. Relatives share a base, an ancestor, an
annotation, a folder or a file's name, or are spelt alike. Nested classes, tests and private classes are
compared with their own sort. A rival label is replaced, and names that end in `Base`, `Mixin`, `Impl` or
`Adapter` are left alone.

```python
class Voucher(Repository): ...  # reported: the other subclasses end in Repository
class VoucherService(Repository): ...  # reported too
class VoucherRepository(Repository): ...
```
"""

from clusterls.labels.prediction import relabellings

SEVERITIES = ("info",)

candidates = relabellings
