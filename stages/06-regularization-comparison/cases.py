from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.random import Generator
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

from checker.cases import Code, Wrong, case, table
from checker.figures import Figure, figures_drawn

# The first call may load matplotlib, and any call may render a figure.
SECONDS = 10


class SimpleModel(LogisticRegression):  # type: ignore[misc]
    """It is scikit-learn's in every way but its fit, which is a formula: no fixture holds a solver's noise."""

    def fit(self, X: Any, y: Any) -> "SimpleModel":
        X, y = np.asarray(X), np.ravel(y)
        pull = np.mean(X * (2 * y - 1)[:, np.newaxis], axis=0)
        self.coef_ = np.atleast_2d(3 * np.sign(pull) * np.maximum(np.abs(pull) - 1 / self.C, 0))
        self.intercept_, self.classes_ = np.array([1 / self.C]), np.array([0, 1])
        return self


@table
def patients(rng: Generator) -> Any:
    # The training rows are half of each class, so that a first step leaves the bias at exactly 0.
    train, test = train_test_split(np.arange(65), test_size=0.2, random_state=42)
    y = np.zeros(65, dtype=int)
    y[train[::2]] = y[test[::2]] = 1
    signal = np.array([1.6, -1.2, 0.0, 0.7, -0.3])
    X = rng.normal(size=(65, 5)) + np.outer(y - 0.5, signal)
    # The test rows lie to one side, so that it matters which rows the scaler saw.
    X[test] += 0.6 * signal
    # Yet every model predicts each class at least once, so that no precision is 0 / 0.
    X[test[:2]] += np.outer([2, -3], signal)
    X = (X * [12, 0.5, 9, 15, 2] + [50, 4, 170, 120, 7]).round(2)
    return dict(zip(["age", "dose", "height", "pressure", "sleep"], X.T, strict=True)) | {"y": y}


def simple_models() -> dict[str, Any]:
    return {"weak": SimpleModel(C=100), "medium": SimpleModel(C=6), "strong": SimpleModel(C=2.5)}


def own_models(code: Code) -> dict[str, Any]:
    return {
        "MLE": code.CustomLogisticRegression(l_rate=1, n_epoch=20),
        "L2": code.CustomLogisticRegression(l_rate=1, n_epoch=20, penalty="l2", C=0.1),
        "L1": code.CustomLogisticRegression(l_rate=1, n_epoch=20, penalty="l1", C=0.2),
    }


def compare(code: Code, models: dict[str, Any], patients: Any) -> tuple[Any, list[Figure]]:
    with figures_drawn() as figures:
        result = code.compare_regularization(models, patients.drop(columns="y"), patients["y"])
    return result, figures


def entry(key: str, code: Code, models: dict[str, Any], patients: Any) -> Any:
    result, _ = compare(code, models, patients)
    if not isinstance(result, Mapping):
        gave = "returns nothing" if result is None else f"returns a {type(result).__name__}"
        raise Wrong(f"compare_regularization {gave}. It should return a dict with the task's four keys.")
    if key not in result:
        raise Wrong(f"The dict has no key {key!r}. Its keys are: {', '.join(map(repr, result)) or 'none'}.")
    return result[key]


def by_name(key: str, code: Code, models: dict[str, Any], patients: Any) -> Any:
    value = entry(key, code, models, patients)
    return dict(value.items()) if hasattr(value, "items") else value


def without_decimals(report: Any) -> Any:
    """Labels that were turned into floats give the keys "0.0" and "1.0"."""
    if not isinstance(report, dict):
        return report
    return {str(key).removesuffix(".0"): without_decimals(value) for key, value in report.items()}


def weights(code: Code, models: dict[str, Any], patients: Any) -> Any:
    frame = entry("coefficients", code, models, patients)
    if not hasattr(frame, "columns"):
        raise Wrong(f"'coefficients' holds a {type(frame).__name__}. Make it a table, with pd.DataFrame.")
    return frame


def figure(code: Code, patients: Any) -> Figure:
    """The figure that has most of the models' lines. If several do, the latest."""
    models = simple_models()
    _, figures = compare(code, models, patients)
    if not any(each.lines for each in figures):
        raise Wrong(
            "compare_regularization draws no figure with lines. Draw one for each model, with plt.plot."
        )
    return max(
        reversed(figures),
        key=lambda each: (len(models.keys() & {one.label for one in each.lines}), len(each.lines)),
    )


@case(seconds=SECONDS, weight=2)
def library_coefficients(code: Code, patients: Any) -> Any:
    """the coefficients of models like scikit-learn's"""
    return weights(code, simple_models(), patients)


@case(seconds=SECONDS)
def coefficients(code: Code, patients: Any) -> Any:
    """the coefficients of your own models"""
    return weights(code, own_models(code), patients)


@case(seconds=SECONDS)
def no_intercept(code: Code, patients: Any) -> Any:
    """the coefficients of models with and without a bias"""
    models = {
        "no bias": code.CustomLogisticRegression(fit_intercept=False, l_rate=1, n_epoch=3),
        "simple": SimpleModel(C=100),
    }
    return weights(code, models, patients)


@case(seconds=SECONDS, weight=2)
def accuracy(code: Code, patients: Any) -> Any:
    """accuracy"""
    return by_name("accuracy", code, simple_models() | own_models(code), patients)


@case(seconds=SECONDS)
def report(code: Code, patients: Any) -> Any:
    """report"""
    return without_decimals(by_name("report", code, simple_models(), patients))


@case(seconds=SECONDS)
def zeros(code: Code, patients: Any) -> Any:
    """zeros"""
    one_step = code.CustomLogisticRegression(l_rate=1, n_epoch=1, penalty="l1", C=0.125)
    return by_name("zeros", code, simple_models() | {"L1": one_step}, patients)


@case(seconds=SECONDS)
def lines(code: Code, patients: Any) -> Any:
    """the figure has a line for each model"""
    drawn = figure(code, patients).lines
    if not (named := {line.label: line.y for line in drawn if line.label in simple_models()}):
        raise Wrong(
            "No line in the figure has a model's name as its label. Draw with plt.plot(..., label=name)."
        )
    return named


@case(seconds=SECONDS)
def labels(code: Code, patients: Any) -> Any:
    """the figure has axis labels and a legend"""
    drawn = figure(code, patients)
    unnamed = {line.label for line in drawn.lines if line.label in simple_models()} - set(drawn.legend)
    return {
        "x axis": "labelled" if drawn.x_label else "no label",
        "y axis": "labelled" if drawn.y_label else "no label",
        "legend": "missing" if not drawn.legend else "leaves out a model" if unnamed else "there",
    }
