"""What the rules know of a project. It can be updated a file at a time."""

from collections.abc import Callable, Container, Hashable, Mapping, Sequence
from functools import wraps
from itertools import chain
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from clusterls.config import Settings
from clusterls.model import Changes, Declaration, FileSummary, without_repeated_parts
from clusterls.rules.near_words import NearWords
from clusterls.rules.vocabulary import Vocabulary
from clusterls.scan.languages import LANGUAGES
from clusterls_engine.names.labels import is_stop_word, typical_words

if TYPE_CHECKING:
    from clusterls.rules.relatives import NameClusters

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_FAMILY = {language.name: language.family or language.name for language in LANGUAGES}


class Index:
    def __init__(
        self, summaries: Mapping[str, FileSummary], settings: Settings, read: Callable[[str], str]
    ) -> None:
        self.settings = settings
        self.changes = Changes()
        self.files = {
            path: summary.declarations for path, summary in summaries.items() if not summary.skipped
        }
        self.consulted: set[str] = set()
        """The files whose text a rule has read."""
        self.memo: dict[Hashable, Any] = {}
        self.lasting_memo: dict[Hashable, Any] = {}
        """Outlives updates, so its users check that an entry still holds."""
        self.vocabularies: dict[str, Vocabulary] = {}
        self.near_words = NearWords()
        self._read = read
        self.latest_clusters: NameClusters | None = None
        """As of the last call of `clusters`, for readers that cannot wait."""
        self._names_changed = False
        self._grouped: tuple[object, dict[Vocabulary, dict[str, list[Declaration]]]] = None, {}
        by_language: dict[str, list[Declaration]] = {}
        for declarations in filter(None, self.files.values()):
            by_language.setdefault(declarations[0].language, []).extend(declarations)
        for declarations_of_language in by_language.values():
            self._add(declarations_of_language)

    def update(self, path: str, summary: FileSummary | None) -> None:
        """Replace what is known of a file; None removes it."""
        old, new = self.files.pop(path, ()), summary.declarations if summary else ()
        # An edit leaves most declarations as they were, and what rests on just those stays valid.
        unmatched = {found: found for found in old}
        added = [found for found in new if found not in unmatched]
        current = tuple([unmatched.pop(found, found) for found in new])
        if summary and not summary.skipped:
            self.files[path] = current
        if added:
            self._add(added)
        if unmatched:
            self.vocabulary(old[0]).remove(list(unmatched))
        if {found.name for found in old} != {found.name for found in new}:
            self._names_changed = True
        self.memo = {}
        self._grouped = None, {}

    def vocabulary(self, declaration: Declaration) -> Vocabulary:
        """The names that share conventions with `declaration`: those of its language."""
        family = _FAMILY[declaration.language]
        return self.vocabularies.get(family) or Vocabulary()

    def _add(self, declarations: Sequence[Declaration]) -> None:
        """All of one language."""
        family = _FAMILY[declarations[0].language]
        self.vocabularies.setdefault(family, self.vocabulary(declarations[0])).add(declarations)

    def declarations(self) -> list[Declaration]:
        return without_repeated_parts(chain.from_iterable(map(self.files.__getitem__, sorted(self.files))))

    def declarations_in(self, path: str) -> list[Declaration]:
        """The file's share of `declarations()`."""
        own = self.files.get(path, ())
        names = {found.name for found in own if found.partial}
        parts = [part for name in names for part in self.named(name) if part.path != path]
        return [found for found in without_repeated_parts(sorted([*own, *parts])) if found.path == path]

    def by_name(self, declarations: Sequence[Declaration]) -> dict[Vocabulary, dict[str, list[Declaration]]]:
        """`declarations` by language and name. Every rule asks, so the last answer is kept."""
        if self._grouped[0] is not declarations:
            groups: dict[str, dict[str, list[Declaration]]] = {family: {} for family in self.vocabularies}
            for found in declarations:
                groups[_FAMILY[found.language]].setdefault(found.name, []).append(found)
            self._grouped = (
                declarations,
                {self.vocabularies[family]: names for family, names in groups.items() if names},
            )
        return self._grouped[1]

    def named(self, name: str) -> list[Declaration]:
        return sorted(
            chain.from_iterable(each.named.get(name, ()) for each in list(self.vocabularies.values()))
        )

    def uses(self, word: str) -> int:
        """How many names, in all languages, hold the lower-case `word`."""
        return sum([vocabulary.uses(word) for vocabulary in self.vocabularies.values()])

    def words(self) -> set[str]:
        return {word for vocabulary in self.vocabularies.values() for word in vocabulary.with_word}

    def text(self, path: str) -> str:
        self.consulted.add(path)
        return self._read(path)

    def forget_texts(self) -> None:
        """Start `consulted` afresh, along with whatever was worked out from those files."""
        self.consulted, self.memo = set(), {}

    def clusters(self) -> "NameClusters":
        if self.latest_clusters is None or self._names_changed:
            self._names_changed = False
            from clusterls.rules.relatives import NameClusters

            names = chain.from_iterable(vocabulary.named for vocabulary in self.vocabularies.values())
            self.latest_clusters = NameClusters(names, self.settings.threshold, self._typical_words())
        return self.latest_clusters

    def _typical_words(self) -> Container[str]:
        chosen = self.settings.typical_words
        return _SharedWords(self.vocabularies) if chosen is None else typical_words((), chosen)


class _SharedWords:
    """`typical_words` of all the names, read off the vocabularies."""

    def __init__(self, vocabularies: dict[str, Vocabulary]) -> None:
        self._vocabularies = vocabularies

    def __contains__(self, word: object) -> bool:
        vocabularies = list(self._vocabularies.values())
        names = {name for each in vocabularies for name in each.with_word.get(str(word), ())[:2]}
        return len(names) > 1 and not is_stop_word(str(word))


def remembered(
    function: Callable[Concatenate[Index, Arguments], Result],
) -> Callable[Concatenate[Index, Arguments], Result]:
    """Keep a function's answers until the index changes."""

    @wraps(function)
    def wrapper(index: Index, /, *arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        key, memo = (function, arguments), index.memo
        if key not in memo:
            memo[key] = function(index, *arguments, **options)
        result: Result = memo[key]
        return result

    return wrapper
