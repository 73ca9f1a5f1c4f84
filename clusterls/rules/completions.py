"""Names for a class that is being declared, from the labels of its relatives."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from msgspec import Struct

from clusterls.model import Declaration
from clusterls.paths import folder_of
from clusterls.rules.index import Index
from clusterls.rules.kinship import bases_of
from clusterls.rules.vocabulary import EDGE
from clusterls.text import counted
from clusterls_engine.names.words import word_spans

_MOST = 8
_SAMPLE = 300
_LONGEST_LABEL = 3


class Completion(Struct, frozen=True):
    name: str
    reason: str


def complete_name(typed: str, draft: Declaration, index: Index) -> list[Completion]:
    """Best first. `draft` is the class as far as it is written, for its place and bases."""
    vocabulary = index.vocabulary(draft)
    spans = word_spans(typed)
    families = [
        (f"of `{base}`", "subclass", vocabulary.with_base.get(base, [])) for base in sorted(bases_of(draft))
    ]
    neighbours = vocabulary.in_folder.get(folder_of(draft.path), [])
    families.append(("in this file", "class", [found for found in neighbours if found.path == draft.path]))
    families.append(("in this folder", "class", neighbours))

    offers: dict[str, str] = {}
    for where, noun, members in families:
        names = {found.name for found in members[:_SAMPLE]} - {typed}
        for label, count in _common_endings(names):
            if count > 1 and 5 * count >= len(names) and (name := _joined(typed, spans, label)):
                offers.setdefault(name, f"{counted(count, noun)} {where} end in {label}".replace("`", ""))
    if spans and (last := typed[spans[-1][0] :]).istitle():
        # The label may be half typed, and from anywhere in the project.
        words = [word for word in list(vocabulary.with_word) if word.startswith(last.lower())]
        for count, word in sorted(
            ((vocabulary.pairs.get((word, EDGE), 0), word) for word in words), reverse=True
        )[:3]:
            if count > 2 and len(spans) > 1:
                offers.setdefault(
                    typed.removesuffix(last) + word.title(), f"{count:,} names end in {word.title()}"
                )
    taken = {found.name for found in neighbours if found.scope == draft.scope and found.line != draft.line}
    return [
        Completion(name, reason) for name, reason in offers.items() if name != typed and name not in taken
    ][:_MOST]


def _common_endings(names: Iterable[str]) -> Iterator[tuple[str, int]]:
    """The endings of one to three words, commonest first; a longer one replaces a shorter of equal count."""
    counts = Counter(name[start:] for name in names for start, _ in word_spans(name)[1:][-_LONGEST_LABEL:])
    by_count: defaultdict[int, list[str]] = defaultdict(list)
    for ending, count in sorted(counts.items(), key=lambda pair: (-pair[1], -len(pair[0]), pair[0]))[:20]:
        if not any(longer.endswith(ending) for longer in by_count[count]):
            by_count[count].append(ending)
            yield ending, count


def _joined(typed: str, spans: list[tuple[int, int]], label: str) -> str | None:
    """`typed` ending in `label`, of which it may already have the start."""
    for start, _ in spans:
        if label.startswith(typed[start:]):
            return typed[:start] + label
    return None if typed.endswith(label) or (typed and label in typed) else typed + label
