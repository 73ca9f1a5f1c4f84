"""The outline of Python. Unlike the grammar, it finds the classes that follow a half-typed line."""

from clusterls.scan.definitions import Definition, Outline
from clusterls.scan.outline.braces import expand
from clusterls.scan.outline.headers import flatten, text_of
from clusterls.scan.outline.masking import DOUBLE, ID, SINGLE, mask, nested, token_pattern
from clusterls.scan.patterns import regex

# From Python 3.12 on, a field of an f-string may hold any quotes, comments and line breaks.
_CODE = rb"[^{}\"'#]++|#(?<=[:<>^+]#)|(?<![fF])(?!\"{3}|'{3})(?:%b|%b)" % (DOUBLE, SINGLE)
_FIELD = rb"\{\{|" + nested(rb"\{(?:%b|SELF)*+(?:\}|\Z)" % _CODE, 2)
_PREFIXED = rb"(?:(?<=[fFt]Q)|(?<=[fF][rR]Q))"
# For each quote Q: an f-string; one too intricate to follow, where masking stops; long and short strings.
_STRINGS = [
    string.replace(b"Q", quote)
    for quote in (b'"', b"'")
    for string in (
        rb"Q%b(?P<long%d>QQ)?+(?:[^Q\\{\n]++|\\[^{]|\\|%b|(?(long%d)(?:\n|Q(?!QQ))|(?!)))*+(?:(?(long%d)QQQ|Q)|\Z)"
        % (_PREFIXED, quote[0], _FIELD, quote[0], quote[0]),
        rb"Q%b.*(?=.\Z)" % _PREFIXED,
        rb"QQQ(?:[^Q\\]++|\\.|Q(?!QQ))*+(?:QQQ|\Z)",
        rb"Q(?:[^Q\\\n]++|\\\r?.)*+Q?",
    )
]
_TOKEN = token_pattern(rb"#[^\n]*+", *_STRINGS, openers=())
_GAP = rb"(?:[ \t\f]|\\\r?\n)"
_CLASS = regex(rb"class%b++(?!\d)(%b)(?=%b*+(?:[:(\[#\r\n]|\Z))" % (_GAP, ID, _GAP))
# A line that opens a block: its indent, a function's name, or a keyword that closes deeper blocks.
_BLOCK = (
    rb"\n\f*+([ \t]{0,%d}+)(?:(?:async[ \t]++)?def[ \t]++(%b)|class\b"
    rb"|(if|elif|else|for|while|try|except|finally|with|match|case|async)\b)"
)
_WIDEST_INDENT = 4000
_CONTINUED = (b"\\\n", b"\\\r\n")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"([{}])"))
_BRACKETS = regex(rb"([(\[{])")
_HEADER_STOPS = regex(rb"([(\[])|:")
_HEADER = regex(rb"[\s\\]*+(?:\[\0*\][\s\\]*+)?\((\0*)\)[\s\\]*+")
# `Generic[T]` is a base; `make_base()` and `metaclass=Meta` are not.
_SUBSCRIPTS = rb"(?:(?: GROUP)*?(?: \[\0*\]| \. ID))*+"
_BASE = regex(expand(rb"(?:\A|,) (?!\d|(?:None|True|False)\b)(ID(?: \. ID)*+)%b (?=,|\Z)" % _SUBSCRIPTS))


def outline(source: bytes) -> Outline | None:
    candidates = list(_CLASS.finditer(source))
    if not candidates:
        return Outline([])
    # Nothing past the last header matters, and most end on their first line.
    length = source.find(b"\n", candidates[-1].end()) + 1
    code = mask(source[:length], _TOKEN)
    if not length or code.endswith(_CONTINUED) or _unclosed(code):
        length, code = len(source), mask(source, _TOKEN)
    if len(code) < length:
        return None
    candidates = [match for match in candidates if code[match.start()]]
    classes = {}
    deepest = 0
    for match, following in zip(candidates, [*candidates[1:], None], strict=False):
        start = match.start()
        indent = source[max(start - _WIDEST_INDENT, 0) : start].rpartition(b"\n")[2].lstrip(b"\f")
        if not indent.strip():
            bases = _bases(code, match.end(), following.start() if following else len(code))
            classes[start] = Definition(
                start, match.end(), "definition.class", text_of(match[1]), match.start(1), bases
            )
            deepest = max(deepest, len(indent))
    return Outline(_with_scopes(code, classes, deepest) if deepest else list(classes.values()), code)


def _bases(code: bytes, name_end: int, limit: int) -> list[str]:
    if not (header := _HEADER.match(flatten(code, name_end, limit, _HEADER_STOPS))):
        return []
    arguments = flatten(code, name_end + header.start(1), name_end + header.end(1), _BRACKETS)
    return [text_of(base) for base in _BASE.findall(arguments.replace(b"\\", b" "))]


def _with_scopes(code: bytes, classes: dict[int, Definition], deepest: int) -> list[Definition]:
    """Stretch each class over the classes inside it, and add the functions that hold one."""
    definitions = {}
    stack: list[tuple[int, Definition]] = []
    counted = unclosed = 0
    for block in regex(_BLOCK % (deepest, ID)).finditer(b"\n" + code[: max(classes) + 6]):
        depth, start = len(block[1]), block.end(1) - 1
        if block[3]:
            if not stack or depth > stack[-1][0]:
                continue
            # Inside brackets or after a backslash, `if` and `for` continue a line.
            before = code[counted : block.start()]
            unclosed += _unclosed(before)
            counted = start
            if unclosed or before.endswith(_CONTINUED):
                continue
        counted, unclosed = start, 0
        while stack and stack[-1][0] >= depth:
            stack.pop()
        if block[2]:
            stack.append(
                (depth, Definition(start, start, "scope", text_of(block[2]), block.start(2) - 1, []))
            )
        elif start in classes:
            stack.append((depth, classes[start]))
            end = classes[start].end
            for _, definition in stack:
                definition.end = end
                definitions[definition.start] = definition
    return list(definitions.values())


def _unclosed(code: bytes) -> int:
    brackets = code.translate(None, _NOT_BRACKETS)
    return 2 * sum(map(brackets.count, b"([{")) - len(brackets)
