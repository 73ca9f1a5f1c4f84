"""The outline of Swift."""

from functools import partial

from clusterls.scan.outline.braces import Lexicon, brace_outline, declarer
from clusterls.scan.outline.masking import LINE_COMMENT, NESTING_COMMENT, nested, token_pattern

# The `\(code)` in a string may hold brackets and strings of its own.
_CODE = rb"[^()\"/#]++|/(?![/*])|#(?=\w)"
_PARENTHESES = nested(rb"\((?:%b|STRING|SELF)*+(?:\)|\Z)" % _CODE, 4)
_PLAIN = rb'"(?!"")(?:[^"\\\n]++|\\[^(]|\\%b)*+(?:"|\Z)' % nested(rb"\((?:%b|SELF)*+\)" % _CODE, 2)
_HOLE = rb"\\[^(]|\\" + _PARENTHESES.replace(b"STRING", _PLAIN)
_STRINGS = (
    rb'"""(?:[^"\\]++|"(?!"")|%b)*+(?:"""|\Z)' % _HOLE,
    rb'"(?!"")(?:[^"\\\n]++|%b)*+(?:"|\Z)' % _HOLE,
    rb'#(?<!##)(?P<marks>#*+)(?P<quote>"""(?=\s)|["/]).*?(?:(?P=quote)#(?P=marks)|\Z)',
)
# A bare regular expression, which is left to the full parse.
_REGEX = rb"/(?:(?<=[(,=:\[]/)|(?<=[,=:] /)|(?<=return /)|(?<=  /))[^\s),]"

_FOLLOWS = rb"[{<:]|where\b"
_REST = rb"(?: <\0*>)?(?: :((?:(?!\bwhere\b).)*+))?(?: where\b.*)?"
_HEADER = rb"(?P<name>ID)" + _REST

_LEXICON = Lexicon(
    token_pattern(LINE_COMMENT, NESTING_COMMENT, rb"`[^`\n]*+`", *_STRINGS, openers=(b'"', rb"/\*", _REGEX)),
    (
        declarer("definition.class", b"class", _FOLLOWS, _HEADER),
        declarer("definition.class", rb"actor(?![^\S\n]*\n)", _FOLLOWS, _HEADER),
        declarer("definition.struct", b"struct", _FOLLOWS, _HEADER),
        declarer("definition.enum", b"enum", _FOLLOWS, _HEADER),
        declarer("definition.interface", b"protocol", _FOLLOWS, _HEADER),
        declarer("extension", b"extension", _FOLLOWS + rb"|\.", rb"(?P<name>NAME(?:<\0*>)?)" + _REST),
    ),
)
outline = partial(brace_outline, lexicon=_LEXICON)
