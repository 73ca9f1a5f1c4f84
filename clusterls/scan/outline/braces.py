"""Headers in languages whose bodies stand in braces."""

import re
from itertools import accumulate

from clusterls.scan.outline.lexicons import Lexicon
from clusterls.scan.outline.masking import Header, is_balanced, mask

_HEADER_END = re.compile(rb"[{;]")
_BRACE_STEPS = bytes.maketrans(b"{}", b"\x01\xff")
_NOT_BRACES = bytes(set(range(256)) - set(b"{}"))


def brace_headers(source: bytes, lexicon: Lexicon) -> list[Header] | None:
    candidates = [match for pattern in lexicon.types for match in pattern.finditer(source)]
    if not candidates:
        return []
    # Nothing past the last header matters.
    last = max([match.end(1) for match in candidates])
    code = mask(source[: max(source.find(b"{", last), last) + 512], lexicon.token)
    if lexicon.is_unsure(code[:last]):
        return None
    candidates += [match for pattern in lexicon.namespaces for match in pattern.finditer(code, 0, last)]
    candidates.sort(key=re.Match.start)

    headers = []
    stack: list[tuple[int, Header]] = []
    depth = position = name_start = 0
    for match in candidates:
        start = match.start()
        if not code[start] or match.start(1) == name_start:  # In a comment, or the tail of `record struct`.
            continue
        name_start = match.start(1)
        end = _header_end(code, match.end(1))
        if end is None or start < position or (match[0] in lexicon.soft_keywords and match[1][:1].islower()):
            return None
        steps = memoryview(code[position:start].translate(_BRACE_STEPS, _NOT_BRACES)).cast("b")
        depths = list(accumulate(steps, initial=depth))
        depth, lowest, position = depths[-1], min(depths), end
        if lowest < 0:
            return None
        while stack and stack[-1][0] >= lowest:
            stack.pop()[1].end = start
        has_body = code[end] == ord("{")
        header = Header(start, source[start:end] + (b"{}\n" if has_body else b";\n"), len(source))
        headers.append(header)
        if has_body:
            stack.append((depth, header))
            depth, position = depth + 1, end + 1
        elif match.re not in lexicon.namespaces:
            header.end = end
    return headers


def _header_end(code: bytes, name_end: int) -> int | None:
    for _, match in zip(range(50), _HEADER_END.finditer(code, name_end), strict=False):
        if is_balanced(code[name_end : match.start()].replace(b"=>", b""), (b"()", b"<>", b"{}")):
            return match.start()
    return None
