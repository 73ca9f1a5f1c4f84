"""A class lacks the label that nearly all of its relatives carry.

Readers and searches rely on a family's shared first or last words. Relatives are the subclasses of one
base, the classes of one folder, or all interfaces or abstract classes. Nested classes, test code and private
classes are compared with their own sort. Names that end in `Base`, `Mixin`, `Impl` or `Adapter` are left
alone, and a class that others extend needs stronger evidence.

```python
class Voucher(Repository): ...  # reported: the other subclasses end in Repository
class VoucherRepository(Repository): ...
```
"""

from collections.abc import Iterator, Sequence

from clusterls.model import Declaration, Severity
from clusterls.rules.conventions import (
    Convention,
    broken_conventions,
    conventions_of,
    families_of,
    place_of,
)
from clusterls.rules.evidence import Proposal, odds_of
from clusterls.rules.index import Index
from clusterls.rules.kinship import bases_of, is_test_path, kin_among
from clusterls.rules.respell import with_label
from clusterls.rules.variants import is_variant
from clusterls.rules.vocabulary import EDGE, Vocabulary, lower_words
from clusterls_engine.names.labels import STOP_WORDS
from clusterls_engine.names.words import split_words

SEVERITY: Severity = "info"

_ROLE_WORDS = {"base", "abstract", "mixin", "impl", "adapter", "support", "stub", "fixture"}
_SYNONYMS = ({"error", "exception", "warning"}, {"test", "tests", "spec", "specs", "suite", "case"})
_DOUBT = 1 / 3


def check(declarations: Sequence[Declaration], index: Index) -> Iterator[Proposal]:
    for declaration, convention in broken_conventions(declarations, index):
        vocabulary = index.vocabulary(declaration)
        if not _excuse(declaration, convention, vocabulary):
            words, label = _from_edge(vocabulary.words[declaration.name], convention)
            new = with_label(
                declaration.name,
                convention.spelling,
                _overlap(words, label),
                convention.models,
                at_end=convention.at_end,
            )
            odds = _odds(declaration, convention, index)
            yield Proposal(
                declaration, convention.describe(), new, odds, convention.followers, reach=len(label)
            )


def explain(declaration: Declaration, index: Index) -> Iterator[str]:
    vocabulary = index.vocabulary(declaration)
    lines = []
    for family in families_of(declaration):
        for convention in conventions_of(index, vocabulary, family):
            if any(place_of(declaration) == place_of(stray) for stray in convention.strays):
                excuse = _excuse(declaration, convention, vocabulary)
                lines.append(
                    f"{convention.describe()}, {f'but {excuse}' if excuse else 'and this one does not'}"
                )
            elif declaration.name in convention.followers:
                lines.append(f"{convention.describe()}, this one too")
    yield from lines or ["none of its families (by base class, folder or kind) agrees on a label"]


def _odds(declaration: Declaration, convention: Convention, index: Index) -> float:
    """Each way in which the convention may not be meant for this class weighs the odds down."""
    (relation, key), vocabulary = convention.family, index.vocabulary(declaration)
    words, label = _from_edge(vocabulary.words[declaration.name], convention)
    agreeing, dissent = len(convention.followers), convention.dissent
    doubts = [
        words[0] == label[0],  # It has the word that matters most.
        declaration.name in vocabulary.with_base and (relation != "kind"),
        convention.at_end and convention.spelling.isupper(),  # An acronym is a topic more often than a role.
        declaration.nested and len(words) == 1 and dissent > 0,  # Its outer class may say the rest.
    ]
    if relation == "base":
        is_inherited = any(is_variant(word, label[0]) or word.endswith(label[0]) for word in lower_words(key))
        is_firm = is_inherited and not dissent
        doubts.append(declaration.kind == "enum" and not is_firm)
        doubts += [
            not is_inherited and (dissent > 0 or not convention.at_end),
            not is_firm and not convention.at_end,
            not is_firm and (declaration.nested or declaration.abstract) and not convention.is_of_one_sort,
            not is_firm and _has_other_label(words, label, vocabulary),
        ]
    elif relation == "folder":
        agreeing = len(kin_among(index, declaration, convention.followers))
        dissent = len(kin_among(index, declaration, set(convention.stray_names))) - 1
        doubts.append(dissent > 0 or not convention.at_end)
    repeats = convention.stray_names[declaration.name] - 1  # A name that keeps coming back is a choice.
    return odds_of(agreeing, dissent + repeats, _DOUBT ** sum(doubts))


def _has_other_label(words: list[str], label: list[str], vocabulary: Vocabulary) -> bool:
    """Whether its last word is a role that names end in, and that none puts before this label."""
    pairs = vocabulary.pairs
    is_ending = pairs[words[0], EDGE] > 3 and 2 * pairs[words[0], EDGE] > vocabulary.uses(words[0])
    return len(words) > 1 and words[0].endswith(("er", "or")) and is_ending and not pairs[words[0], label[-1]]


def _excuse(declaration: Declaration, convention: Convention, vocabulary: Vocabulary) -> str | None:
    name, relation = declaration.name, convention.family[0]
    words, label = _from_edge(vocabulary.words[name], convention)
    missing = set(label) - set(words[: _overlap(words, label)])
    if not words or (convention.at_end and label[0] in ("base", "impl")) or not _is_word_label(convention):
        return "that is no label to add"
    if any({words[0], label[0]} <= group for group in _SYNONYMS) and words[0] not in label:
        return "it has a label that means as much"
    if any(word == part or is_variant(word, part) for word in words for part in missing):
        return "it has the label in another place or form"
    if _runs_into_label(name, convention):
        return "it has the label, run together with another word"
    if relation == "kind":
        return "such classes share only a prefix by rule" if convention.at_end else None
    if vocabulary.words[name][-1] in _ROLE_WORDS - set(label):
        return "it is a building block for other classes"
    for base in sorted(bases_of(declaration)):
        inherited = _from_edge(lower_words(base), convention)[0]
        is_other_role = ("base", base) != convention.family and label[0] not in inherited
        if words[0] != label[0] and words[0] in (inherited[:2] if is_other_role else inherited[:1]):
            return f"it is named after its base `{base}`"
    if relation == "folder" and not bases_of(declaration):
        ending = (words[0], EDGE) if convention.at_end else (EDGE, words[0])
        if is_test_path(declaration.path) or vocabulary.pairs[ending] > 2:
            return "it may be a helper, with a label of its own"
    return None


def _is_word_label(convention: Convention) -> bool:
    """Not a piece of `SHA1` or `V2`, whose digits are no part of the words, nor of a phrase."""
    is_letter = convention.at_end and len(convention.label[-1]) == 1
    return (
        not is_letter
        and STOP_WORDS.isdisjoint(convention.label)
        and convention.spelling.replace("_", "").isalpha()
    )


def _runs_into_label(name: str, convention: Convention) -> bool:
    """`ICSharpHelper` has its `I`, and `Screenlogic` its `ScreenLogic`."""
    label, bare = "".join(convention.label), "".join(split_words(name))
    if len(label) == 1 and not convention.at_end:
        return bare[:1].lower() == label and bare[:2].isupper()
    return len(label) > 3 and (bare.lower().endswith if convention.at_end else bare.lower().startswith)(label)


def _from_edge(words: Sequence[str], convention: Convention) -> tuple[list[str], list[str]]:
    """The words and the label, both read from the label's end of the name."""
    step = -1 if convention.at_end else 1
    return list(words[::step]), list(convention.label[::step])


def _overlap(words: Sequence[str], label: Sequence[str]) -> int:
    """How many of the leading words already belong to the label, in its order."""
    remaining = iter(label)
    return next((count for count, word in enumerate(words) if word not in remaining), len(words))
