"""Every branch of a C# `#if` as one text. The grammar would skip all but one."""

import re

_DIRECTIVE = rb"^[ \t]*#[ \t]*(?P<directive>if|el|endif).*"
_COMMENT = rb"//.*|/\*(?s:.*?)\*/|^[ \t]*#.*"
_STRING = rb'(?P<fence>"{3,})(?s:.*?)(?P=fence)|@\$?"(?:[^"]|"")*+"|"(?:\\.|[^"\\\n])*+"'
_CHARACTER = rb"'(?:\\.|[^'\\\n])*+'"
_TOKEN = re.compile(b"|".join([_DIRECTIVE, _COMMENT, _STRING, _CHARACTER, rb"[{}]"]), re.MULTILINE)
_STEPS = {b"{": 1, b"}": -1}


def all_branches(source: bytes) -> bytes:
    """Spaces replace the directives, so that all else stays where it was."""
    code = re.sub(rb"(?m)" + _DIRECTIVE, lambda line: b" " * len(line[0]), source)
    if code == source:
        return code
    tokens = [*_TOKEN.finditer(source)]
    return _balanced(code, tokens) if sum(_STEPS.get(token[0], 0) for token in tokens) else code


def _balanced(code: bytes, tokens: list[re.Match[bytes]]) -> bytes:
    """Branches may each open or close the same block. Braces in place of `#else` undo the one before."""
    mended, depth = bytearray(code), 0
    depths_at_if: list[int] = []
    for token in tokens:
        depth += _STEPS.get(token[0], 0)
        if token["directive"] == b"if":
            depths_at_if.append(depth)
        elif token["directive"] == b"endif":
            del depths_at_if[-1:]
        elif token["directive"] and depths_at_if:
            opened, depth = depth - depths_at_if[-1], depths_at_if[-1]
            braces = (b"}" * opened + b"{" * -opened)[: len(token[0])]
            mended[token.start() : token.start() + len(braces)] = braces
    return bytes(mended)
