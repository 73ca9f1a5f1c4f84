"""All the classes of a project at one moment."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING

from clusterls.corpus.vocabulary import Vocabulary
from clusterls.model import Declaration, FileSummary, without_repeated_parts

if TYPE_CHECKING:
    from clusterls.corpus.clusters import NameClusters

_SHARES_NAMES_WITH = {"javascript": "typescript"}


def naming_language(language: str) -> str:
    """The language whose conventions hold for `language`."""
    return _SHARES_NAMES_WITH.get(language, language)


def by_language(declarations: Iterable[Declaration]) -> dict[str, list[Declaration]]:
    groups = defaultdict(list)
    for found in declarations:
        groups[naming_language(found.language)].append(found)
    return groups


class Corpus:
    def __init__(self, summaries: Mapping[str, FileSummary], previous: "Corpus | None" = None) -> None:
        """Whatever `previous` has worked out is reused, where it holds the very same declarations."""
        self.files = {path: summary for path, summary in summaries.items() if not summary.skipped}
        in_order = (self.files[path].declarations for path in sorted(self.files))
        self.declarations = without_repeated_parts(chain.from_iterable(in_order))
        """By path and line, with one part of each partial type."""
        known = previous.vocabularies if previous else {}
        self.vocabularies: dict[str, Vocabulary] = {
            language: known[language].updated(group) if language in known else Vocabulary(group)
            for language, group in by_language(self.declarations).items()
        }
        self._clusters: dict[tuple[float, tuple[str, ...] | None], NameClusters] = {}

    def updated(self, changes: Mapping[str, FileSummary | None]) -> "Corpus":
        """A corpus with these files replaced; None removes one. This one stays as it is."""
        files = {**self.files, **changes}
        return Corpus({path: summary for path, summary in files.items() if summary}, self)

    def vocabulary(self, found: Declaration) -> Vocabulary:
        """The classes that share conventions with `found`: those of its language."""
        return self.vocabularies.get(naming_language(found.language)) or Vocabulary(())

    def declarations_in(self, path: str) -> list[Declaration]:
        """The file's share of `declarations`."""
        own = self.files[path].declarations if path in self.files else ()
        return sorted(self.vocabulary(own[0]).by("file").get(path, ())) if own else []

    def named(self, name: str) -> list[Declaration]:
        return sorted(chain.from_iterable(each.named(name) for each in self.vocabularies.values()))

    def uses(self, word: str) -> int:
        """How many names, in all languages, hold the lower-case `word`."""
        return sum([vocabulary.uses(word) for vocabulary in self.vocabularies.values()])

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset([found.name for found in self.declarations])

    def clusters(self, threshold: float, typical_words: tuple[str, ...] | None = None) -> "NameClusters":
        """Kruskal's clusters of all the names. The first call imports NumPy."""
        from clusterls.corpus.clusters import NameClusters

        key = threshold, typical_words
        if key not in self._clusters:
            self._clusters[key] = NameClusters(self.names, threshold, typical_words)
        return self._clusters[key]
