"""A class was renamed in this change, and the test named after it was not.

A test that keeps the old name is no longer found beside its subject. The rule needs `check --since REF`
to know what was renamed. It reports the test class, so that file must be among the paths checked.

```java
class PaymentGateway {}  // was PaymentClient
class PaymentClientTest {}  // reported
class PaymentGatewayTest {}
```
"""

from collections.abc import Iterator, Sequence

from clusterls.model import Declaration, Severity
from clusterls.rules.evidence import Proposal
from clusterls.rules.index import Index

SEVERITY: Severity = "info"

_KINDS = ("", "Unit", "Integration", "Functional")
_ENDINGS = ("Test", "Tests", "TestCase", "TestCases", "TestSuite", "Spec", "Specs", "Suite", "IT")
_PATTERNS = (
    "Test{}",
    "Test_{}",
    "{}_Test",
    "{}_Tests",
    *(f"{{}}{kind}{end}" for kind in _KINDS for end in _ENDINGS),
)


def check(declarations: Sequence[Declaration], index: Index) -> Iterator[Proposal]:
    judged = index.by_name(declarations)
    for old, new in index.changes.renames:
        vocabulary = index.vocabulary(new)
        if old.name in vocabulary.named:
            continue  # The test may be about the class that still has the name.
        for pattern in _PATTERNS:
            for test in judged.get(vocabulary, {}).get(pattern.format(old.name), ()):
                message = f"`{old.name}` became `{new.name}` in this change"
                yield Proposal(test, message, pattern.format(new.name), float("inf"), [new.name])


def explain(declaration: Declaration, index: Index) -> Iterator[str]:
    yield "applies only to `check --since REF`"
