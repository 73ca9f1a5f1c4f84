"""Whether a project names its files after their classes, and how."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterable

from clusterls.model import Declaration
from clusterls.rename.file import File
from clusterls_engine.names.words import word_spans

_FEWEST_EXAMPLES = 3
_PROSE = (".md", ".mdx", ".rst", ".txt", ".adoc")


def stem_of(path: str) -> str:
    """`src/user.service.d.ts` gives `user.service`."""
    return posixpath.basename(path).rpartition(".")[0].removesuffix(".d")


def stem_by_habit(declarations: Iterable[Declaration], stem: str, old: str, new: str) -> str | None:
    """The file's new stem, if it spells `old` as most of the project's files spell a class of theirs."""
    styles = [style for style, spelling in enumerate(_spellings(old)) if spelling == stem]
    if not styles:
        return None
    names = defaultdict(list)
    for found in declarations:
        if not found.nested:
            names[found.path].append(found.name)
    followed = [
        {
            style
            for name in declared
            for style, spelling in enumerate(_spellings(name))
            if spelling == stem_of(path)
        }
        for path, declared in names.items()
    ]
    if sum(map(bool, followed)) < max(_FEWEST_EXAMPLES, len(followed) / 2):
        return None
    counts = Counter(style for each in followed for style in each)
    return _spellings(new)[max(styles, key=lambda style: counts[style])]


def is_prose(file: File) -> bool:
    return file.path.endswith(_PROSE)


def _spellings(name: str) -> list[str]:
    starts = [0, *(start for start, _ in word_spans(name)[1:])]
    words = [
        name[start:end].strip("_").lower() for start, end in zip(starts, [*starts[1:], None], strict=True)
    ]
    with_role = ".".join(filter(None, ["-".join(words[:-1]), words[-1]]))
    camel = words[0] + name[starts[1] :] if len(words) > 1 else words[0]
    return ["-".join(words), "_".join(words), with_role, camel, "".join(words), name]
