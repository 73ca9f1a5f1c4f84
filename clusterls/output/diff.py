"""A rename as a patch that `git apply` accepts."""

import base64
import hashlib
import io
import re
import stat
import sys
import zlib
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from clusterls.output.terminal import BOLD, CYAN, GREEN, RED, paint, printable
from clusterls.rename.apply import Rewrite

_COLOURS = {"+++": BOLD, "---": BOLD, "diff": BOLD, "rename": BOLD, "@@": CYAN, "+": GREEN, "-": RED}
_BINARY_LINE_BYTES = 52


def print_patch(rewrites: list[Rewrite], root: Path, prefix: str) -> None:
    """Exact bytes, unless a person is reading. `prefix` leads from the top of the git work tree to `root`."""
    lines = (line for rewrite in rewrites for line in _patch_lines(rewrite, root, prefix))
    if sys.stdout.isatty():
        print(*map(_for_terminal, lines), sep="\n")
    else:
        sys.stdout.buffer.writelines(lines)
    sys.stdout.flush()


def _patch_lines(rewrite: Rewrite, root: Path, prefix: str) -> Iterator[bytes]:
    old, new = prefix + rewrite.path, prefix + rewrite.new_path
    yield b"diff --git %b %b\n" % (_quoted(f"a/{old}"), _quoted(f"b/{new}"))
    if old != new:
        yield b"rename from %b\n" % _quoted(old)
        yield b"rename to %b\n" % _quoted(new)
    mode = b"100755" if (root / rewrite.path).stat().st_mode & stat.S_IXUSR else b"100644"
    if rewrite.before == rewrite.after:
        return
    yield b"index %b..%b %b\n" % (_blob_id(rewrite.before), _blob_id(rewrite.after), mode)
    if b"\0" in rewrite.before:
        yield from _binary(rewrite.after)
        return
    before, after = (io.BytesIO(data).readlines() for data in (rewrite.before, rewrite.after))
    yield b"--- %b\n" % _quoted(f"a/{old}")
    yield b"+++ %b\n" % _quoted(f"b/{new}")
    for line in _hunks(before, after):
        yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"


def _hunks(before: list[bytes], after: list[bytes]) -> Iterator[bytes]:
    """A rename adds no line, so lines are compared in pairs. A general diff would take quadratic time."""
    changed = {at for at, (old, new) in enumerate(zip(before, after, strict=True)) if old != new}
    near = sorted({line for at in changed for line in range(max(at - 3, 0), min(at + 4, len(before)))})
    for _, pairs in groupby(enumerate(near), lambda pair: pair[1] - pair[0]):
        hunk = [at for _, at in pairs]
        yield b"@@ -%d,%d +%d,%d @@\n" % ((hunk[0] + 1, len(hunk)) * 2)
        for is_changed, group in groupby(hunk, changed.__contains__):
            run = list(group)
            yield from ((b"-" if is_changed else b" ") + before[at] for at in run)
            yield from (b"+" + after[at] for at in run if is_changed)


def _for_terminal(line: bytes) -> str:
    text = printable(line.decode(errors="replace").expandtabs(4).rstrip("\r\n"))
    return next((paint(text, colour) for start, colour in _COLOURS.items() if text.startswith(start)), text)


def _quoted(path: str) -> bytes:
    plain = path.encode(errors="surrogateescape")
    escaped = re.sub(rb'[\0-\x1f"\\\x7f]', lambda match: b"\\%03o" % match[0][0], plain)
    return b'"%b"' % escaped if escaped != plain or b" " in plain else plain


def _blob_id(data: bytes) -> bytes:
    return hashlib.sha1(b"blob %d\0%b" % (len(data), data), usedforsecurity=False).hexdigest().encode()


def _binary(data: bytes) -> Iterator[bytes]:
    """Git reads UTF-16 as binary. Each line starts with a letter that gives its length."""
    yield b"GIT binary patch\n"
    yield b"literal %d\n" % len(data)
    packed = zlib.compress(data)
    for start in range(0, len(packed), _BINARY_LINE_BYTES):
        chunk = packed[start : start + _BINARY_LINE_BYTES]
        length = len(chunk) + (ord("A") - 1 if len(chunk) <= 26 else ord("a") - 27)
        yield b"%c%b\n" % (length, base64.b85encode(chunk, pad=True))
    yield b"\n"
