"""Parsing with tree-sitter, and reading definitions out of the tree with a language's query."""

import contextlib
import importlib
import os
import re
import time
from collections.abc import Callable
from functools import cache

import tree_sitter
from tree_sitter import Node as Node
from tree_sitter import Tree as Tree

from clusterls.errors import UserError
from clusterls.scan.definitions import Definition, Outline
from clusterls.scan.languages import Language
from clusterls.scan.react import closes_an_element, uses_jsx

_BASE_NAME = re.compile(r"(?:@[\w.]++\s++)*(?:::|\\)?([\w$]++(?:\s*+(?:\.|::|\\)\s*+[\w$]++)*)")
_MAX_MACRO_NESTING = 4
BASE_SECONDS = 1.0
_SECONDS_PER_BYTE = 3e-6
_TOO_COMPLEX = "too complex to parse"


class TooComplexError(UserError):
    """Some text takes a grammar minutes or hours."""


def parse(source: bytes, language: Language) -> Tree:
    """The syntax tree of UTF-8 `source`."""
    return _parse(tree_sitter.Parser(_grammar(language)), source, _timer(source))


def _timer(source: bytes) -> Callable[..., bool]:
    """Tells when the CPU has worked on `source` for ten times as long as the slowest grammar should."""
    deadline = time.thread_time() + BASE_SECONDS + len(source) * _SECONDS_PER_BYTE
    return lambda *_: time.thread_time() > deadline


def _parse(parser: tree_sitter.Parser, source: bytes, is_late: Callable[..., bool]) -> Tree:
    def read(offset: int, _: tree_sitter.Point) -> bytes:
        # A lexer that is stuck reports no progress, but it does read.
        return b"" if may_stop and is_late() else source[offset : offset + 4096]

    may_stop = True
    with contextlib.suppress(ValueError):  # How the parser says that it was stopped.
        tree = parser.parse(read, progress_callback=is_late)
        may_stop = False  # The nodes get their text through `read` too.
        if not is_late():
            return tree
    raise TooComplexError(_TOO_COMPLEX)


def definitions_in(source: bytes, tree: Tree, language: Language) -> Outline:
    """What the language's query finds in the tree of `source`."""
    found: dict[int, tuple[int, Definition]] = {}
    bases: dict[int, Node] = {}
    code = bytearray(source)
    trees = [(tree, 0)]
    is_late = _timer(source)
    while trees:
        tree, depth = trees.pop()
        matches = tree_sitter.QueryCursor(_query(language)).matches(tree.root_node, progress_callback=is_late)
        if is_late():
            raise TooComplexError(_TOO_COMPLEX)
        for pattern, captures in matches:
            for text in captures.pop("text", ()):
                code[text.start_byte : text.end_byte] = bytes(text.end_byte - text.start_byte)
            for base in captures.pop("base", ()):
                bases[base.start_byte] = base
            if "code" in captures and depth < _MAX_MACRO_NESTING:
                parser = tree_sitter.Parser(
                    _grammar(language), included_ranges=[_inside(captures["code"][0])]
                )
                trees.append((_parse(parser, source, is_late), depth + 1))
            if "name" in captures and not (name := captures.pop("name")[0]).is_missing:
                role = next(capture for capture in captures if capture[0] != "_")
                node, start = captures[role][0], name.start_byte
                end = len(source) if role.endswith("package") else node.end_byte
                if start not in found or found[start][0] < pattern:
                    found[start] = pattern, Definition(node.start_byte, end, role, _text(name), start, [])
    definitions = [found[start][1] for start in sorted(found)]
    if any(each.role == "definition.component" for each in definitions) and not _has_jsx(source, language):
        definitions = [each for each in definitions if each.role != "definition.component"]
    _attach_bases([bases[start] for start in sorted(bases)], definitions)
    return Outline(definitions, bytes(code))


def _has_jsx(source: bytes, language: Language) -> bool:
    if language.name == "javascript":
        return uses_jsx(source)
    return ".tsx" in language.extensions and closes_an_element(source)


def _inside(brackets: Node) -> tree_sitter.Range:
    (row, column), (last_row, last_column) = brackets.start_point, brackets.end_point
    start, end = brackets.start_byte + 1, brackets.end_byte - 1
    return tree_sitter.Range((row, column + 1), (last_row, max(last_column - 1, 0)), start, end)


def _attach_bases(bases: list[Node], definitions: list[Definition]) -> None:
    """A base belongs to the innermost definition around it."""
    waiting = definitions[::-1]
    around: list[Definition] = []
    for base in bases:
        start = base.start_byte
        while waiting and waiting[-1].start <= start:
            around.append(waiting.pop())
        while around and around[-1].end <= start:
            around.pop()
        if around and (match := _BASE_NAME.match(_text(base))):
            around[-1].bases.append("".join(match[1].split()))


def _text(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


@cache
def _grammar(language: Language) -> tree_sitter.Language:
    module, _, function = language.grammar.rpartition(".")
    return tree_sitter.Language(getattr(importlib.import_module(module), function)())


@cache
def _query(language: Language) -> tree_sitter.Query:
    with open(
        os.path.join(os.path.dirname(__file__), "queries", f"{language.name}.scm"), encoding="utf-8"
    ) as file:
        return tree_sitter.Query(_grammar(language), file.read())
