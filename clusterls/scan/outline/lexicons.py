"""Just enough of each brace language's lexical grammar to tell code from comments and strings."""

import re
from functools import cache

from msgspec import Struct

from clusterls.scan.languages import Language
from clusterls.scan.outline.masking import IDENTIFIER

# The lexed text may stop inside a token, so its end (\Z) also closes one.
_COMMENT = rb"//[^\n]*+|/\*[^*]*+(?:\*(?!/)[^*]*+)*+(?:\*/|\Z)"
_DOUBLE = rb'"(?:[^"\\\n]++|\\\r?.)*+(?:"|\Z)'
_SINGLE = rb"'(?:[^'\\\n]++|\\\r?.)*+(?:'|\Z)"
_GAP = rb"(?:[\s\0]++|%b)" % _COMMENT


class Lexicon(Struct, frozen=True):
    token: re.Pattern[bytes]
    """A comment or a literal."""
    types: tuple[re.Pattern[bytes], ...]
    """A keyword that may declare the name in group 1. One pattern each: a literal prefix searches fastest."""
    namespaces: tuple[re.Pattern[bytes], ...]
    soft_keywords: tuple[bytes, ...]
    """Keywords that can also be variables."""
    doubts: tuple[re.Pattern[bytes], ...] = ()
    """Signs, left after masking, of a construct that `token` cannot follow."""

    def is_unsure(self, code: bytes) -> bool:
        return b'"' in code or b"'" in code or any(doubt.search(code) for doubt in self.doubts)


@cache
def lexicon_of(language: Language) -> Lexicon | None:
    match language.name:
        case "java":
            return _java()
        case "csharp":
            return _csharp()
        case "typescript" | "javascript":
            return _script(typed=language.name == "typescript", jsx=".ts" not in language.extensions)
    return None


def _java() -> Lexicon:
    text_block = rb'"""(?:[^"\\]++|\\.|"(?!""))*+(?:"""|\Z)'
    return Lexicon(
        _token(_COMMENT, text_block, _DOUBLE, _SINGLE),
        _declarers(b"class interface enum", rb"[{<]|(?:extends|implements|permits)\b")
        + _declarers(b"record", rb"[(<]"),
        _declarers(b"package", rb"[.;]"),
        (b"record",),
    )


def _csharp() -> Lexicon:
    raw = [rb"%b.*?(?:%b|\Z)" % (b'"' * count, b'"' * count) for count in range(8, 2, -1)]
    verbatim = rb'@"(?:[^"]++|"")*+(?:"|\Z)'
    hole = rb"\{\{|\{(?:[^{}\"'$@/]++|/(?![/*])|%b|%b)*+(?:\}|\Z)" % (_DOUBLE, _SINGLE)
    interpolated = rb'\$"(?!"")(?:[^"\\{\n]++|\\.|%b)*+(?:"|\Z)' % hole
    verbatim_body = rb'"(?:[^"{]++|""|%b)*+(?:"|\Z)' % hole
    directive = rb"#(?![ \t]*el)[^\n]*+"
    # An interpolated string that none of these can follow leaves its `$` behind.
    strings = (rb'\$\$*+(?="{3})', interpolated, rb"\$@" + verbatim_body, rb"@\$" + verbatim_body, verbatim)
    follows = rb"[{<(:;]|where\b"
    return Lexicon(
        _token(_COMMENT, directive, *strings, *raw, _DOUBLE, _SINGLE),
        _declarers(b"class struct interface enum", follows)
        + _declarers(b"record", follows, rb"(?:(?:class|struct)%b++)?@?" % _GAP),
        _declarers(b"namespace", rb"[.;{]"),
        (b"record",),
        (re.compile(rb"#"), re.compile(rb"\$")),
    )


def _script(*, typed: bool, jsx: bool) -> Lexicon:
    template = b"(?!)"
    for _ in range(3):
        hole = rb"\$\{(?:[^{}`\"'/]++|/(?<=[\w)] /) |%b|%b|%b)*+\}" % (_DOUBLE, _SINGLE, template)
        template = rb"`(?:[^`\\$]++|\\.|\$(?!\{)|%b)*+(?:`|\Z)" % hole
    before_regex = (
        rb"(?<=[(,=:\[!&|?;]/)(?<![\w)\]]!/)|(?<=[(,=:\[&|?;] /)|(?<=return /)|(?<==> /)|(?<=  /)(?! )"
    )
    regex = rb"/(?:%b)(?:[^/\\\[\n]++|\\.|\[(?:[^\]\\\n]++|\\.)*+\])++/" % before_regex
    not_division = rb"/(?!(?<=[\w)\]!]/)[\w(]|(?<=[\w)\]!] /)=?\s|(?<=  /) )"
    doubts = [rb"`", not_division, *([rb"<(?:(?<![\w$]<)|(?<=return<))[A-Za-z_$>]"] if jsx else [])]
    return Lexicon(
        _token(_COMMENT, rb"#![^\n]*+", regex, template, _DOUBLE, _SINGLE),
        _declarers(b"class interface enum" if typed else b"class", rb"[{<]|(?:extends|implements)\b"),
        _declarers(b"namespace module", rb"[.{]") if typed else (),
        (b"namespace", b"module"),
        tuple(map(re.compile, doubts)),
    )


def _token(*kinds: bytes) -> re.Pattern[bytes]:
    return re.compile(b"(%b)" % b"|".join(kinds), re.DOTALL)


def _declarers(keywords: bytes, follows: bytes, before_name: bytes = b"@?") -> tuple[re.Pattern[bytes], ...]:
    rest = rb"(?=%b++%b(%b)%b*+(?:%b))" % (_GAP, before_name, IDENTIFIER, _GAP, follows)
    return tuple(re.compile(rb"%b(?<![\w$\x80-\xff]%b)%b" % (word, word, rest)) for word in keywords.split())
