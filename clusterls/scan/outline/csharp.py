"""The outline of C#."""

from functools import partial

from clusterls.scan.outline.braces import Declarer, Lexicon, brace_outline, declarer
from clusterls.scan.outline.masking import BLOCK_COMMENT, DOUBLE, LINE_COMMENT, SINGLE, nested, token_pattern

_RAW = rb'"""(?P<quotes>"*+).*?(?:"""(?P=quotes)|\Z)'
_VERBATIM = rb'@"(?:[^"]++|"")*+(?:"|\Z)'
# The `{code}` in an interpolated string.
_HOLE = rb"\{\{|\{(?:[^{}\"'$@/]++|/(?![/*])|(?!\"{3})%b|%b|SELF)*+(?:\}|\Z)" % (DOUBLE, SINGLE)
_INTERPOLATED = nested(rb'\$"(?!"")(?:[^"\\{\n]++|\\.|%b)*+(?:"|\Z)' % _HOLE, 2)
_VERBATIM_INTERPOLATED = rb'"(?:[^"{]++|""|%b)*+(?:"|\Z)' % _HOLE.replace(b"SELF", _VERBATIM)
_STRINGS = (
    rb'\$\$*+(?="{3})',
    _INTERPOLATED,
    rb"\$@" + _VERBATIM_INTERPOLATED,
    rb"@\$" + _VERBATIM_INTERPOLATED,
    _VERBATIM,
    _RAW,
    DOUBLE,
)

_FOLLOWS = rb"[{<(:;]|where\b"
_BASE = rb" NAME(?: GROUP(?: \. NAME)?)*+(?: ,|(?= (?:where\b|\Z)))"
_HEADER = rb"(?P<name>@?ID)(?: GROUP)*(?: :((?:%b)++))?(?: where\b.*)?" % _BASE

_LEXICON = Lexicon(
    token_pattern(LINE_COMMENT, BLOCK_COMMENT, rb"#[^\n]*+", *_STRINGS, SINGLE, openers=(b'"', b"'", rb"\$")),
    (
        declarer("definition.class", b"class", _FOLLOWS, _HEADER),
        declarer("definition.struct", b"struct", _FOLLOWS, _HEADER),
        declarer("definition.interface", b"interface", _FOLLOWS, _HEADER),
        declarer(
            "definition.record", rb"record(?: (?:class|struct)\b)?+", _FOLLOWS, _HEADER, contextual=True
        ),
        declarer("definition.union", b"union", rb"[(<]", _HEADER, certain=False, contextual=True),
        declarer("definition.enum", b"enum", _FOLLOWS, rb"(?P<name>@?ID)(?: : (?:[a-z]++|(NAME)))?"),
    ),
    (Declarer("package", b"namespace", rb"\b (?P<name>@?ID(?: \. @?ID)*+) [;{]"),),
    preprocessed=True,
)
outline = partial(brace_outline, lexicon=_LEXICON)
