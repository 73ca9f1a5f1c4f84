"""A class that is not written yet, as the declarations that it could be."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import structs

from clusterls.config import KINDS, require_known
from clusterls.corpus import Corpus
from clusterls.corpus.declared import SUPPORT_WORDS, recorded_name
from clusterls.corpus.traits import bases_of, is_test_path, words_of
from clusterls.errors import UserError
from clusterls.model import Declaration
from clusterls.paths import folder_of, folders_above
from clusterls.scan.languages import language_of

_LONGEST_STEM = 200
_MOST_DRAFTS = 6
_ENOUGH_IN_FILE = 3
_MINOR_KIND = 0.25
"""How much an alias or an enum nearby counts. Most of them only serve a class."""
_HEADERLESS = {False: 0.3, True: 0.7}
"""How likely a class that is given no base or annotation is to have none, by whether its kind is given."""


def drafts_of(
    stem: str,
    path: str,
    corpus: Corpus,
    bases: Sequence[str] = (),
    annotations: Sequence[str] = (),
    kind: str | None = None,
) -> dict[Declaration, float]:
    """Each with its probability, likeliest first. `path` is a source file, or else a folder.

    What is not given is taken from the classes nearby: a new class in `tasks/` probably extends `BaseTask`.
    """
    name = _as_name(stem)
    if kind is not None:
        require_known(kind, KINDS, "kind")
    bases, annotations = (tuple(filter(None, map(recorded_name, given))) for given in (bases, annotations))
    language = language_of(path)
    given = Declaration(
        path if language else f"{path}/{name}".lstrip("/"),
        line=0,
        column=0,
        name=name,
        qualified_name=name,
        kind=kind or "class",
        bases=tuple(bases),
        language=language.name if language else "",
        annotations=tuple(annotations),
    )
    weights: dict[Declaration, float] = defaultdict(float)
    as_given = 1 if bases or annotations else _HEADERLESS[bool(kind)]
    for peer in _peers(given, kind, corpus):
        draft = _like(peer, given, kind, corpus)
        weight = _MINOR_KIND if peer.kind in ("alias", "enum") else 1
        weights[draft] += weight * as_given
        header = {"bases": tuple(sorted(bases_of(peer))), "annotations": peer.annotations}
        if as_given < 1:
            weights[structs.replace(draft, **header)] += weight * (1 - as_given)
    likeliest = sorted(weights, key=lambda draft: (-weights[draft], draft))[:_MOST_DRAFTS]
    total = sum([weights[draft] for draft in likeliest])
    return {draft: weights[draft] / total for draft in likeliest} or {given: 1}


def _like(peer: Declaration, given: Declaration, kind: str | None, corpus: Corpus) -> Declaration:
    """`given`, in the language and of the kind of `peer`, and a test if that is one."""
    path = given.path if given.language else f"{given.path}.{peer.path.rpartition('.')[2]}"
    kind = kind or peer.kind
    has_subject = not given.bases and not peer.bases and bool(corpus.named(given.name))
    may_test = kind == "class" and is_test_path(path) and words_of(given.name)[0] not in SUPPORT_WORDS
    holds_tests = may_test and (peer.holds_tests or has_subject)
    return structs.replace(given, path=path, language=peer.language, kind=kind, holds_tests=holds_tests)


def _as_name(stem: str) -> str:
    """`webhook retry`, `webhook-retry` and `webhookRetry` all give `WebhookRetry`."""
    if len(stem) > _LONGEST_STEM:
        raise UserError(f"the stem is longer than {_LONGEST_STEM} characters")
    parts = stem.replace("-", " ").replace("_", " " if stem.islower() else "_").split()
    name = "".join(part[0].upper() + part[1:] for part in parts)
    if not name.replace("$", "_").isidentifier() or not words_of(name):
        raise UserError(f"`{stem}` cannot begin a class name; give a few words, such as `WebhookRetry`")
    return name


def _peers(given: Declaration, kind: str | None, corpus: Corpus) -> list[Declaration]:
    """The nearest classes that are like `given`: in its file, else its folder, else under a folder above."""
    classes = [
        found for found in corpus.declarations if given.language in ("", found.language) and not found.nested
    ]
    if header := {*given.bases, *given.annotations}:
        classes = [found for found in classes if header & {*bases_of(found), *found.annotations}] or classes
    classes = [found for found in classes if found.kind == kind] or classes
    in_file, folder = [found for found in classes if found.path == given.path], folder_of(given.path)
    if len(in_file) >= _ENOUGH_IN_FILE:
        return in_file
    if near := [found for found in classes if folder_of(found.path) == folder]:
        return near
    for above in folders_above(given.path):
        if near := [found for found in classes if found.path.startswith(f"{above}/")]:
            return near
    return classes
