"""The outline of JavaScript and TypeScript."""

from clusterls.scan.definitions import Outline
from clusterls.scan.outline.braces import Declarer, Lexicon, brace_outline, declarer
from clusterls.scan.outline.masking import (
    BLOCK_COMMENT,
    DOUBLE,
    LINE_COMMENT,
    SINGLE,
    nested,
    token_pattern,
)
from clusterls.scan.react import closes_an_element, uses_jsx

_REGEX_BODY = rb"(?![/*])(?:[^/\\\[\n]++|\\.|\[(?:[^\]\\\n]++|\\.)*+\])++/"
# What stands around a slash shows whether it starts a regular expression. If it does not show, give up.
_AFTER_OPERATOR = rb"(?<=[(,=:\[!&|?;]/)(?<![\w)\]]!/)|(?<=[(,=:\[&|?;] /)|(?<=return /)|(?<==> /)"
_AFTER_INDENT = rb"(?:(?<=  /)|(?<=[\n\t]/))(?![\s=>])"
_REGEX = rb"/(?:%b|%b)%b" % (_AFTER_OPERATOR, _AFTER_INDENT, _REGEX_BODY)
_DIVISION = rb"(?<=[\w)\]!]/)[\w(]|(?<=[\w)\]}!] /)=?\s|(?<=  /) "
# The slashes of `</p>`, `<br />` and `{done}/{all}`.
_IN_JSX = rb"(?<=</)|>|(?<=[}>]/)[{<]"
_CODE = rb"[^{}`\"'/]++|/(?=%b)|%b|%b|%b" % (_DIVISION, _REGEX, DOUBLE, SINGLE)
_TEMPLATE = nested(
    rb"`(?:[^`\\$]++|\\.|\$(?!\{)|\$\{(?:%b|\{[^{}`\"'/]*+(?<!\s\{)\}|SELF)*+(?:\}|\Z))*+(?:`|\Z)" % _CODE, 3
)
_TOKEN = token_pattern(
    LINE_COMMENT,
    BLOCK_COMMENT,
    rb"#![^\n]*+",
    _REGEX,
    _TEMPLATE,
    DOUBLE,
    rb"'(?<![a-z]'(?=[a-z]))" + SINGLE[1:],
    openers=(b'"', rb"'(?<!\w')", b"`", rb"/(?!%b|%b)" % (_DIVISION, _IN_JSX)),
)
_JSX = rb"<(?:(?<![\w$]<)|(?<=return<))[A-Za-z_$>]"

_FOLLOWS = rb"[{<]|(?:extends|implements)\b"
_LIST = rb"( NAME(?: <\0*>)?(?: , NAME(?: <\0*>)?)*+)"
# `extends mixin(Base)`, which names no base.
_CALL = rb"(?: NAME)?(?: <\0*>)? \(\0*\)(?: GROUP)*+"
_HEADER = rb"(?P<name>ID)(?: <\0*>)?(?: extends\b(?:%b|%b))?(?: implements\b%b)?" % (_CALL, _LIST, _LIST)
_CLASS = declarer("definition.class", b"class", _FOLLOWS, _HEADER)
_ALIAS = rb"(?<!import\stype)[\t\x20]++(?!(?:in|of|as|satisfies)\b)(?P<name>ID)(?= [=<])"
_NAMESPACE = rb"\b(?![^\S\n]*\n) (?P<name>NAME) \{"
_TYPES = (
    _CLASS,
    declarer("definition.interface", b"interface", _FOLLOWS, _HEADER),
    declarer("definition.enum", b"enum", rb"\{", _HEADER),
    Declarer("definition.alias", b"type", _ALIAS),
)
_NAMESPACES = (
    Declarer("namespace", b"namespace", _NAMESPACE),
    Declarer("namespace", b"module", _NAMESPACE),
    Declarer("foreign", b"declare", rb" (?:global|module)(?P<name>) \{"),
)

_CAPITALISED = rb"\s++(?P<name>[A-Z][\w$\x80-\xff]*+)"
_TEXT = rb'/(?<=\s/)/[^\n]*+|/\*[^/]*+|"[^"\n]*+"|["/]'
"""A component is first sought before masking, when comments and strings may hold any brackets."""
_TYPE = rb":(?:[^=;{]|=>|%b){1,2000}+" % nested(rb"\{(?:[^{}/\"]++|%b|SELF){0,500}+\}" % _TEXT, 4)
_PARAMETERS = nested(rb"\((?:[^()/\"]++|%b|SELF){0,500}+\)" % _TEXT, 4)
# How the value of a `const` starts if it is a function.
_FUNCTION = (
    rb"(?:async\b )?(?:function\b|ID =>|<ID(?: [,=]|\s++extends\b)|%b (?:=>|:))"
    rb"|(?:React\.)?(?:memo|forwardRef|observer) [<(]" % _PARAMETERS
)
_COMPONENTS = (
    Declarer("definition.component", b"function", _CAPITALISED + rb"(?= [(<])"),
    Declarer("definition.component", b"const", _CAPITALISED + rb" (?:%b)?= (?:%b)" % (_TYPE, _FUNCTION)),
)

_JAVASCRIPT = Lexicon(_TOKEN, (_CLASS,), markup=_JSX)
_JAVASCRIPT_WITH_JSX = Lexicon(_TOKEN, (_CLASS, *_COMPONENTS), markup=_JSX)
_TYPESCRIPT = Lexicon(_TOKEN, _TYPES, _NAMESPACES)
_TYPESCRIPT_WITH_JSX = Lexicon(_TOKEN, _TYPES + _COMPONENTS, _NAMESPACES, markup=_JSX)


def javascript(source: bytes) -> Outline | None:
    return brace_outline(source, _JAVASCRIPT_WITH_JSX if uses_jsx(source) else _JAVASCRIPT)


def typescript(source: bytes) -> Outline | None:
    return brace_outline(source, _TYPESCRIPT)


def tsx(source: bytes) -> Outline | None:
    return brace_outline(source, _TYPESCRIPT_WITH_JSX if closes_an_element(source) else _TYPESCRIPT)
