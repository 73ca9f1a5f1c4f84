"""One file's text, and its syntax tree once that is asked for."""

import re
from bisect import bisect_right
from functools import cache, cached_property

from clusterls.rename.plan import RenameRefusedError
from clusterls.rename.trees import text_of
from clusterls.scan.languages import language_of
from clusterls.scan.screening import is_too_deep
from clusterls.scan.syntax import Node, parse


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
        self.source = re.sub(rb"\r(?!\n)", b"\n", text.encode(errors="replace"))
        self._tokens: dict[str, list[Node]] = {}

    @cached_property
    def root(self) -> Node:
        language = language_of(self.path)
        assert language, self.path
        if is_too_deep(self.source):
            raise self.refusal(0, "the file is nested too deeply to read")
        return parse(self.source, language).root_node

    def offsets(self, word: str) -> list[int]:
        return [match.start() for match in _whole_word(word).finditer(self.source)]

    def node_at(self, offset: int) -> Node:
        return self.root.descendant_for_byte_range(offset, offset + 1) or self.root

    def tokens(self, word: str) -> list[Node]:
        """The leaves that read `word`."""
        if word not in self._tokens:
            leaves = map(self.node_at, self.offsets(word))
            size = len(word.encode())
            self._tokens[word] = [
                leaf for leaf in leaves if leaf.end_byte - leaf.start_byte == size and text_of(leaf) == word
            ]
        return self._tokens[word]

    def position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._line_starts, offset)
        return line, len(self.source[self._line_starts[line - 1] : offset].decode()) + 1

    def excerpt(self, offset: int, reach: int = 100) -> str:
        """The line around `offset`, cut short if it is long."""
        before = self.source[max(offset - reach, 0) : offset].rpartition(b"\n")[2]
        after = self.source[offset : offset + reach].partition(b"\n")[0]
        return (before + after).decode(errors="ignore").strip()

    def refusal(self, place: Node | int, reason: str) -> RenameRefusedError:
        line, column = self.position(place if isinstance(place, int) else place.start_byte)
        return RenameRefusedError(f"{self.path}:{line}:{column}: {reason}")

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(end.end() for end in re.finditer(b"\n", self.source))]
