"""Fitting the scorer's weights, and trying them on repositories that were kept out of the fit."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import lsq_linear
from scipy.special import expit
from sklearn.feature_extraction import DictVectorizer

from clusterls.scoring.scorer import WEIGHTS_FOLDER, Model


class Example(NamedTuple):
    repository: str
    features: dict
    right: bool
    weight: float = 1


def fit(examples, strength=1.0, sign=None):
    """The lower `strength`, the smaller the weights. `sign` gives 1 or -1 for a feature whose weight must
    have that sign, so that `explain` never counts support as an objection."""
    names, matrix, right, weights = _arrays(examples)
    *fitted, bias = _regression(matrix, right, weights, strength, _signs(names, sign)).tolist()
    return Model(
        bias, {name: weight for name, weight in zip(names, fitted, strict=True) if abs(weight) > 0.02}
    )


def cross_validated(examples, strength=1.0, folds=4, sign=None):
    """Each example's probability, by weights that were fitted without its repository."""
    names, matrix, right, weights = _arrays(examples)
    fold_of = {name: at % folds for at, name in enumerate(sorted({each.repository for each in examples}))}
    fold = np.array([fold_of[each.repository] for each in examples])
    probabilities, fitted = np.zeros(len(examples)), None
    for out in (fold == number for number in set(fold_of.values())):
        used = ~out & (weights > 0)
        fitted = _regression(matrix[used], right[used], weights[used], strength, _signs(names, sign), fitted)
        probabilities[out] = expit(matrix[out] @ fitted)
    return probabilities


def save(name, model, **more):
    weights = {feature: round(weight, 3) for feature, weight in sorted(model.weights.items())}
    text = json.dumps({"bias": round(model.bias, 3), **more, "weights": weights}, indent=1)
    Path(WEIGHTS_FOLDER, f"{name}.json").write_text(text + "\n", encoding="utf-8")


def _signs(names, sign):
    return np.array([*(sign(name) if sign else 0 for name in names), 0])


def _regression(matrix, right, weights, strength, signs, start=None):
    """Newton's method, with each step kept within the signs. scikit-learn's cannot bound a weight."""
    penalty = np.append(np.full(len(signs) - 1, 1 / strength), 1e-6)
    bounds = np.where(signs > 0, 0, -np.inf), np.where(signs < 0, 0, np.inf)

    def loss(fitted):
        return weights @ np.logaddexp(0, (matrix @ fitted) * (1 - 2 * right)) + penalty @ fitted**2 / 2

    fitted = np.zeros(len(signs)) if start is None else start
    for _ in range(40):
        likely = expit(matrix @ fitted)
        slope = matrix.T @ (weights * (likely - right)) + penalty * fitted
        scaled = matrix * np.sqrt(weights * likely * (1 - likely))[:, None]
        curvature = scaled.T @ scaled + np.diag(penalty)
        root = np.linalg.cholesky(curvature)
        step = (
            lsq_linear(root.T, np.linalg.solve(root, curvature @ fitted - slope), bounds, "bvls").x - fitted
        )
        before = loss(fitted)
        while loss(fitted + step) > before and abs(step).max() > 1e-3:
            step /= 2
        fitted = fitted + step
        if abs(step).max() < 0.01:
            break
    return fitted


def _arrays(examples):
    """The last column is 1, for the bias."""
    vectorizer = DictVectorizer(sparse=False)
    matrix = np.c_[vectorizer.fit_transform([each.features for each in examples]), np.ones(len(examples))]
    right = np.array([each.right for each in examples], float)
    return vectorizer.feature_names_, matrix, right, np.array([each.weight for each in examples], float)
