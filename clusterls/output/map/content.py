"""What the page knows about a project. Numbers that stand for names, words and files are list indices."""

from collections.abc import Sequence

from msgspec import Struct

from clusterls.config import Settings
from clusterls.model import Declaration, Finding
from clusterls_engine.names.clusters import cut_forest
from clusterls_engine.names.distance import longest_common_substring
from clusterls_engine.names.forest import spanning_forest
from clusterls_engine.names.labels import typical_words
from clusterls_engine.names.words import split_words

LOOSEST_THRESHOLD = 0.5
"""The slider's end, unless the project's threshold is higher. Past it, most names fall into one chain."""


class MapClass(Struct, array_like=True):
    name: int
    file: int
    line: int
    column: int
    kind: str


class MapEdge(Struct, array_like=True):
    first: int
    second: int
    distance: float
    shared: str


class MapFinding(Struct):
    declaration: int
    rule: str
    severity: str
    message: str
    suggestion: str | None


class MapContent(Struct, rename="camel"):
    title: str
    threshold: float
    loosest_threshold: float
    names: list[str]
    words: list[str]
    """Those that may be labels, sorted."""
    words_of_names: list[list[int]]
    edges: list[MapEdge]
    """Lightest first. Those within any threshold give the clusters at that threshold."""
    files: list[str]
    classes: list[MapClass]
    findings: list[MapFinding]

    def counts(self) -> dict[str, int]:
        joins = sum(edge.distance <= self.threshold for edge in self.edges)
        return {
            "classes": len(self.classes),
            "names": len(self.names),
            "clusters": len(self.names) - joins,
            "findings": len(self.findings),
        }


def map_content(
    title: str, declarations: Sequence[Declaration], findings: Sequence[Finding], settings: Settings
) -> MapContent:
    loosest = max(settings.threshold, LOOSEST_THRESHOLD)
    forest = cut_forest(spanning_forest([found.name for found in declarations], loosest))
    names = forest.names
    words = sorted(typical_words(names, settings.typical_words))
    files = list(dict.fromkeys(found.path for found in declarations))
    name_at, word_at, file_at = map(_indices, (names, words, files))
    class_at = {(found.path, found.line, found.column): at for at, found in enumerate(declarations)}
    edges = zip(forest.first.tolist(), forest.second.tolist(), forest.distance.tolist(), strict=True)
    return MapContent(
        title=title,
        threshold=settings.threshold,
        loosest_threshold=loosest,
        names=names,
        words=words,
        words_of_names=[
            [word_at[word] for word in map(str.lower, split_words(name)) if word in word_at] for name in names
        ],
        edges=[
            MapEdge(first, second, distance, longest_common_substring(names[first], names[second]))
            for first, second, distance in edges
        ],
        files=files,
        classes=[
            MapClass(name_at[found.name], file_at[found.path], found.line, found.column, found.kind)
            for found in declarations
        ],
        findings=[
            MapFinding(
                class_at[finding.declaration.path, finding.declaration.line, finding.declaration.column],
                finding.rule,
                finding.severity,
                finding.message,
                finding.suggestion,
            )
            for finding in findings
            if finding.severity != "hint"
        ],
    )


def _indices(items: Sequence[str]) -> dict[str, int]:
    return {item: at for at, item in enumerate(items)}
