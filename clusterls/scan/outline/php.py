"""The outline of PHP."""

from functools import partial

from clusterls.scan.outline.braces import Declarer, Lexicon, brace_outline, declarer
from clusterls.scan.outline.masking import (
    BLOCK_COMMENT,
    DOUBLE,
    token_pattern,
)

_HTML = rb"\?>(?:[^<]++|<(?!\?))*+(?:<\?|\Z)"
_REST_OF_LINE = rb"(?:[^\n?]++|\?(?!>))*+"
_SINGLE = rb"'(?:[^'\\]++|\\.)*+(?:'|\Z)"
_HOLE = rb"\{\$(?:[^{}\"']++|%b|%b|\{[^{}\"']*+\})*+(?:\}|\Z)" % (_SINGLE, DOUBLE)
_STRING = rb'"(?:[^"\\{]++|\\.|\{(?!\$)|%b)*+(?:"|\Z)' % _HOLE
_HEREDOC = rb"<<<[ \t]*+[\"']?(?P<mark>\w++).*?(?:\n[ \t]*+(?P=mark)\b|\Z)"
_COMMAND = rb"`(?:[^`\\]++|\\.)*+(?:`|\Z)"

_FOLLOWS = rb"[{:]|(?:extends|implements)\b"
_LIST = rb"( NAME(?: , NAME)*+)"
_HEADER = rb"(?P<name>ID)(?: : ID)?(?: extends\b%b)?(?: implements\b%b)?" % (_LIST, _LIST)
# An import stands at the start of its line, and a file has many.
_TRAIT_USE = rb"(?:(?<!\nuse)|(?= ID [;,{]))(?=[\s\0/\\] [\w\\/\x80-\xff])"

_LEXICON = Lexicon(
    token_pattern(
        b"//" + _REST_OF_LINE,
        rb"#(?!\[)" + _REST_OF_LINE,
        BLOCK_COMMENT,
        _HTML,
        _SINGLE,
        _STRING,
        _HEREDOC,
        _COMMAND,
    ),
    (
        *[
            declarer(f"definition.{kind}", kind.encode(), _FOLLOWS, _HEADER)
            for kind in ("class", "interface", "trait", "enum")
        ],
        Declarer("base", b"use", _TRAIT_USE, _LIST, False),
    ),
    (Declarer("package", b"namespace", rb"(?=[\s\0]) (?P<name>NAME) [;{]"),),
    doubt=b"__halt_compiler",
    ignores_case=True,
    prologue=b"?>",
)
outline = partial(brace_outline, lexicon=_LEXICON)
