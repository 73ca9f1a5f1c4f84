"""Parsing with tree-sitter, and reading definitions out of the tree with a language's query."""

import importlib
import os
import re
from functools import cache

import tree_sitter
from msgspec import Struct
from tree_sitter import Node as Node
from tree_sitter import Tree as Tree

from clusterls.scan.languages import Language

_BASE_NAME = re.compile(r"(?:@[\w.]+\s+)*([\w$\\:][\w$.:\\\s]*)")


class Definition(Struct):
    """A named stretch of source, in bytes: a type, or a function or namespace that may hold one."""

    start: int
    end: int
    role: str
    """The capture's name in the query: `definition.KIND`, `function`, `namespace` or `package`."""
    name: str
    name_start: int
    bases: list[str]


def parse(source: bytes, language: Language) -> tree_sitter.Tree:
    """The syntax tree of UTF-8 `source`."""
    return tree_sitter.Parser(_grammar(language)).parse(source)


def definitions_in(tree: tree_sitter.Tree, language: Language) -> list[Definition]:
    """What the language's query finds, in source order."""
    definitions = []
    bases = []
    for _, captures in tree_sitter.QueryCursor(_query(language)).matches(tree.root_node):
        bases += captures.pop("base", ())
        if "name" in captures and not (name := captures.pop("name")[0]).is_missing:
            role, (node, *_) = next(pair for pair in captures.items() if not pair[0].startswith("_"))
            end = tree.root_node.end_byte if role == "package" else node.end_byte
            definitions.append(Definition(node.start_byte, end, role, _text(name), name.start_byte, []))
    definitions.sort(key=lambda definition: definition.name_start)
    _attach_bases(bases, definitions)
    return definitions


def _attach_bases(bases: list[tree_sitter.Node], definitions: list[Definition]) -> None:
    """A base belongs to the name just before it, unless a body opened in between."""
    position = -1
    for base in sorted(bases, key=lambda node: node.start_byte):
        while position + 1 < len(definitions) and definitions[position + 1].name_start < base.start_byte:
            position += 1
        if position < 0 or base.start_byte >= definitions[position].end:
            continue
        owner = base.parent
        while (
            owner and not owner.child_by_field_name("body") and owner.start_byte > definitions[position].start
        ):
            owner = owner.parent
        named = owner is not None and owner.start_byte <= definitions[position].name_start
        if named and (match := _BASE_NAME.match(_text(base))):
            definitions[position].bases.append("".join(match[1].split()))


def _text(node: tree_sitter.Node) -> str:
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
