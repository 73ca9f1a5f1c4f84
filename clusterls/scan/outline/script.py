"""The outline of JavaScript and TypeScript."""

from functools import partial

from clusterls.scan.outline.braces import Lexicon, brace_outline, declarer
from clusterls.scan.outline.masking import (
    BLOCK_COMMENT,
    DOUBLE,
    LINE_COMMENT,
    SINGLE,
    nested,
    token_pattern,
)
from clusterls.scan.patterns import regex

_REGEX_BODY = rb"(?![/*])(?:[^/\\\[\n]++|\\.|\[(?:[^\]\\\n]++|\\.)*+\])++/"
_REGEX = rb"/(?:(?<=[(,=:\[!&|?;]/)(?<![\w)\]]!/)|(?<=[(,=:\[&|?;] /)|(?<=return /)|(?<==> /))" + _REGEX_BODY
_REGEX_ON_NEXT_LINE = rb"\n(?:(?<=[(,=:\[]\n)|(?<=[(,=:\[]\r\n))[ \t]*+/" + _REGEX_BODY
_DIVISION = rb"(?<=[\w)\]!]/)[\w(]|(?<=[\w)\]!] /)=?\s|(?<=  /) "
_CODE = rb"[^{}`\"'/]++|/(?=%b)|%b|%b|%b" % (_DIVISION, _REGEX, DOUBLE, SINGLE)
_TEMPLATE = nested(
    rb"`(?:[^`\\$]++|\\.|\$(?!\{)|\$\{(?:%b|\{[^{}`\"'/]*+(?<!\s\{)\}|SELF)*+(?:\}|\Z))*+(?:`|\Z)" % _CODE, 2
)
_TOKEN = token_pattern(
    LINE_COMMENT,
    BLOCK_COMMENT,
    rb"#![^\n]*+",
    _REGEX,
    _REGEX_ON_NEXT_LINE,
    _TEMPLATE,
    DOUBLE,
    SINGLE,
    openers=(b'"', b"'", b"`", rb"/(?!%b)" % _DIVISION),
)
_JSX = regex(rb"<(?:(?<![\w$]<)|(?<=return<))[A-Za-z_$>]")

_FOLLOWS = rb"[{<]|(?:extends|implements)\b"
_LIST = rb"( NAME(?: <\0*>)?(?: , NAME(?: <\0*>)?)*+)"
_CALL = rb"(?: NAME)?(?: <\0*>)? \(\0*\)(?: GROUP)*+"
_HEADER = rb"(?P<name>ID)(?: <\0*>)?(?: extends\b(?:%b|%b))?(?: implements\b%b)?" % (_CALL, _LIST, _LIST)
_CLASS = declarer("definition.class", b"class", _FOLLOWS, _HEADER)
_TYPES = (
    _CLASS,
    declarer("definition.interface", b"interface", _FOLLOWS, _HEADER),
    declarer("definition.enum", b"enum", rb"\{", _HEADER),
)
_NAMESPACES = tuple(
    declarer("namespace", word + rb"(?![^\S\n]*\n)", rb"[.{]", rb"(?P<name>NAME)")
    for word in (b"namespace", b"module")
)

javascript = partial(brace_outline, lexicon=Lexicon(_TOKEN, (_CLASS,), doubts=(_JSX,)))
typescript = partial(brace_outline, lexicon=Lexicon(_TOKEN, _TYPES, _NAMESPACES))
tsx = partial(brace_outline, lexicon=Lexicon(_TOKEN, _TYPES, _NAMESPACES, doubts=(_JSX,)))
