"""The outline of Ruby. A body runs to the `end` under its first word; other layouts get the full parse."""

from clusterls.scan.definitions import Definition, Outline
from clusterls.scan.outline.headers import flatten, next_line_within, text_of
from clusterls.scan.outline.masking import SINGLE, keyword, mask, nested, token_pattern
from clusterls.scan.patterns import regex
from clusterls.scan.screening import MAX_NESTING

# A `#{…}` in a string may hold strings of its own.
_INNER = rb'"(?:[^"\\#\n]++|\\.|#(?!\{)|#\{[^{}"]*+\})*+"'
_HOLE = rb"#(?!\{)|#" + nested(rb"\{(?:[^{}\"'<]++|<(?!<[~-])|%b|%b|SELF)*+(?:\}|\Z)" % (_INNER, SINGLE), 2)
# Whether X, which stands for `/` or `%`, is an operator here and does not open a literal.
_DIVIDES = rb"(?:(?<=[\w)\]}\"']X)|(?<=[\w)\]}\"'] X)[\s=]|(?<=[:.]X)[\s(),]|(?<=def X))"


def _quoted(quote: bytes) -> bytes:
    return rb"(?:[^%b\\#]++|\\.|%b)*+(?:%b|\Z)" % (quote, _HOLE, quote)


def _heredoc(mark: int) -> tuple[bytes, bytes]:
    """Its opening, and its text."""
    opening = rb"<<(?:[~-]|(?=[A-Z_\"'`]))(?P<quote%d>[\"'`])?(?P<mark%d>(?(quote%d)[^\"'`\n]++|\w++))"
    return opening % ((mark,) * 3), rb"(?:\n[^\n]*+)*?(?:\n[ \t]*+(?P=mark%d)(?=\r?\n))" % mark


# One line may open two heredocs.
_FIRST, _SECOND = _heredoc(1), _heredoc(2)
_REST_OF_LINE = rb"(?:[^\n<]++|<(?!<[~\-A-Z_\"'`]))*+"
_BRACKETED = b"|".join(
    nested(rb"\%c(?:[^\%c\%c\\]++|\\.|SELF)*+(?:\%c|\Z)" % (opening, opening, closing, closing), 4)
    for opening, closing in (b"()", b"[]", b"{}", b"<>")
)
_TOKEN = token_pattern(
    rb"#[^\n]*+",
    rb"=(?<![^\n]=)begin\b.*?(?:\n=end[^\n]*+|\Z)",
    rb"_(?<![^\n]_)_END__\r?\n.*",
    rb"\$[\"'`/]",
    rb"\?(?<=[\s(,\[]\?)\\?[\"'`#/%]",
    b'"' + _quoted(b'"'),
    rb"'(?:[^'\\]++|\\.)*+(?:'|\Z)",
    rb"`(?<![:.]`)(?<!def `)" + _quoted(b"`"),
    rb"/(?!%b)%b" % (_DIVIDES.replace(b"X", b"/"), _quoted(b"/")),
    rb"%%(?!%b)[qQwWiIrsx]?(?:%b|(?P<fence>[^\w\s(\[{<=])(?:\\.|.)*?(?:(?P=fence)|\Z))"
    % (_DIVIDES.replace(b"X", b"%"), _BRACKETED),
    _FIRST[0]
    + _REST_OF_LINE
    + rb"(?:%b%b)?(?=\n)%b(?(mark2)%b)" % (_SECOND[0], _REST_OF_LINE, _FIRST[1], _SECOND[1]),
    openers=(
        b'"',
        rb"`(?<![:.]`)(?<!def `)",
        rb"/(?!%b)" % _DIVIDES.replace(b"X", b"/"),
        rb"%%(?!%b)[qQwWiIrsx]?[(\[{<]" % _DIVIDES.replace(b"X", b"%"),
        rb"<<[~\-A-Z_\"'`]",
    ),
)

_CONSTANT = rb"(?:::)?[A-Z\x80-\xff][\w\x80-\xff]*+(?:::[A-Z][\w\x80-\xff]*+)*+"
_LINE_END = rb"[ \t\r\0]*+(?=\n|\Z)"
# Where a type, or a module mixed into one, may be declared.
_STARTS = (
    *[keyword(word, rb"(?=[ \t]++(?:::|\w++::|[A-Z\x80-\xff])|[ \t]*+\\)") for word in (b"class", b"module")],
    regex(rb"\.(?:(?<=Class\.)|(?<=Struct\.)|(?<=Data\.))(?:new|define)\b"),
    *[keyword(word, rb"(?=[ \t(]++[A-Z:])") for word in (b"include", b"prepend")],
)
_HEADER = regex(
    rb"(class|module)[ \t]++(%b)(?:[ \t]*+<[ \t]*+(?:(%b)(?:\[[^\]\n]*+\])?"
    rb"(?=[ \t\r\0]*+[;\n]|\Z)|[^;\n]++))?"
    rb"(?:[ \t]*+;[ \t]*+(end)\b|[ \t]++(end)\b|;?)%b" % (_CONSTANT, _CONSTANT, _LINE_END)
)
_ASSIGNMENT = regex(
    rb"([A-Z][\w\x80-\xff]*+)[ \t]*+=\s*+(?:::)?"
    rb"(?:Class\.new\b(?:[ (]++(%b)(?![.\[(]))?|(?:Struct|Data)\.(?:new|define)\b)" % _CONSTANT
)
_MIXIN = regex(rb"\w++[ \t(]++(%b(?:,\s*+%b)*+)\)?%b" % (_CONSTANT, _CONSTANT, _LINE_END))
_ASSIGNED = regex(rb"(?<![\w:])[A-Z]\w*+\s*+=\s*+(?:::)?\w++\Z")
_LINE_STOPS = regex(rb"([(\[{])|[\n;]")
_VISIBILITY = regex(rb"p(?<=\sp)(?:rivate|rotected)(?=\r?\n)")
# Words that may be indented like `class` without ending its body.
_CLAUSES = (b"private", b"protected", b"public", b"module_function", b"rescue", b"ensure")


def outline(source: bytes) -> Outline | None:
    seen = sorted([match.start() for pattern in _STARTS for match in pattern.finditer(source)])
    if not seen:
        return Outline([])
    code = mask(source, _TOKEN)
    if len(code) < len(source):
        return None
    definitions = []
    bodies: list[tuple[dict[int, int], Definition]] = []
    for position in seen:
        if not code[position] or code[position - 1 : position] in (b":", b"@"):
            continue
        line = code.rfind(b"\n", max(position - MAX_NESTING, 0), position) + 1
        if not line and position > MAX_NESTING:
            return None
        before = code[line:position]
        start = position - len(before.lstrip(b" \t"))
        while bodies and bodies[-1][1].end <= position:
            bodies.pop()
        if code[position] == ord("."):
            if not (found := _assigned(code, line, start, position)):
                if not _ASSIGNMENT.match(code, start) and _ASSIGNED.search(
                    code, max(line - 200, 0), position
                ):
                    return None
                continue
        elif code.startswith((b"include", b"prepend"), position):
            if (
                bodies
                and bodies[-1][0].get(position - line, position) < position
                and (mixin := _MIXIN.match(code, start))
            ):
                bodies[-1][1].bases += [text_of(name).removeprefix("::") for name in mixin[1].split(b",")]
            continue
        elif start < position or not (found := _declared(code, line, start)):
            return None
        else:
            bodies.append((_member_indents(code, found), found))
        definitions.append(found)
    return Outline(definitions, code)


def _declared(code: bytes, line: int, start: int) -> Definition | None:
    if not (header := _HEADER.match(code, start)):
        return None
    end = header.end() if header[4] or header[5] else _body_end(code, header.end(), start - line)
    bases = [text_of(header[3]).removeprefix("::")] if header[3] else []
    role = f"definition.{header[1].decode()}"
    return Definition(start, end, role, text_of(header[2]), header.start(2), bases) if end else None


def _assigned(code: bytes, line: int, start: int, position: int) -> Definition | None:
    """`Point = Struct.new(:x, :y)`."""
    if not (header := _ASSIGNMENT.match(code, start)) or header.end() < position:
        return None
    following = next_line_within(code, header.end(), start - line)
    call = flatten(code, code.index(b".", start) + 1, len(code), _LINE_STOPS)
    if b"." in call or (following and following[2] == b"end" and code.startswith(b".", following.end())):
        return None  # An instance, not the class.
    bases = [text_of(header[2]).removeprefix("::")] if header[2] else []
    end = following.start() if following else len(code)
    return Definition(start, end, "definition.class", text_of(header[1]), start, bases)


def _member_indents(code: bytes, body: Definition) -> dict[int, int]:
    """How far members are indented, and from which offset on: Rails indents further after `private`."""
    if not (first := next_line_within(code, body.name_start, MAX_NESTING)):
        return {}
    indents = {len(first[1]): 0}
    for word in _VISIBILITY.finditer(code, body.name_start, body.end):
        if code.endswith(b"\n" + first[1], 0, word.start()) and (
            line := next_line_within(code, word.end(), MAX_NESTING)
        ):
            indents.setdefault(len(line[1]), word.end())
    return indents


def _body_end(code: bytes, position: int, indent: int) -> int:
    """Where the `end` stands, or 0 if the indentation leaves a doubt."""
    while (line := next_line_within(code, position, indent)) and line[2] in _CLAUSES:
        position = line.end()
    if not line or line[2] != b"end" or len(line[1]) != indent:
        return 0
    following = next_line_within(code, line.end(), MAX_NESTING)
    return (
        0
        if following and len(following[1]) > indent and following[2] in (b"class", b"module", b"def", b"end")
        else line.end()
    )
