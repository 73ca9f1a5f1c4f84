"""Fitting the scorer's weights, and trying them on repositories that were kept out of the fit."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from clusterls.scoring.scorer import WEIGHTS_FOLDER, Model


class Example(NamedTuple):
    repository: str
    features: dict
    right: bool
    weight: float = 1


def fit(examples, strength=1.0):
    """`strength` is scikit-learn's C: the lower, the smaller the weights."""
    names, matrix, right, weights = _arrays(examples)
    regression = _regression(strength).fit(matrix, right, weights)
    return Model(float(regression.intercept_[0]), dict(zip(names, regression.coef_[0].tolist(), strict=True)))


def cross_validated(examples, strength=1.0, folds=4):
    """Each example's probability, by weights that were fitted without its repository."""
    _, matrix, right, weights = _arrays(examples)
    fold_of = {name: at % folds for at, name in enumerate(sorted({each.repository for each in examples}))}
    fold = np.array([fold_of[each.repository] for each in examples])
    probabilities = np.zeros(len(examples))
    for out in (fold == number for number in set(fold_of.values())):
        regression = _regression(strength).fit(matrix[~out], right[~out], weights[~out])
        probabilities[out] = regression.predict_proba(matrix[out])[:, 1]
    return probabilities


def save(name, model):
    weights = {feature: round(weight, 3) for feature, weight in sorted(model.weights.items())}
    text = json.dumps({"bias": round(model.bias, 3), "weights": weights}, indent=1)
    Path(WEIGHTS_FOLDER, f"{name}.json").write_text(text + "\n", encoding="utf-8")


def _regression(strength):
    return LogisticRegression(C=strength, solver="newton-cholesky", max_iter=50)


def _arrays(examples):
    vectorizer = DictVectorizer(sparse=False)
    matrix = vectorizer.fit_transform([each.features for each in examples])
    right = np.array([each.right for each in examples])
    return vectorizer.feature_names_, matrix, right, np.array([each.weight for each in examples], float)
