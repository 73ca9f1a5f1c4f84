"""Paths within a project: relative, with `/`, and `""` for the root."""

import os
from collections.abc import Iterator
from pathlib import Path


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def folders_above(path: str) -> Iterator[str]:
    """From the nearest to the project's root."""
    while path:
        yield (path := folder_of(path))


def prefix_of(folder: Path, top: Path) -> str:
    """What turns a path within `folder` into one within `top`, which holds it."""
    return "".join(f"{part}/" for part in folder.relative_to(top).parts)


def cache_folder() -> Path:
    """Where clusterls keeps what it can compute again."""
    if folder := os.environ.get("CLUSTERLS_CACHE_DIR"):
        return Path(folder)
    import platformdirs

    return Path(platformdirs.user_cache_dir("clusterls", appauthor=False))
