"""`--meaning`, which `conventions` and `suggest` share. Nothing heavy is imported until it is given."""

import argparse
from collections.abc import Collection, Iterable
from typing import Any

from clusterls.model import Declaration, place_json
from clusterls.output.progress import show_progress


def add_meaning_argument(parser: argparse.ArgumentParser, effect: str) -> None:
    parser.add_argument(
        "--meaning", action="store_true", help=f"{effect}; needs the embeddings extra, and downloads a model"
    )


def synonyms_json(classes: Iterable[Declaration]) -> list[dict[str, list[str]]]:
    from clusterls.advice.meaning import synonyms
    from clusterls.vectors.embedding import default_embedder

    with show_progress() as progress:
        return synonyms(classes, default_embedder("--meaning", progress))


def same_meaning_json(
    stem: str, classes: Iterable[Declaration], listed: Collection[str]
) -> list[dict[str, Any]]:
    from clusterls.advice.meaning import same_meaning
    from clusterls.vectors.embedding import default_embedder

    with show_progress() as progress:
        return list(
            map(place_json, same_meaning(stem, classes, listed, default_embedder("--meaning", progress)))
        )
