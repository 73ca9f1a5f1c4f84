"""Counting suspect words in the text around their classes: identifiers, comments, imports and manifests."""

import re
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache
from itertools import islice, pairwise

from clusterls.corpus import Corpus
from clusterls.corpus.traits import file_words, words_of
from clusterls.corpus.usage import holders_of
from clusterls.lexicon.words import foreignness, is_foreign
from clusterls.paths import folder_of, folders_above
from clusterls.scoring.candidates import Mentions

_GRADLE = "pom.xml build.gradle build.gradle.kts gradle/libs.versions.toml"
_MANIFESTS = {
    "cpp": "CMakeLists.txt vcpkg.json conanfile.txt",
    "csharp": "{folder}.csproj Directory.Packages.props packages.config",
    "go": "go.mod",
    "java": _GRADLE,
    "javascript": "package.json",
    "kotlin": _GRADLE,
    "php": "composer.json",
    "python": "pyproject.toml requirements.txt setup.cfg setup.py Pipfile",
    "ruby": "Gemfile {folder}.gemspec",
    "rust": "Cargo.toml",
    "scala": f"build.sbt {_GRADLE}",
    "swift": "Package.swift Podfile",
    "typescript": "package.json",
}
_IMPORT = re.compile(r"\s*(?:import|from|use|using|require|extern crate|#\s*include)\b[^{(]*$")
# A hyphen joins the words of a file or package name, as an underscore does elsewhere.
_IDENTIFIER = re.compile(r"[\w-]*")
_REACH = 100
"""How far from a word its identifier or its import can start."""
_MOST_MENTIONS = 100
_NEARBY_FILES = 6
_SMALL_PROJECT = 32
"""With so few files, all are near."""
_LANGUAGE_SAMPLE = 8000


def mentions_of(
    suspects: Mapping[str, Collection[str]], corpus: Corpus, read: Callable[[str], str]
) -> dict[str, Mentions]:
    """`suspects` has each word's possible corrections. The files read depend on the word alone."""
    everything = sorted(corpus.files) if suspects else []

    @cache
    def text_of(path: str) -> tuple[str, str]:
        text = read(path)
        return text, text.encode("ascii", "replace").decode().lower()

    def uses(word: str, path: str) -> Iterator[tuple[str, str]]:
        """Each identifier that holds the word, and what comes before it on its line."""
        text, folded = text_of(path)
        for match in islice(re.finditer(word, folded), _MOST_MENTIONS):
            lead = text[max(match.start() - _REACH, 0) : match.start()].rpartition("\n")[2]
            identifier = _leading(lead[::-1])[::-1] + _leading(text[match.start() : match.start() + _REACH])
            if word in words_of(identifier):
                yield identifier, lead

    def mentions(word: str) -> Mentions:
        holders = holders_of(corpus, word)
        own = list(dict.fromkeys(found.path for found in holders))[:_NEARBY_FILES]
        names = {found.name for found in holders}
        # A typo spreads with its name, to variables and files. A real word also turns up beside other words.
        copied = {pair for name in names for pair in pairwise(words_of(name)) if word in pair}

        found = [
            (path, identifier, lead)
            for path in {*own, *_nearby(own[0], everything), "README.md"}
            for identifier, lead in uses(word, path)
            if identifier not in names and copied.isdisjoint(pairwise(words_of(identifier)))
        ]
        manifests = _manifests(own[0], holders[0].language)
        is_listed = any(identifier not in names for path in manifests for identifier, _ in uses(word, path))
        is_imported = any(_IMPORT.match(lead) for _, _, lead in found) and not any(
            word in file_words(path) for path in own
        )
        return Mentions(
            len({path for path, identifier, _ in found if len(words_of(identifier)) == 1}),
            len({words for _, identifier, _ in found if len(words := words_of(identifier)) > 1}),
            is_imported or is_listed,
            {meant: len({each for path in own for each, _ in uses(meant, path)}) for meant in suspects[word]},
            foreignness(set(words_of(text_of(own[0])[0][:_LANGUAGE_SAMPLE])) - {word})
            if is_foreign(word)
            else 0,
        )

    return {word: mentions(word) for word in suspects}


def _leading(text: str) -> str:
    match = _IDENTIFIER.match(text)
    return match[0] if match else ""


def _nearby(path: str, everything: list[str]) -> list[str]:
    """The files of its folder whose names sort closest to it."""
    if len(everything) <= _SMALL_PROJECT:
        return everything
    at, half = bisect_left(everything, path), _NEARBY_FILES // 2
    return [
        each for each in everything[max(at - half, 0) : at + half + 1] if folder_of(each) == folder_of(path)
    ]


def _manifests(path: str, language: str) -> list[str]:
    """Where a manifest that governs the file could be."""
    return [
        f"{folder}/{name}".removeprefix("/")
        for folder in folders_above(path)
        for name in _MANIFESTS.get(language, "").format(folder=folder.rpartition("/")[2]).split()
    ]
