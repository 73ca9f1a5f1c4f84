"""The outline of Scala."""

from functools import partial

from clusterls.scan.outline.braces import Lexicon, brace_outline, declarer
from clusterls.scan.outline.masking import (
    CHARACTER,
    DOUBLE,
    LINE_COMMENT,
    NESTING_COMMENT,
    nested,
    token_pattern,
)

_PLAIN = rb'"(?<!\w")(?!"")' + DOUBLE[1:]
_CODE = rb"[^{}\"'/]++|/(?![/*])|%b|%b|SELF" % (CHARACTER, _PLAIN)
_HOLE = rb'\$[$"]|\$(?!\{)|\$\{(?:%b|\{(?:%b)*+\})*+(?:\}|\Z)' % (_CODE, _CODE)
_ONE_LINE = rb'"(?<=\w")(?!"")(?:[^"\\$\n]++|\\.|%b)*+(?:"|\Z)' % _HOLE
_STRINGS = (
    rb'"(?<=\w")""(?:[^"$]++|"(?!"")|%b)*+(?:"{3,}|\Z)' % _HOLE.replace(b"SELF", nested(_ONE_LINE, 1)),
    rb'"(?<!\w")""(?:[^"]++|"(?!""))*+(?:"{3,}|\Z)',
    nested(_ONE_LINE, 2),
    _PLAIN,
)
_XML = rb"<(?<=[\s({]<)[A-Za-z_!?]"

_BASE = rb"(?: NAME| GROUP)(?: GROUP|[#.]ID| @NAME(?= with\b))*+"
_HEADER = (
    rb"(?P<name>ID)(?: GROUP)?(?:(?:[^\S\n]*+@NAME| (?:private|protected)\b| GROUP)*(?<=\)))?"
    rb"(?:[^\S\n]++(?:private|protected)\b(?:GROUP)?)?"
    rb"(?: extends\b(%b(?: (?:with\b|,)%b)*+))?(?: derives\b(?: NAME(?: ,))*+ NAME)?(?: :)?+"
    rb"(?! (?:extends|with|derives)\b)"
) % (_BASE, _BASE)

_LEXICON = Lexicon(
    token_pattern(
        LINE_COMMENT, NESTING_COMMENT, rb"`[^`\n]*+`", *_STRINGS, CHARACTER, openers=(b'"', rb"/\*")
    ),
    (
        declarer("definition.class", b"class", b"", _HEADER),
        declarer("definition.trait", b"trait", b"", _HEADER),
        declarer("definition.enum", b"enum", rb"[{:(\[]|(?:extends|derives|private)\b", _HEADER),
        declarer("definition.object", b"object", b"", _HEADER),
    ),
    (
        declarer("namespace", b"package object", b"", _HEADER),
        declarer("subpackage", rb"package(?! object\b)", b"", rb"(?P<name>NAME)(?: :)?+(?! \.)"),
    ),
    stops=rb"[(\[{};=]",
    doubt=_XML,
    open_ended=True,
)
outline = partial(brace_outline, lexicon=_LEXICON)
