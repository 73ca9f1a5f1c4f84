"""A class that is not written yet, as the declaration that it would be."""

from collections import Counter
from collections.abc import Sequence

from msgspec import structs

from clusterls.config import KINDS, require_known
from clusterls.corpus import Corpus
from clusterls.corpus.declared import recorded_name
from clusterls.corpus.traits import bases_of, is_test_path, words_of
from clusterls.errors import UserError
from clusterls.model import Declaration
from clusterls.paths import folder_of, folders_above
from clusterls.scan.languages import language_of

_LONGEST_STEM = 200


def draft_of(
    stem: str,
    path: str,
    corpus: Corpus,
    bases: Sequence[str] = (),
    annotations: Sequence[str] = (),
    kind: str | None = None,
) -> Declaration:
    """`path` is a source file or else a folder. What is not given is taken from the classes nearby."""
    name = _as_name(stem)
    if kind is not None:
        require_known(kind, KINDS, "kind")
    bases, annotations = (tuple(filter(None, map(recorded_name, given))) for given in (bases, annotations))
    language = language_of(path)
    nearby = _nearby(path, language.name if language else None, corpus)
    if language is None:
        if not nearby:
            raise UserError("the project has no classes to learn from")
        heirs = (
            [found for found in corpus.declarations if not bases_of(found).isdisjoint(bases)] if bases else []
        )
        usual = set(nearby).intersection(heirs) or heirs or nearby
        extension = _commonest(Counter([found.path.rpartition(".")[2] for found in usual]))
        path = f"{path}/{name}.{extension}".lstrip("/")
        language = language_of(path)
        assert language
    draft = Declaration(
        path, 0, 0, name, name, "class", tuple(bases), language.name, annotations=tuple(annotations)
    )
    peers = [found for found in nearby if found.language == draft.language and kind in (None, found.kind)]
    peers = [found for found in peers if bases_of(found) & set(bases)] or peers
    kinds = Counter([found.kind for found in peers])
    kind = kind or ("class" if "class" in kinds or not kinds else _commonest(kinds))
    tests = [found.holds_tests for found in peers if found.kind == kind]
    holds_tests = kind == "class" and is_test_path(path) and 2 * sum(tests) >= len(tests)
    return structs.replace(draft, kind=kind, holds_tests=holds_tests)


def _as_name(stem: str) -> str:
    """`webhook retry`, `webhook-retry` and `webhookRetry` all give `WebhookRetry`."""
    if len(stem) > _LONGEST_STEM:
        raise UserError(f"the stem is longer than {_LONGEST_STEM} characters")
    parts = stem.replace("-", " ").replace("_", " " if stem.islower() else "_").split()
    name = "".join(part[0].upper() + part[1:] for part in parts)
    if not name.replace("$", "_").isidentifier() or not words_of(name):
        raise UserError(f"`{stem}` cannot begin a class name; give a few words, such as `WebhookRetry`")
    return name


def _nearby(path: str, language: str | None, corpus: Corpus) -> list[Declaration]:
    """The top-level classes in the file, else in the folder, else under the nearest folder that has any."""
    classes = [
        found for found in corpus.declarations if language in (None, found.language) and not found.nested
    ]
    folder = folder_of(path) if language else path
    if near := [found for found in classes if found.path == path] or [
        found for found in classes if folder_of(found.path) == folder
    ]:
        return near
    for above in (folder, *folders_above(folder)):
        if near := [found for found in classes if found.path.startswith(f"{above}/")]:
            return near
    return classes


def _commonest(counts: Counter[str]) -> str:
    return max(sorted(counts), key=counts.__getitem__)
