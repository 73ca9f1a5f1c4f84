"""Logistic regression, with weights that the scripts `benchmarks/fit_*.py` write."""

import math
import os
from functools import cache

import msgspec

from clusterls.model import Severity
from clusterls.scoring.candidates import Features

LEAST_PROBABILITY: dict[Severity, float] = {"warning": 0.9, "info": 0.65, "hint": 0.2}
"""How likely a maintainer must be to agree with a finding, in every rule."""
WEIGHTS_FOLDER = os.path.join(os.path.dirname(__file__), "weights")


class Model(msgspec.Struct, frozen=True):
    bias: float
    weights: dict[str, float]
    floor: float = 0
    """What is less likely than this is not worth even a hint."""

    def probability(self, features: Features) -> float:
        weight = self.weights.get
        score = self.bias + sum([weight(name, 0) * value for name, value in features.items()])
        return 0.5 + math.tanh(score / 2) / 2

    def contributions(self, features: Features) -> list[tuple[str, float]]:
        """What each feature adds to the log odds, weightiest first."""
        terms = [(name, self.weights.get(name, 0) * value) for name, value in features.items()]
        return sorted(terms, key=lambda term: -abs(term[1]))


@cache
def load_model(name: str) -> Model:
    with open(os.path.join(WEIGHTS_FOLDER, f"{name}.json"), "rb") as file:
        return msgspec.json.decode(file.read(), type=Model)


def probability_of(model: str | None, features: Features) -> float:
    return load_model(model).probability(features) if model else 1.0
