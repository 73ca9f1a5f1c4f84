"""The modifiers and annotations before a type's name, read backwards from the name."""

import re

from clusterls.scan.languages import Language

_KEYWORDS = frozenset(
    b"""actor class enum interface object protocol record struct trait type union
    abstract actual annotation async case closed const data declare default distributed expect export
    external file fileprivate final fun function implicit indirect inline inner internal new non-sealed
    nonisolated open package partial private protected pub public readonly ref sealed static strictfp
    transparent unsafe value
    """.split()
)
_RUST_DIRECTIVES = (b"cfg", b"cfg_attr", b"doc", b"allow", b"expect", b"warn", b"deny", b"forbid")
"""Attributes that speak to the compiler, and say nothing of what a type is for."""
_BLANK = b"\0 \t\r\n"
_LETTERS = b"abcdefghijklmnopqrstuvwxyz"
_LOWER_CASE = _LETTERS + _BLANK
_WORD = b"0123456789_$.:-" + _LETTERS + _LETTERS.upper() + bytes(range(128, 256))
_OPENERS = {b")": b"(", b"]": b"["}
_MOST_ITEMS = 100
_FARTHEST = 20_000


def modifiers_and_annotations(
    code: bytes, floor: int, name_start: int, language: Language
) -> tuple[list[bytes], tuple[str, ...]]:
    """Read `code`, whose comments and strings are blanked, back to `floor` at most."""
    before = code[max(floor, name_start - _FARTHEST) : name_start]
    rest = before.rstrip(_LOWER_CASE)
    modifiers = before[len(rest) :].replace(b"\0", b" ").split()
    # Most often nothing else stands between the name and the statement before.
    if (not rest or rest[-1] in b";{}") and _KEYWORDS.issuperset(modifiers):
        return modifiers, ()
    modifiers = []
    names: list[bytes] = []
    for _ in range(_MOST_ITEMS):
        before, brackets = before.rstrip(_BLANK + b"#"), b""  # The `#` of `#[derive]` or of `#pragma`.
        if before[-1:] in _OPENERS:
            start = _group_start(before)
            before, brackets = before[:start].rstrip(_BLANK), before[start:]
            if language.annotation == "[" and brackets.startswith(b"["):
                if before.endswith(b"#!"):  # An attribute of the whole Rust module.
                    break
                names[:0] = (
                    _in_rust_attribute(brackets) if language.name == "rust" else _listed(brackets[1:-1])
                )
                continue
        rest = before.rstrip(_WORD)
        word, before = before[len(rest) :], rest
        if before.endswith(b"@") and language.annotation == "@" and not word.startswith(b"file:"):
            before = before[:-1]
            if word != b"interface":
                names.insert(0, word)
        elif word.lower() in _KEYWORDS:
            modifiers.append(word.lower())
        else:
            break
    return modifiers, tuple(dict.fromkeys(filter(None, map(_simple_name, names)))) if names else ()


def _group_start(code: bytes) -> int:
    """Where the bracket opens that the last byte closes; 0 if nowhere."""
    closer, position, depth = code[-1:], len(code) - 1, 1
    while depth and (start := code.rfind(_OPENERS[closer], 0, position)) >= 0:
        depth += code.count(closer, start, position) - 1
        position = start
    return 0 if depth else position


def _listed(items: bytes) -> list[bytes]:
    """`Route("a"), Http.Get` gives `Route` and `Http.Get`. Attributes of a whole C# assembly give nothing."""
    if items.lstrip().startswith((b"assembly:", b"module:")):
        return []
    for _ in range(_MOST_ITEMS):
        items, count = re.subn(rb"\([^()]*\)", b"", items)
        if not count:
            break
    return re.sub(rb"<[^>]*>+", b"", items).split(b",")


def _in_rust_attribute(attribute: bytes) -> list[bytes]:
    """The traits that it derives, also under `cfg_attr`; or else its name, as for `#[pyclass]`."""
    if derived := re.findall(rb"\bderive\s*\(([^()]*)", attribute):
        return b",".join(derived).split(b",")
    name = re.split(rb"[(=\]]", attribute[1:], maxsplit=1)[0].strip(_BLANK)
    return [] if name in _RUST_DIRECTIVES else [name]


def _simple_name(name: bytes) -> str:
    last = name.replace(b"\\", b".").replace(b":", b".").rpartition(b".")[2]
    return last.strip(_BLANK).decode(errors="replace")
