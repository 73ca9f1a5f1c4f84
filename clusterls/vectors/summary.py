"""What a run of `hilbert` found, cluster by cluster."""

from typing import TypedDict

import numpy as np

from clusterls_engine.names.labels import recommend_labels, typical_words
from clusterls_engine.names.words import split_words
from clusterls_engine.vectors.points import Array

_NAMES_READ = 500
_LABELS = 5
_EXAMPLES = 3
_LONGEST_NAME = 200


class ClusterSummary(TypedDict):
    cluster: int
    size: int
    outliers: int
    labels: list[str]
    examples: list[str]


def summarise(
    labels: Array, outliers: Array, strengths: Array, ids: list[str] | None
) -> list[ClusterSummary]:
    groups = np.split(np.argsort(labels, kind="stable"), np.cumsum(np.bincount(labels))[:-1])
    samples = [
        [ids[row][:_LONGEST_NAME] for row in rows[:: 1 + len(rows) // _NAMES_READ]] if ids else []
        for rows in groups
    ]
    typical = _telling_words([name for sample in samples for name in sample])
    return [
        ClusterSummary(
            cluster=number,
            size=len(rows),
            outliers=int(outliers[rows].sum()),
            labels=recommend_labels(sample, typical)[:_LABELS] if typical else [],
            examples=[
                ids[row][:_LONGEST_NAME]
                for row in rows[np.argsort(-strengths[rows], kind="stable")[:_EXAMPLES]]
            ]
            if ids
            else [],
        )
        for number, (rows, sample) in enumerate(zip(groups, samples, strict=True))
    ]


def _telling_words(ids: list[str]) -> set[str]:
    """The words that may be labels: none if the ids are serial numbers or hashes, such as `row12`."""
    if 2 * sum(set(id.lower()) <= set("0123456789abcdef-") for id in ids) >= len(ids):
        return set()
    in_all = set(map(str.lower, split_words(ids[0])))
    for id in ids:
        if in_all:
            in_all.intersection_update(map(str.lower, split_words(id)))
    return typical_words(ids) - in_all
