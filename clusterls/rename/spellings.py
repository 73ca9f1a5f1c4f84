"""The ways in which files and frameworks spell a class's name."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterable

from clusterls.model import Declaration
from clusterls_engine.names.words import word_spans


def words_of(name: str) -> list[str]:
    """Digits stay with the word before them: `Utf8Reader` gives Utf8, Reader."""
    starts = [0, *(start for start, _ in word_spans(name)[1:])]
    return [name[start:end].strip("_") for start, end in zip(starts, [*starts[1:], None], strict=True)]


def snake_case(name: str) -> str:
    return "_".join(words_of(name)).lower()


def file_styles(name: str) -> list[str]:
    """`user-mgr`, `user_mgr`, `user.mgr`, `userMgr`, `usermgr` and `UserMgr`."""
    words = [word.lower() for word in words_of(name)]
    with_role = ".".join(filter(None, ["-".join(words[:-1]), words[-1]]))
    camel = words[0] + "".join(words_of(name)[1:])
    return ["-".join(words), "_".join(words), with_role, camel, "".join(words), name]


def stem_of(path: str) -> str:
    """`src/user.service.d.ts` gives `user.service`."""
    return posixpath.basename(path).rpartition(".")[0].removesuffix(".d")


def usual_styles(declarations: Iterable[Declaration]) -> Counter[int]:
    """How many files spell a class of theirs in each of `file_styles`; empty unless most files do."""
    styles: dict[str, set[int]] = defaultdict(set)
    for found in declarations:
        if not found.nested:
            stem = stem_of(found.path)
            styles[found.path].update(at for at, form in enumerate(file_styles(found.name)) if form == stem)
    is_habit = sum(map(bool, styles.values())) >= max(3, len(styles) / 2)
    return Counter(style for each in styles.values() for style in each if is_habit)
