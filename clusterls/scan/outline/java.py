"""The outline of Java."""

from functools import partial

from clusterls.scan.outline.braces import Declarer, Lexicon, brace_outline, declarer
from clusterls.scan.outline.masking import BLOCK_COMMENT, DOUBLE, LINE_COMMENT, SINGLE, token_pattern

_TEXT_BLOCK = rb'"""(?:[^"\\]++|\\.|"(?!""))*+(?:"""|\Z)'
_FOLLOWS = rb"[{<]|(?:extends|implements|permits)\b"
_TYPES = rb"(?:(?!\b(?:implements|permits)\b)[\w$\x80-\xff\s\0.,@<>()])++"
_HEADER = rb"(?P<name>ID)(?: GROUP)*(?: extends\b(%b))?(?: implements\b(%b))?(?: permits\b%b)?" % (
    (_TYPES,) * 3
)

_LEXICON = Lexicon(
    token_pattern(LINE_COMMENT, BLOCK_COMMENT, _TEXT_BLOCK, DOUBLE, SINGLE),
    (
        declarer("definition.class", b"class", _FOLLOWS, _HEADER),
        declarer("definition.interface", b"interface", _FOLLOWS, _HEADER),
        declarer("definition.enum", b"enum", _FOLLOWS, _HEADER),
        declarer("definition.record", b"record", rb"[(<]", _HEADER),
    ),
    (Declarer("package", b"package", rb"\b (?P<name>NAME) ;"),),
)
outline = partial(brace_outline, lexicon=_LEXICON)
