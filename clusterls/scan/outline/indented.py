"""Headers in Python. Unlike the grammar, this finds the classes that follow a half-typed line."""

import re

from clusterls.scan.outline.masking import IDENTIFIER, Header, is_balanced, mask

_TOKEN = re.compile(
    rb"(#[^\n]*+"
    rb'|"""(?:[^"\\]++|\\.|"(?!""))*+(?:"""|\Z)'
    rb"|'''(?:[^'\\]++|\\.|'(?!''))*+(?:'''|\Z)"
    rb'|"(?:[^"\\\n]++|\\\r?.)*+"?'
    rb"|'(?:[^'\\\n]++|\\\r?.)*+'?)",
    re.DOTALL,
)
_GAP = rb"(?:[ \t\f]|\\\r?\n)"
_CLASS = re.compile(rb"class%b++(?!\d)%b(?=%b*+(?:[:(\[#\r\n]|\Z))" % (_GAP, IDENTIFIER, _GAP))
_BLOCK = (
    rb"\n\f*+([ \t]{0,%d}+)(?:(?:async[ \t]++)?(def[ \t]++%b)|class\b"
    rb"|(if|elif|else|for|while|try|except|finally|with|match|case|async)\b)"
)


def indented_headers(source: bytes) -> list[Header]:
    candidates = list(_CLASS.finditer(source))
    if not candidates:
        return []
    # Nothing past the last header matters, and a header is far shorter than this.
    code = mask(source[: candidates[-1].end() + 4096], _TOKEN)
    classes = {}
    deepest = 0
    for match, following in zip(candidates, [*candidates[1:], None], strict=True):
        start = match.start()
        indent = source[source.rfind(b"\n", 0, start) + 1 : start].lstrip(b"\f")
        if code[start] and not indent.strip():
            limit = following.start() if following and code[following.start()] else len(code)
            text = source[start : _header_end(code, match.end(), limit)] + b":0\n"
            classes[start] = Header(start, text, match.end())
            deepest = max(deepest, len(indent))
    return _with_scopes(code, classes, deepest) if deepest else list(classes.values())


def _header_end(code: bytes, name_end: int, limit: int) -> int:
    """Where the header's colon stands or, in a half-typed header, where the name ends."""
    colon = name_end - 1
    while (colon := code.find(b":", colon + 1, limit)) >= 0:
        between = code[name_end:colon]
        if is_balanced(between):
            return colon if between.rstrip(b" \t\\\r\n")[-1:] in b")]" else name_end
    return name_end


def _with_scopes(code: bytes, classes: dict[int, Header], deepest: int) -> list[Header]:
    """Stretch each class over the classes inside it, and add the functions that hold one."""
    headers = {}
    stack: list[tuple[int, Header]] = []
    statement = 0
    for block in re.finditer(_BLOCK % (deepest, IDENTIFIER), b"\n" + code[: max(classes) + 6]):
        depth, start = len(block[1]), block.end(1) - 1
        if block[3]:
            # Inside brackets or after a backslash, `if` and `for` continue a line.
            closes_nothing = not stack or depth > stack[-1][0]
            before = b"" if closes_nothing else code[statement : block.start()]
            if closes_nothing or not is_balanced(before) or before.endswith((b"\\\n", b"\\\r\n")):
                continue
        statement = start
        while stack and stack[-1][0] >= depth:
            stack.pop()
        if block[2]:
            stack.append((depth, Header(block.start(2) - 1, block[2] + b"():0\n", start)))
        elif start in classes:
            stack.append((depth, classes[start]))
            for _, header in stack:
                header.end = start + len(classes[start].text.partition(b"\n")[0]) - 2
                headers[header.start] = header
    return list(headers.values())
