"""One file's text, and its syntax tree once that is asked for."""

import re
from bisect import bisect_right
from collections.abc import Callable
from functools import cache, cached_property, wraps
from itertools import accumulate
from typing import Any, TypeVar, cast

from clusterls.rename.branches import all_branches
from clusterls.rename.families import EMBEDDED_CODE, ending_of, family_of, grammar_of
from clusterls.rename.plan import Mention, RenameRefusedError
from clusterls.rename.trees import enclosing, parent_of, text_of
from clusterls.scan.screening import is_too_deep
from clusterls.scan.source import _without_noise as without_noise
from clusterls.scan.syntax import Node, TooComplexError, parse

BLANKS = bytes(byte if byte in b"\r\n" else 32 for byte in range(256))
_COMMENT = re.compile(rb"\s*(?:/?\*|<!--|#(?![\w\[{]))|(?:[^\"']*\s)?(?://|# )")
_OPEN_QUOTE = re.compile(rb"""(?:[^"'`]|"(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+'|`[^`]*+`)*+["'`]""")

_KOTLIN_HEADER = re.compile(rb"class \w+(?:<.*>)?\s+(?:(?:@\w+(?:\(.*\))?|[a-z]+)\s+){0,4}constructor\(")
_SEPARATORS = {"rust": rb"::", "cpp": rb"::", "ruby": rb"::", "php": rb"\\", "csharp": rb"::|\.(?!\.)\s*"}
_Function = TypeVar("_Function", bound=Callable[..., Any])


def remembered(function: _Function) -> _Function:
    """Like `functools.cache`, but kept in the first argument, so that a server frees both together."""

    @wraps(function)
    def recall(owner: Any, *arguments: object) -> Any:
        memory, key = owner.__dict__.setdefault("memory", {}), (function, arguments)
        if key not in memory:
            memory[key] = function(owner, *arguments)
        return memory[key]

    return cast(_Function, recall)


@cache
def _step_back(family: str) -> re.Pattern[bytes]:
    """A separator and a name, read backwards. Two dots are a range, and `List<T>::` is a qualifier."""
    separator = _SEPARATORS.get(family, rb"\.(?!\.)\s*")
    return re.compile(rb"(?:%b)(?:>[^<>\n]*<)?([\w$\x80-\xff]*)" % separator)


@cache
def _whole_word(word: str) -> re.Pattern[bytes]:
    # Starting with the literal makes the search many times quicker. `Outer$Inner` counts, as does `\nName`.
    literal = re.escape(word.encode())
    return re.compile(rb"%b(?!\w)(?:(?<!\w%b)|(?<=\\[nrt]%b))" % (literal, literal, literal))


class File:
    """Offsets count bytes of `source`."""

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text
        self.family = family_of(path)
        self.source = re.sub(rb"\r(?!\n)", b"\n", text.encode(errors="replace"))

    @cached_property
    def code(self) -> bytes:
        """What the grammar gets, at the same offsets. A template keeps only its scripts."""
        if self.family == "csharp":
            return all_branches(self.source)
        if self.path.endswith(".kt"):  # The grammar would end a class before `constructor` on a new line.
            return _KOTLIN_HEADER.sub(lambda header: re.sub(rb"\s", b" ", header[0]), self.source)
        if not (pattern := EMBEDDED_CODE.get(ending_of(self.path))):
            return self.source
        code = bytearray(self.source.translate(BLANKS))
        for match in re.finditer(pattern, self.source):
            code[match.start(1) : match.end(1) + 1] = match[1] + b";"
        return bytes(code)

    @cached_property
    def root(self) -> Node:
        language = grammar_of(self.path)
        assert language, self.path
        try:
            if not is_too_deep(self.code):
                return parse(without_noise(self.code, language), language).root_node
        except TooComplexError:
            pass
        raise self.refusal(0, "the file is too complex or nested too deeply to read")

    @remembered
    def offsets(self, word: str) -> list[int]:
        return [match.start() for match in _whole_word(word).finditer(self.source)]

    def node_at(self, offset: int) -> Node:
        return self.root.descendant_for_byte_range(offset, offset + 1) or self.root

    @remembered
    def tokens(self, word: str) -> list[Node]:
        """The leaves that read `word`."""
        leaves, size = map(self.node_at, self.offsets(word)), len(word.encode())
        return [leaf for leaf in leaves if leaf.end_byte - leaf.start_byte == size and text_of(leaf) == word]

    def is_garbled(self, offset: int) -> bool:
        """Whether the grammar misreads the syntax here."""
        if not grammar_of(self.path) or not self.root.has_error:
            return False
        token = self.node_at(offset)
        return parent_of(parent_of(token)).has_error or bool(enclosing(token, ["ERROR"]))

    def qualifier(self, offset: int) -> list[str]:
        """`a.b.Name` gives a, b. A leading separator or an expression gives an empty name."""
        backwards, names, at = self.source[max(offset - 200, 0) : offset][::-1], [], 0
        while step := _step_back(self.family).match(backwards, at):
            names.append(step[1][::-1].decode(errors="replace"))
            at = step.end()
        return names[::-1]

    def before(self, offset: int, reach: int = 200) -> bytes:
        """The line up to `offset`, cut short if it is long."""
        return self.source[max(offset - reach, 0) : offset].rpartition(b"\n")[2]

    def after(self, offset: int, reach: int = 200) -> bytes:
        return self.source[offset : offset + reach].partition(b"\n")[0]

    def seems_comment(self, offset: int) -> bool:
        """Told from the line alone, so that any file can be asked, and quickly."""
        return bool(_COMMENT.match(self.before(offset)))

    def seems_quoted(self, offset: int) -> bool:
        return bool(_OPEN_QUOTE.match(self.before(offset)))

    def position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._line_starts, offset, hi=max(len(self._line_starts) - 1, 1))
        start = self._line_starts[line - 1]
        return line, 1 + (
            offset - start if self.text.isascii() else len(self.source[start:offset].decode(errors="ignore"))
        )

    def excerpt(self, offset: int, reach: int = 100) -> str:
        return (self.before(offset, reach) + self.after(offset, reach)).decode(errors="ignore").strip()

    def mention(self, offset: int, note: str = "") -> Mention:
        return Mention(self.path, *self.position(offset), self.excerpt(offset), note)

    def refusal(self, place: Node | int, reason: str) -> RenameRefusedError:
        line, column = self.position(place if isinstance(place, int) else place.start_byte)
        return RenameRefusedError(f"{self.path}:{line}:{column}: {reason}")

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(map(len, self.source.splitlines(keepends=True)))]
