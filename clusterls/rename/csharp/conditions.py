"""Making every `#if` branch readable: the grammar skips all but one."""

import re
from itertools import pairwise

from clusterls.rename.file import File

_DIRECTIVE = re.compile(rb"(?m)^[ \t]*#[ \t]*(if|elif|else|endif)\b.*")
_BLANKS = bytes(byte if byte in b"\r\n" else 32 for byte in range(256))

Span = tuple[int, int]


class Views:
    """Copies of files with parts blanked out, so that offsets stay."""

    def __init__(self) -> None:
        self._views: dict[tuple[File, tuple[Span, ...]], File] = {}
        self._directives: dict[File, list[re.Match[bytes]]] = {}
        self._originals: dict[File, File] = {}

    def at(self, file: File, offset: int) -> File:
        """All branches at once if they parse together; otherwise those that lead to `offset`."""
        file = self._originals.get(file, file)
        if file not in self._directives:
            self._directives[file] = list(_DIRECTIVE.finditer(file.source))
        if not (directives := self._directives[file]):
            return file
        lines = [directive.span() for directive in directives]
        together = self._without(file, lines)
        if not together.root.has_error:
            return together
        return self._without(file, lines + _other_branches(directives, offset))

    def _without(self, file: File, spans: list[Span]) -> File:
        key = file, tuple(spans)
        if key not in self._views:
            source = bytearray(file.source)
            for start, end in spans:
                source[start:end] = source[start:end].translate(_BLANKS)
            self._views[key] = File(file.path, source.decode())
            self._originals[self._views[key]] = file
        return self._views[key]


def _other_branches(directives: list[re.Match[bytes]], offset: int) -> list[Span]:
    hidden: list[Span] = []
    open_conditions: list[list[int]] = []
    for directive in directives:
        if directive[1] == b"if":
            open_conditions.append([])
        if open_conditions:
            open_conditions[-1].append(directive.start())
        if open_conditions and directive[1] == b"endif":
            starts = open_conditions.pop()
            branches = list(pairwise(starts))
            shown = next((span for span in branches if span[0] <= offset < span[1]), branches[0])
            hidden += [span for span in branches if span != shown]
    return hidden
