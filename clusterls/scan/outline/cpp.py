"""The outline of C++."""

from functools import partial

from clusterls.scan.outline.braces import Declarer, Lexicon, brace_outline
from clusterls.scan.outline.masking import BLOCK_COMMENT, DOUBLE, token_pattern

_LINE = rb"[^\n\\]*+(?:\\\r?.[^\n\\]*+)*+"
_DIRECTIVE = rb"#(?:[^\n\\/\"]++|\\\r?.|%b|%b|//%b|[/\"])*+" % (BLOCK_COMMENT, DOUBLE, _LINE)
_RAW = rb'"(?<=R")(?P<mark>[^\s()\\"]{0,16}+)\(.*?(?:\)(?P=mark)"|\Z)'
_DIGIT_SEPARATOR = rb"'(?<!u8')(?:(?<=\d')|(?<=[a-fA-F]')(?=[\da-fA-F][^']))"
_CHARACTERS = rb"'(?:[^'\\\n]|\\.){1,10}+'"

_ATTRIBUTES = rb"(?: (?:(?:alignas|__attribute__|__declspec) )?[(\[]\0*+[)\]])*+"
_NAMED = _ATTRIBUTES + rb" (?P<name>(?:::)?ID(?: <\0*>)?(?: :: ID(?: <\0*>)?)*+)"
_CLASS = _NAMED + rb"(?: final\b)?(?: :(?!:)([^=]*+))?"


def _type(kind: str, words: bytes, header: bytes) -> Declarer:
    word = words[: len(kind)]
    follows = rb"(?=[\s\0/\[])(?= (?:[/#\[]|(?:::)?ID (?:[/#{:<]|final\b)|(?:alignas|__\w++) \())"
    not_a_use = rb"(?<!\bnew\s%b)(?<!->\s%b)" % (word, word)
    return Declarer(f"definition.{kind}", word, not_a_use + words[len(word) :] + follows, header, False)


_LEXICON = Lexicon(
    token_pattern(
        b"//" + _LINE, BLOCK_COMMENT, _DIRECTIVE, _RAW, DOUBLE, _DIGIT_SEPARATOR, _CHARACTERS, openers=(b'"',)
    ),
    (
        _type("class", b"class", _CLASS),
        _type("struct", b"struct", _CLASS),
        _type("union", b"union", _CLASS),
        _type("enum", rb"enum(?: (?:class|struct)\b)?+", _NAMED + rb"(?: :(?!:)[^=]*+)?"),
    ),
    (Declarer("namespace", b"namespace", rb"\b (?P<name>NAME) \{"),),
    bodiless=False,
    preprocessed=True,
)
outline = partial(brace_outline, lexicon=_LEXICON)
