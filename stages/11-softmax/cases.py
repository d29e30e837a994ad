from typing import Any

import numpy as np
from numpy.random import Generator

from checker.cases import Code, case, table
from stages.models import defaults_and_choices, fitted, settings_of
from stages.training_sets import X_and_y, as_columns

# Neither is in sorted order, and the numbers sort otherwise as text.
WORDS = np.array(["pear", "apple", "fig"])
NUMBERS = np.array([10, 3, 7, -1])


def clusters(rng: Generator, sizes: list[int], features: int) -> Any:
    """The classes first occur in the order 0, 1, 2. They differ in size, so that the biases move."""
    classes = np.arange(len(sizes))
    y = np.append(classes, rng.permutation(np.repeat(classes, np.subtract(sizes, 1))))
    X = rng.normal(scale=0.6, size=(len(y), features)) + 1.2 * np.cos(
        np.add.outer(2.1 * y, 1.6 * np.arange(features))
    )
    return as_columns(X.round(2), y)


three = table(lambda rng: clusters(rng, [5, 2, 4], 3))
four = table(lambda rng: clusters(rng, [2, 5, 3, 3], 2))
two = table(lambda rng: clusters(rng, [5, 2], 3))
scores = table(lambda rng: {f"t{number}": rng.uniform(-1.5, 1.5, 4).round(2) for number in range(3)})


def named(code: Code, rows: Any, labels: Any, **settings: Any) -> Any:
    X, y = X_and_y(rows)
    model = code.CustomSoftmaxRegression(l_rate=0.7, n_epoch=4, **settings)
    model.fit(X, labels[y])
    return model


def entropies(code: Code, scores: Any, one_hot: bool) -> Any:
    proba = np.abs(scores.to_numpy()) + 0.2
    proba /= proba.sum(axis=1, keepdims=True)
    model = code.CustomSoftmaxRegression()
    # In the second, the matrix is square, and a class is missing from y.
    return [
        model.cross_entropy(proba[: len(y)], np.eye(3, dtype=int)[y] if one_hot else np.array(y))
        for y in ([2, 0, 1, 2], [1, 1, 0])
    ]


@case(guard=True)
def settings(code: Code) -> Any:
    """the constructor keeps its settings"""
    return defaults_and_choices(code.CustomSoftmaxRegression, l_rate=0.25, n_epoch=7, C=2.0)


@case
def softmax(code: Code, scores: Any) -> Any:
    """softmax"""
    return code.CustomSoftmaxRegression().softmax(scores.to_numpy())


@case
def softmax_far_out(code: Code, scores: Any) -> Any:
    """softmax far from zero"""
    model, t = code.CustomSoftmaxRegression(), scores.to_numpy()[:3]
    return model.softmax(t + np.array([[1000], [0], [-1000]]))


@case
def sparse(code: Code, scores: Any) -> Any:
    """cross_entropy with column indices"""
    return entropies(code, scores, one_hot=False)


@case
def one_hot(code: Code, scores: Any) -> Any:
    """cross_entropy with one-hot rows"""
    return entropies(code, scores, one_hot=True)


@case
def one_epoch(code: Code, three: Any) -> Any:
    """fit for one epoch"""
    return fitted(code.CustomSoftmaxRegression, three, l_rate=0.7, n_epoch=1).coef_


@case
def classes(code: Code, three: Any, four: Any) -> Any:
    """classes_ holds the labels, sorted"""
    return [named(code, three, WORDS).classes_, named(code, four, NUMBERS).classes_]


@case
def words(code: Code, three: Any) -> Any:
    """fit with words for labels"""
    return named(code, three, WORDS).coef_


@case
def penalty(code: Code, four: Any) -> Any:
    """fit with C, and four classes"""
    return named(code, four, NUMBERS, C=0.4).coef_


@case
def second_fit(code: Code, three: Any, two: Any) -> Any:
    """a second fit, on two classes, starts again from zero"""
    model = fitted(code.CustomSoftmaxRegression, three, l_rate=0.7, n_epoch=3)
    model.fit(*X_and_y(two))
    return model.coef_


@case(guard=True)
def settings_kept(code: Code, three: Any) -> Any:
    """a fit leaves the settings alone"""
    chosen = {"l_rate": 0.7, "n_epoch": 2, "C": 0.4}
    return settings_of(fitted(code.CustomSoftmaxRegression, three, **chosen), chosen)


@case
def predict_proba(code: Code, three: Any, scores: Any) -> Any:
    """predict_proba"""
    return named(code, three, WORDS).predict_proba(scores.to_numpy())


@case
def predict(code: Code, three: Any, four: Any) -> Any:
    """predict gives labels"""
    return [
        named(code, rows, labels).predict(X_and_y(rows)[0][:6])
        for rows, labels in ((three, WORDS), (four, NUMBERS))
    ]
