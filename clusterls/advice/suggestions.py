"""Names for a class that is not written yet."""

from collections.abc import Sequence

from msgspec import structs

from clusterls.config import Settings
from clusterls.corpus import Corpus
from clusterls.corpus.declared import Demand, demands_in, demands_on
from clusterls.corpus.family import SUFFIX
from clusterls.corpus.wording import requirement
from clusterls.labels.prediction import LikelyName, likely_names
from clusterls.labels.required import conforming
from clusterls.model import Declaration, FileSummary

_MOST = 5
_ALWAYS_SHOWN = 3
_LEAST_PROBABILITY = 0.05


def names_for(
    draft: Declaration, corpus: Corpus, settings: Settings, known_as: str | None = None
) -> list[LikelyName]:
    """Likeliest first, and all as the settings ask. `known_as` is the draft's name in the corpus, if any."""
    likely = likely_names(draft, corpus.vocabulary(draft), known_as)
    likely = likely or [LikelyName(draft.name, 1, "no related class has a label", ())]
    likely = _as_declared(likely, draft, _demands(draft, corpus, settings))
    return [
        each
        for at, each in enumerate(likely[:_MOST])
        if at < _ALWAYS_SHOWN or each.probability >= _LEAST_PROBABILITY
    ]


def _demands(draft: Declaration, corpus: Corpus, settings: Settings) -> Sequence[Demand]:
    if not demands_in(settings):
        return ()
    beside = corpus.files.get(draft.path, FileSummary()).declarations
    return demands_on(draft, corpus.updated({draft.path: FileSummary((draft, *beside))}), settings)


def _as_declared(likely: list[LikelyName], draft: Declaration, demands: Sequence[Demand]) -> list[LikelyName]:
    """A declared suffix rules out the others. Prefixes and preferences change each name."""
    suffixes = [each for each in demands if each.label.side == SUFFIX and not each.instead_of]
    if suffixes:
        likely = [LikelyName(conforming(draft.name, suffixes), 1, requirement(suffixes[0]), ())]
    merged: dict[str, LikelyName] = {}
    for each in likely:
        name = conforming(each.name, demands)
        reasons = [
            each.reason,
            *(requirement(demand) for demand in demands if not demand.is_met_by(each.name)),
        ]
        first = merged.get(name, LikelyName(name, 0, "; ".join(reasons), each.related))
        merged[name] = structs.replace(first, probability=first.probability + each.probability)
    return sorted(merged.values(), key=lambda each: -each.probability)
