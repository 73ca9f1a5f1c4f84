"""Source with its comments and literals blanked, and the patterns that several languages share for it."""

import re

from clusterls.scan.patterns import regex

ID = rb"[\w$\x80-\xff]++"
GAP = rb"[\s\0]*+"

# The lexed text may stop inside a token, so its end (\Z) also closes one.
LINE_COMMENT = rb"//[^\n]*+"
BLOCK_COMMENT = rb"/\*[^*]*+(?:\*(?!/)[^*]*+)*+(?:\*/|\Z)"
DOUBLE = rb'"(?:[^"\\\n]++|\\\r?.)*+(?:"|\Z)'
SINGLE = rb"'(?:[^'\\\n]++|\\\r?.)*+(?:'|\Z)"
CHARACTER = rb"'(?:[^'\\\n]|\\.[\w{}]{0,10}+|[\x80-\xff]{2,4})'"
"""For languages in which a lone `'` also means something."""


def nested(pattern: bytes, depth: int) -> bytes:
    """`pattern`, with itself in place of `SELF`, `depth` levels deep."""
    result = b"(?!)"
    for _ in range(depth):
        result = pattern.replace(b"SELF", result)
    return result


NESTING_COMMENT = nested(rb"/\*(?:[^*/]++|\*(?!/)|/(?!\*)|SELF)*+(?:\*/|\Z)", 3)


def token_pattern(*tokens: bytes, openers: tuple[bytes, ...] = (b'"', b"'")) -> bytes:
    """A pattern for `mask`, from those of a language's comments and literals.

    Masking stops at any of `openers` that starts none of `tokens`, such as an unclosed quote.
    Start each pattern with a literal byte: the search is then many times quicker.
    """
    lost = [opener + rb".*(?=.\Z)" for opener in openers]
    return b"(?s)(%b)" % b"|".join([*tokens, *lost])


def mask(source: bytes, token: bytes) -> bytes:
    """Replace each token by as many NUL bytes. The result ends early at a literal that cannot be followed."""
    # An opener that starts no token matches all but the last byte. The added bytes make that unmistakable.
    pattern = regex(token)
    parts = pattern.split(source + b"\n\1\1")
    for group in range(pattern.groups, 1, -1):  # `split` also returns the groups inside tokens.
        del parts[group :: group + 1]
    if parts[-1] == b"\1":
        del parts[-2:]
    parts[1::2] = map(bytes, map(len, parts[1::2]))
    return b"".join(parts)[: len(source)]


def keyword(word: bytes, rest: bytes = b"") -> re.Pattern[bytes]:
    """`word`, but not as the end of a longer word or as a member. The literal comes first, for speed."""
    return regex(rb"%b(?<![\w$\x80-\xff.]%b)(?<!::%b)%b" % (word, word, word, rest))
