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

from clusterls.model import Declaration
from clusterls.scoring.candidates import Candidate, Context

SEVERITIES = ("info",)
JUDGES_OLD_CLASSES = True

_KINDS = ("", "Unit", "Integration", "Functional")
_ENDINGS = ("Test", "Tests", "TestCase", "TestCases", "TestSuite", "Spec", "Specs", "Suite", "IT")
_PATTERNS = (
    "Test{}",
    "Test_{}",
    "{}_Test",
    "{}_Tests",
    *(f"{{}}{kind}{end}" for kind in _KINDS for end in _ENDINGS),
)


def candidates(declarations: Sequence[Declaration], context: Context) -> Iterator[Candidate]:
    renames = context.changes.renames if context.changes else ()
    judged = set(declarations if renames else ())
    for old, new in renames:
        vocabulary = context.corpus.vocabulary(new)
        if vocabulary.named(old.name):
            continue  # The test may be about the class that still has the name.
        for pattern in _PATTERNS:
            for test in judged.intersection(vocabulary.named(pattern.format(old.name))):
                reason = f"`{old.name}` became `{new.name}` in this change"
                yield Candidate(test, pattern.format(new.name), reason, related=[new.name])
