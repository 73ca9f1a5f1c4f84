"""The outline of Rust."""

from functools import partial

from clusterls.scan.outline.braces import Declarer, Lexicon, brace_outline, declarer
from clusterls.scan.outline.masking import (
    CHARACTER,
    LINE_COMMENT,
    NESTING_COMMENT,
    token_pattern,
)

_RAW = (rb'"(?<=r")[^"]*+(?:"|\Z)', rb'#(?<=r#)(?P<marks>#*+)".*?(?:"#(?P=marks)|\Z)')
_STRING = rb'"(?:[^"\\]++|\\.)*+(?:"|\Z)'

_NAMED = rb"(?P<name>(?:r#)?ID)"
_WHERE = rb"(?: where\b.*)?"
_TYPE = _NAMED + rb"(?: GROUP)*+(?: : ID)?" + _WHERE  # `bitflags!` writes `struct Flags: u8`.
_TRAIT = _NAMED + rb"(?: GROUP)?(?: :((?:(?!\bwhere\b)[^=])*+))?" + _WHERE
_IMPLEMENTATION = (
    rb"(?:<\0*>)?(?: (?:const\b)?( NAME)(?: GROUP)?) for\b (?!dyn\b)(?P<name>NAME)(?: <\0*>)?" + _WHERE
)

_LEXICON = Lexicon(
    token_pattern(LINE_COMMENT, NESTING_COMMENT, *_RAW, _STRING, CHARACTER, openers=(rb"/\*",)),
    (
        declarer("definition.struct", b"struct", rb"[{<(;:]|where\b", _TYPE),
        declarer("definition.enum", b"enum", rb"[{<]|where\b", _TYPE),
        declarer("definition.union", b"union", rb"[{<]|where\b", _TYPE),
        declarer("definition.trait", b"trait", rb"[{<:]|where\b", _TRAIT),
        Declarer("implementation", b"impl", rb"(?=[\s<][^{;]{0,500}?\sfor\s)", _IMPLEMENTATION, False),
    ),
    (
        Declarer("namespace", b"mod", rb"\b %b \{" % _NAMED),
        Declarer("template", b"macro_rules", rb" ! ID (?=[{(\[])"),
        Declarer("template", b"quote", rb"(?:_spanned)? ! (?=[{(\[])"),
    ),
    (declarer("scope", b"fn", rb"[(<]", _NAMED + b".*", certain=False),),
)
outline = partial(brace_outline, lexicon=_LEXICON)
