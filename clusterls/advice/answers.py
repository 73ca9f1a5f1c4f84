"""The JSON of `conventions` and `suggest`, which the command line and the server share."""

from collections.abc import Sequence
from typing import Any

import msgspec

from clusterls.advice.conventions import Convention, Within, conventions_of
from clusterls.advice.drafts import drafts_of
from clusterls.advice.similar import similar_classes
from clusterls.advice.split import Split
from clusterls.advice.splits import splits_of
from clusterls.advice.suggestions import names_for_any
from clusterls.config import Settings, When
from clusterls.corpus import Corpus
from clusterls.model import place_json

Json = dict[str, Any]


def conventions_json(corpus: Corpus, settings: Settings, within: Within | None = None) -> Json:
    return {
        "conventions": list(map(convention_json, conventions_of(corpus, settings, within))),
        "splits": list(map(split_json, splits_of(corpus, settings, within))),
    }


def convention_json(convention: Convention) -> Json:
    groups = {"followers": convention.followers, "exceptions": convention.exceptions}
    return {
        **_when_json(convention.when),
        "prefix": convention.prefix,
        "suffix": convention.suffix,
        "message": convention.sentence,
        "declared": convention.declared,
        **{key: [found.name for found in classes] for key, classes in groups.items()},
        "places": {key: list(map(place_json, classes)) for key, classes in groups.items()},
    }


def split_json(split: Split) -> Json:
    return {
        "kind": split.kind,
        **_when_json(split.when or When()),
        "forms": {form.text: len(form.classes) for form in split.forms},
        "message": split.sentence,
        "setting": split.line(split.forms[0]),
        "settings": {form.text: split.settings(form) for form in split.forms},
        "places": {form.text: list(map(place_json, form.classes)) for form in split.forms},
    }


def _when_json(when: When) -> Json:
    traits = msgspec.to_builtins(msgspec.structs.replace(when, language=None))
    return {"when": traits or None, "language": when.language}


def suggestions_json(
    stem: str,
    path: str,
    corpus: Corpus,
    settings: Settings,
    *,
    bases: Sequence[str] = (),
    annotations: Sequence[str] = (),
    kind: str | None = None,
) -> Json:
    """`path` is within the project, and need not exist. Bad input raises `UserError`."""
    drafts = drafts_of(stem, path, corpus, bases, annotations, kind)
    likely = names_for_any(drafts, corpus, settings)
    similar = similar_classes(next(iter(drafts)), [each.name for each in likely], corpus)
    return {
        "suggestions": [
            {"name": each.name, "probability": round(each.probability, 3), "message": each.reason}
            for each in likely
        ],
        "similar": list(map(place_json, similar)),
    }
