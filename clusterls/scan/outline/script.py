"""The outline of JavaScript and TypeScript."""

from functools import partial

from clusterls.scan.outline.braces import Declarer, Lexicon, brace_outline, declarer, expand
from clusterls.scan.outline.masking import (
    BLOCK_COMMENT,
    DOUBLE,
    LINE_COMMENT,
    SINGLE,
    keyword,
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
    rb"'(?<![a-z]'(?=[a-z]))" + SINGLE[1:],
    openers=(b'"', rb"'(?<!\w')", b"`", rb"/(?!%b|(?<=</)|>)" % _DIVISION),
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
    Declarer(
        "definition.alias", keyword(b"type", expand(rb"(?<!import\stype)[\t\x20]++(?P<name>ID) [=<]")), b""
    ),
)
_NAMESPACES = (
    *[
        declarer("namespace", word + rb"(?![^\S\n]*\n)", rb"[.{]", rb"(?P<name>NAME)")
        for word in (b"namespace", b"module")
    ],
    Declarer("foreign", keyword(b"declare", expand(rb" (?:global|module)(?= \{)")), b"(?P<name>)"),
)

_WRAPPER = rb"(?:React\.)?(?:memo|forwardRef|observer) [<(]"
_PARAMETERS = nested(rb"\((?:[^()]++|SELF)*+\)", 4)
_FUNCTION = rb"(?:async\b )?(?:function\b|ID =>|<ID(?: [,=]|\s++extends\b)|%b (?:=>|:))|%b" % (
    _PARAMETERS,
    _WRAPPER,
)
_TYPE = rb":(?:[^=;]|=>){1,2000}+"
_CAPITALISED = rb"(?P<name>[A-Z][\w$\x80-\xff]*+)"
_COMPONENTS = tuple(
    Declarer("definition.component", regex(expand(rb"\n(?:export\s++)?" + start)), b"")
    for start in (
        rb"(?:default\s++(?:[\w.]++\()?)?(?:async\s++)?function\s++%b(?= [(<])" % _CAPITALISED,
        rb"const\s++%b(?= (?:%b)?= (?:%b))" % (_CAPITALISED, _TYPE, _FUNCTION),
    )
)

javascript = partial(brace_outline, lexicon=Lexicon(_TOKEN, (_CLASS, *_COMPONENTS), markup=_JSX))
typescript = partial(brace_outline, lexicon=Lexicon(_TOKEN, _TYPES, _NAMESPACES))
tsx = partial(brace_outline, lexicon=Lexicon(_TOKEN, _TYPES + _COMPONENTS, _NAMESPACES, markup=_JSX))
