"""A shortcut past the full parse: blank the comments and strings, and read only the declarations' headers.

Bodies are nearly all of a source file and none of what clusterls needs. Whenever an outline is unsure,
the answer is None and the caller parses the whole file. So it is for a language that has no outline.
"""

import importlib
from collections.abc import Callable
from functools import cache

from clusterls.scan.definitions import Outline
from clusterls.scan.languages import Language

Outliner = Callable[[bytes], Outline | None]


def outline_definitions(source: bytes, language: Language) -> Outline | None:
    return _outline(language.outline)(source) if language.outline else None


@cache
def _outline(name: str) -> Outliner:
    module, _, function = name.partition(".")
    outline: Outliner = getattr(importlib.import_module(f"{__name__}.{module}"), function)
    return outline
