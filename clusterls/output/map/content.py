"""What the page knows about a project. Its script only filters and counts this; it reads no labels itself.

Numbers that stand for classes, files, scopes and conventions are list indices.
"""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from clusterls.advice.conventions import Convention, Within, conventions_of
from clusterls.advice.families import LabelFamily, families_of, family_tree, stem_of
from clusterls.advice.split import Split
from clusterls.advice.splits import splits_of
from clusterls.config import Settings, When
from clusterls.corpus import Corpus
from clusterls.corpus.wording import shown
from clusterls.model import Declaration, Finding
from clusterls.output.conventions import examples_of, language_title
from clusterls_engine.names.distance import longest_common_substring
from clusterls_engine.names.labels import recommend_labels, typical_words

LOOSEST_THRESHOLD = 0.7
"""The slider's end, unless the project's threshold is higher. Past it, names join by chance letters."""
_COMMON_WORDS = 8


class MapClass(Struct, array_like=True):
    name: str
    scope: int
    file: int
    line: int
    column: int
    kind: str


class MapLink(Struct, array_like=True):
    """An edge of a family's spanning tree. Each class stands for all the family's classes of its name."""

    first: int
    second: int
    distance: float
    shared: str


class MapFamily(Struct, rename="camel"):
    id: str
    """Also its title. An id is written in the page's address, so it should outlast changes to the project."""
    members: list[int]
    exceptions: list[int] = []
    conventions: list[int] = []
    words: list[str] = []
    links: list[MapLink] = []
    is_rest: bool = False


class MapConvention(Struct):
    id: str
    sentence: str
    language: str | None
    declared: bool
    examples: list[int]
    followers: list[int]
    exceptions: list[int]


class MapForm(Struct):
    form: str
    setting: str
    """The line of TOML that makes this form win."""
    classes: list[int]


class MapSplit(Struct):
    id: str
    sentence: str
    language: str | None
    forms: list[MapForm]


class MapFinding(Struct):
    declaration: int
    rule: str
    severity: str
    message: str
    suggestion: str | None
    probability: float


class MapContent(Struct, rename="camel"):
    title: str
    nested_projects: list[str]
    """Folders that are projects of their own, and so are left out."""
    threshold: float
    loosest_threshold: float
    files: list[str]
    scopes: list[str]
    """What stands before a name in its qualified name."""
    classes: list[MapClass]
    families: list[MapFamily]
    conventions: list[MapConvention]
    splits: list[MapSplit]
    findings: list[MapFinding]


class _Numbering:
    """By place, because a finding may hold one part of a partial type."""

    def __init__(self, declarations: Sequence[Declaration]) -> None:
        self._at = {(found.path, found.line, found.column): at for at, found in enumerate(declarations)}

    def __call__(self, declarations: Iterable[Declaration]) -> list[int]:
        return [self._at[found.path, found.line, found.column] for found in declarations]


def map_content(
    title: str,
    corpus: Corpus,
    findings: Iterable[Finding],
    settings: Settings,
    within: Within,
    nested_projects: Iterable[str] = (),
) -> MapContent:
    """The part of the project that is `within`, as the whole project's conventions describe it."""
    declarations = [found for found in corpus.declarations if within(found.path)]
    numbered = _Numbering(declarations)
    file_at = _indices(found.path for found in declarations)
    scope_at = _indices(map(_scope, declarations))
    conventions = conventions_of(corpus, settings, within)
    loosest = max(settings.threshold, LOOSEST_THRESHOLD)
    typical = typical_words(corpus.names, settings.typical_words)
    families = [
        MapFamily(
            id=shown(family.label),
            members=numbered(family.followers),
            exceptions=numbered(family.exceptions),
            conventions=list(map(conventions.index, family.conventions)),
            words=_common_words(family, typical),
            links=_links(family, loosest, numbered),
        )
        for family in families_of(corpus, settings, within)
    ]
    if rest := set(range(len(declarations))).difference(
        *(family.members + family.exceptions for family in families)
    ):
        families.append(MapFamily("In no family", sorted(rest), is_rest=True))
    reported = [each for each in findings if each.severity != "hint" and within(each.declaration.path)]
    reported.sort(key=lambda finding: (finding.severity != "warning", -finding.probability))
    return MapContent(
        title=title,
        nested_projects=list(filter(within, nested_projects)),
        threshold=settings.threshold,
        loosest_threshold=loosest,
        files=list(file_at),
        scopes=list(scope_at),
        classes=[
            MapClass(each.name, scope_at[_scope(each)], file_at[each.path], each.line, each.column, each.kind)
            for each in declarations
        ],
        families=families,
        conventions=[_convention(each, numbered) for each in conventions],
        splits=[_split(each, numbered) for each in splits_of(corpus, settings, within)],
        findings=[
            MapFinding(at, each.rule, each.severity, _reason(each), each.suggestion, each.probability)
            for at, each in zip(numbered(each.declaration for each in reported), reported, strict=True)
        ],
    )


def _indices(items: Iterable[str]) -> dict[str, int]:
    return {item: at for at, item in enumerate(dict.fromkeys(items))}


def _scope(found: Declaration) -> str:
    return found.qualified_name.removesuffix(found.name)


def _convention(convention: Convention, numbered: _Numbering) -> MapConvention:
    named = {found.name: found for found in convention.followers}
    return MapConvention(
        id=_id_of(convention),
        sentence=convention.sentence,
        language=_language(convention.when),
        declared=convention.declared,
        examples=numbered(named[name] for name in examples_of(convention)),
        followers=numbered(convention.followers),
        exceptions=numbered(convention.exceptions),
    )


def _split(split: Split, numbered: _Numbering) -> MapSplit:
    forms = [MapForm(form.shown, split.line(form), numbered(form.classes)) for form in split.forms]
    return MapSplit(_id_of(split), split.sentence, _language(split.when), forms)


def _language(when: When | None) -> str | None:
    return language_title(when.language) if when and when.language else None


def _id_of(stated: Convention | Split) -> str:
    return f"{stated.sentence.replace('`', '')} {_language(stated.when) or ''}".strip()


def _reason(finding: Finding) -> str:
    """The page shows the two names apart from the message."""
    return finding.message.removeprefix(f"`{finding.declaration.name}` may be `{finding.suggestion}`: ")


def _common_words(family: LabelFamily, typical: set[str]) -> list[str]:
    stems = {stem_of(found.name, family) for found in family.followers}
    # The page searches for them, and a search for `id` would mostly find `Invalid` and `Provider`.
    words = [word for word in recommend_labels(stems, typical) if len(word) > 2]
    return words[:_COMMON_WORDS] if len(stems) > 1 else []


def _links(family: LabelFamily, loosest: float, numbered: _Numbering) -> list[MapLink]:
    at = dict(zip((found.name for found in family.members), numbered(family.members), strict=True))
    return [
        MapLink(at[a], at[b], distance, longest_common_substring(stem_of(a, family), stem_of(b, family)))
        for a, b, distance in family_tree(family)
        if distance <= loosest
    ]
