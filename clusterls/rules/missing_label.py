"""A class lacks the label that nearly all of its relatives carry.

Readers and searches rely on a family's shared first or last words. Relatives are the subclasses of one
base, the classes of one folder, or all interfaces or abstract classes. Each class is compared with its own
sort only: nested classes, test code and private classes have their own conventions. Base classes and
mixins are left alone.

```python
class IotawattUpdater(DataUpdateCoordinator): ...  # reported: the other subclasses end in Coordinator
class IotawattCoordinator(DataUpdateCoordinator): ...
```
"""

from collections.abc import Iterator, Sequence

from clusterls.model import Declaration, Severity
from clusterls.rules.conventions import Convention, broken_conventions, conventions_of, families_of, sort_of
from clusterls.rules.evidence import Proposal
from clusterls.rules.index import Index
from clusterls.rules.respell import with_prefix, with_suffix
from clusterls.rules.variants import is_variant
from clusterls.rules.vocabulary import Vocabulary, simple_name
from clusterls_engine.names.words import split_words

SEVERITY: Severity = "info"

_ROLE_WORDS = {"base", "abstract", "mixin", "impl", "adapter", "support"}


def check(declarations: Sequence[Declaration], index: Index) -> Iterator[Proposal]:
    broken: dict[Declaration, list[Convention]] = {}
    for declaration, convention in broken_conventions(declarations, index):
        broken.setdefault(declaration, []).append(convention)
    for declaration, conventions in broken.items():
        vocabulary = index.vocabulary(declaration)
        words = vocabulary.words[declaration.name]
        # The longest label says the most; a base class is a closer tie than a folder.
        convention = min(conventions, key=lambda each: (-len(each.label), each.family[0], -each.odds, each.family, each.at_end))
        if not words or _has_own_reason(declaration, convention, vocabulary, index):
            continue
        label = [word.lower() for word in convention.label]
        step = -1 if convention.at_end else 1
        present = _overlap(words[::step], label[::step])
        missing = set(label) - set(words[::step][:present])
        if missing.isdisjoint(words) and not any(is_variant(words[::step][0], word) for word in missing):
            suggestion = (with_suffix if convention.at_end else with_prefix)(declaration.name, present, convention.label)
            yield Proposal(declaration, convention.describe(), suggestion, convention.odds, convention.followers)


def explain(declaration: Declaration, index: Index) -> Iterator[str]:
    vocabulary = index.vocabulary(declaration)
    found = False
    for family in families_of(declaration):
        for convention in conventions_of(index, vocabulary, family):
            if declaration in convention.strays:
                excuse = _has_own_reason(declaration, convention, vocabulary, index)
                yield convention.describe() + (f", but {excuse}" if excuse else ", and this one does not")
                found = True
            elif declaration.name in convention.followers:
                yield convention.describe(0).replace(" other ", " ", 1) + ", as this one does"
                found = True
    if not found:
        yield "no family of it (by base class, folder or kind) agrees on a label"


def _overlap(words: Sequence[str], label: Sequence[str]) -> int:
    """How many of the leading words already belong to the label, in its order."""
    remaining = iter(label)
    return next((count for count, word in enumerate(words) if word not in remaining), len(words))


def _has_own_reason(declaration: Declaration, convention: Convention, vocabulary: Vocabulary, index: Index) -> str | None:
    words = vocabulary.words[declaration.name]
    relation, key = convention.family
    if relation == "kind":
        return None
    if not _ROLE_WORDS.isdisjoint(words[:1] + words[-1:]):
        return "its name says that it is a building block"
    edge = -1 if convention.at_end else 0
    label = {word.lower() for word in convention.label}
    for base in map(simple_name, declaration.bases):
        base_words = [word.lower() for word in split_words(base)]
        if base_words and base_words[edge] == words[edge] not in label:
            return f"it is named after its base `{base}`"
    if relation == "folder":
        followers = [found for name in convention.followers for found in vocabulary.named[name]]
        shapes = {(found.kind, bool(found.bases)) for found in followers if sort_of(found) == sort_of(declaration)}
        if (declaration.kind, bool(declaration.bases)) not in shapes:
            return "it is another kind of type"
    return None
