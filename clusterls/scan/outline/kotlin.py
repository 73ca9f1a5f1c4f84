"""The outline of Kotlin."""

from functools import partial

from clusterls.scan.outline.braces import Declarer, Lexicon, brace_outline, declarer
from clusterls.scan.outline.masking import (
    CHARACTER,
    DOUBLE,
    LINE_COMMENT,
    NESTING_COMMENT,
    nested,
    token_pattern,
)

# The `${code}` in a string may hold braces and strings of its own.
_CODE = rb"[^{}\"'/`]++|/(?![/*])|`\w++`|%b|SELF" % CHARACTER
_HOLE = rb"\$(?!\{)|\$\{(?:%b|\{(?:%b)*+\})*+(?:\}|\Z)" % (_CODE, _CODE)
_ONE_LINE = rb'"(?!"")(?:[^"\\$\n]++|\\.|%b)*+(?:"|\Z)' % _HOLE
_RAW = rb'"""(?:[^"$]++|"(?!"")|%b)*+(?:"{3,}|\Z)' % _HOLE.replace(b"SELF", nested(_ONE_LINE, 1))


def _after_dollars(count: int) -> bytes:
    """A string with a prefix such as `$$`. Fewer dollar signs are plain text, so `$$"${"` is whole."""
    hole = rb"\${%d}\{(?:%b|\{[^{}\"]*+\})*+(?:\}|\Z)" % (count, _CODE.replace(b"SELF", DOUBLE))
    raw = rb'""(?:[^"$]++|"(?!"")|%b|\$)*+(?:"{3,}|\Z)' % hole
    return rb'"(?<=\${%d}")(?:%b|(?:[^"\\$\n]++|\\.|%b|\$)*+(?:"|\Z))' % (count, raw, hole)


_ANNOTATIONS = rb"(?: @NAME(?:\(\0*\))?| (?:public|protected|private|internal|actual)\b)*"
_BASE = (
    rb" (?:@NAME )*(?:NAME(?: <\0*>(?:\.NAME)?)*(?: \(\0*\))?|\(\0*\) -> NAME\??)"
    rb"(?: by\b [^\n,]++)?"
)
_HEADER = (
    rb"(?P<name>ID)(?: <\0*>)?(?:%b constructor\b)?(?: \(\0*\))?(?: :(%b(?: ,%b)*+))?"
    rb"(?: where\b(?: ID : NAME(?: GROUP)?\??(?: ,)?)++)?(?! (?:[:,.(<]|by\b))"
) % (_ANNOTATIONS, _BASE, _BASE)

_LEXICON = Lexicon(
    token_pattern(
        LINE_COMMENT,
        NESTING_COMMENT,
        rb"#![^\n]*+",
        rb"`[^`\n]*+`",
        _after_dollars(3),
        _after_dollars(2),
        _RAW,
        nested(_ONE_LINE, 2),
        CHARACTER,
        openers=(b'"', b"'", rb"/\*"),
    ),
    (
        declarer("definition.enum", rb"enum(?: (?!class)[a-z]++)? class", b"", _HEADER),
        declarer("definition.class", b"class", b"", _HEADER),
        declarer("definition.interface", b"interface", b"", _HEADER),
        declarer("scope", b"companion object", b"", _HEADER),
        declarer("definition.object", b"object", b"", _HEADER),
    ),
    (Declarer("package", b"package", rb"\b (?P<name>ID(?: \.(?:\0++(?=\.|\s)| ID))*+)"),),
    stops=rb"[(\[<{};=]",
    open_ended=True,
)
outline = partial(brace_outline, lexicon=_LEXICON)
