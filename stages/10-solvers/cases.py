import contextlib
import io
import itertools
import traceback
from typing import Any

import numpy as np
from numpy.random import Generator

from checker.cases import Code, Wrong, case, raises, table
from stages import forms
from stages.models import defaults_and_choices, fitted, settings_of
from stages.training_sets import X_and_y, as_columns, with_a_rare_class

FORMS = {"sigmoid_derivative": [[forms.t_as_numpy_number]]}

PENALTIES: list[dict[str, Any]] = [
    {"penalty": "l2", "C": 0.4},
    {"penalty": "l1", "C": 0.4},
    {"penalty": "elasticnet", "C": 0.4, "l1_ratio": 0.3},
]
CLASS_WEIGHTS: list[dict[str, Any]] = [{"class_weight": "balanced"}, {"class_weight": {0: 0.5, 1: 3.0}}]
NO_BIAS = [{"fit_intercept": False} | each for each in PENALTIES[:2]]

train = table(lambda rng: with_a_rare_class(rng, 9, 3, rare=3))
weights = table(lambda rng: {"coef": (np.array([-1, 1, -1, 1]) * rng.uniform(0.3, 1.2, 4)).round(2)})


@table
def overlapping(rng: Generator) -> Any:
    # Rows that occur with both labels, in every direction, keep the optimum near zero and easy to find.
    X = rng.normal(size=(16, 2))
    both = 1.5 * np.array([[1, 0], [0, 1], [-1, 0], [0, -1]])
    y = X @ [1, -1] + rng.normal(size=16) > 0.6
    return as_columns(np.vstack([X, both, both]).round(2), [*y.astype(int), *np.repeat([0, 1], 4)])


def at_weights(method: str, code: Code, rows: Any, weights: Any, settings: list[dict[str, Any]]) -> Any:
    coef = weights["coef"].to_numpy()
    return [
        getattr(code.CustomLogisticRegression(**each), method)(
            *X_and_y(rows), coef if each.get("fit_intercept", True) else coef[1:]
        )
        for each in settings
    ]


@case(guard=True)
def settings(code: Code) -> Any:
    """the constructor keeps its new settings"""
    kind = code.CustomLogisticRegression
    return defaults_and_choices(kind, solver="lbfgs", tol=0.01, warm_start=True, verbose=True)


@case
def sigmoid_derivative(code: Code, weights: Any) -> Any:
    """sigmoid_derivative"""
    model = code.CustomLogisticRegression()
    return [model.sigmoid_derivative(t) for t in (2.0, 0.0, -4.0, *weights["coef"][:2].tolist())]


@case
def loss(code: Code, train: Any, weights: Any) -> Any:
    """loss with no penalty"""
    model = code.CustomLogisticRegression()
    return [model.loss(*X_and_y(train), scale * weights["coef"].to_numpy()) for scale in (1, -0.5, 0)]


@case
def penalised_loss(code: Code, train: Any, weights: Any) -> Any:
    """loss with each penalty, also without a bias"""
    return at_weights("loss", code, train, weights, PENALTIES + NO_BIAS)


@case
def weighted_loss(code: Code, train: Any, weights: Any) -> Any:
    """loss with class weights"""
    return at_weights("loss", code, train, weights, CLASS_WEIGHTS)


@case(guard=True)
def loss_far_out(code: Code) -> Any:
    """loss is finite at t = 1000 and t = -1000"""
    # Clipping p and np.logaddexp give different numbers here, and the task allows both.
    model = code.CustomLogisticRegression()
    losses = [
        np.asarray(model.loss(np.array([[1.0], [-1.0]]), np.array(y), np.array([0.0, 1000.0])), dtype=float)
        for y in ([1, 0], [0, 1])
    ]
    return {"losses that are not finite": [each for each in losses if not np.isfinite(each).all()]}


@case
def gradient(code: Code, train: Any, weights: Any) -> Any:
    """gradient with no penalty, and with class weights"""
    return at_weights("gradient", code, train, weights, [{}, *CLASS_WEIGHTS])


@case
def penalised_gradient(code: Code, train: Any, weights: Any) -> Any:
    """gradient with each penalty, also without a bias"""
    return at_weights("gradient", code, train, weights, PENALTIES + NO_BIAS)


def stopped(code: Code, rows: Any, **settings: Any) -> Any:
    model = fitted(code.CustomLogisticRegression, rows, l_rate=0.7, **settings)
    return {"n_iter_": model.n_iter_, "coef_": model.coef_}


@case
def tol(code: Code, train: Any) -> Any:
    """fit stops when nothing moves by tol"""
    return stopped(code, train, penalty="l2", C=0.5, tol=0.004)


@case
def tol_with_l1(code: Code, train: Any) -> Any:
    """tol counts the bias, and L1's move"""
    # The penalty holds every weight at 0, so only the bias moves: upward, with the labels flipped.
    return stopped(code, train.assign(y=1 - train["y"]), penalty="l1", C=0.05, tol=0.002)


@case
def tol_no_intercept(code: Code, train: Any) -> Any:
    """tol counts every weight"""
    # The weakest feature comes first, so that coef_[0] converges before the others.
    return stopped(code, train[["x3", "x1", "x2", "y"]], fit_intercept=False, penalty="l2", C=0.5, tol=0.05)


@case(guard=True)
def exactly_tol(code: Code) -> Any:
    """a move of exactly tol does not stop the fit"""
    # The first epoch moves the weight by 0.5, with no rounding however it is summed.
    model = code.CustomLogisticRegression(l_rate=1, tol=0.5)
    model.fit(np.array([[1.0], [-1.0]]), np.array([1, 0]))
    return model.n_iter_


@case(guard=True)
def all_epochs(code: Code, train: Any) -> Any:
    """fit stops at n_epoch"""
    kind = code.CustomLogisticRegression
    return [fitted(kind, train, l_rate=0.7, n_epoch=6, tol=each).n_iter_ for each in (None, 1e-6)]


def fitted_twice(code: Code, first: Any, second: Any, warm_start: bool) -> Any:
    model = fitted(code.CustomLogisticRegression, first, l_rate=0.7, n_epoch=3, warm_start=warm_start)
    model.fit(*X_and_y(second))
    return {"n_iter_": model.n_iter_, "coef_": model.coef_}


@case
def warm_start(code: Code, train: Any) -> Any:
    """a warm start continues from the previous fit"""
    return fitted_twice(code, train, train[:7], warm_start=True)


@case
def cold_start(code: Code, train: Any) -> Any:
    """without warm_start, a second fit starts again from zero"""
    return fitted_twice(code, train[:7], train, warm_start=False)


def lines_printed(code: Code, rows: Any, **settings: Any) -> int:
    with contextlib.redirect_stdout(io.StringIO()) as output:
        fitted(code.CustomLogisticRegression, rows, **settings)
    return sum(bool(line.strip()) for line in output.getvalue().splitlines())


@case
def verbose(code: Code, train: Any) -> Any:
    """verbose=True prints one line per epoch"""
    # A heading or a closing line is allowed.
    few, more = (lines_printed(code, train, n_epoch=epochs, verbose=True) for epochs in (3, 8))
    right = few >= 3 and more - few == 5
    return "one line per epoch" if right else f"{few} lines for 3 epochs, and {more} for 8"


@case(guard=True)
def quiet(code: Code, train: Any) -> Any:
    """verbose=False prints nothing"""
    return "some lines" if lines_printed(code, train, n_epoch=3) else "nothing printed"


def passed_unwrapped(error: Exception) -> bool:
    """Whether scipy itself called the method loss or gradient, and so put the weights in the place of X."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    return any(
        caller.f_globals.get("__name__", "").startswith("scipy.")
        and called.f_code.co_name in ("loss", "gradient")
        and called.f_code.co_varnames[:2] == ("self", "X")
        for caller, called in itertools.pairwise(frames)
    )


def by_lbfgs(code: Code, rows: Any, settings: dict[str, Any]) -> Any:
    # Neither error gives an answer that identifies it, so neither can be listed in mistakes.py.
    try:
        coef = fitted(code.CustomLogisticRegression, rows, solver="lbfgs", **settings).coef_
    except Exception as error:
        if passed_unwrapped(error):
            raise Wrong(
                "minimize passes the weights first, where your loss and gradient take X. Wrap each of them, "
                "as in lambda b: self.loss(X, y, b), and leave out args."
            ) from error
        raise
    if isinstance(coef, dict) and "x" in coef:
        raise Wrong("coef_ holds the whole result of minimize. The weights are in its .x: minimize(...).x.")
    return coef


@case(within=1e-2, digits=4, weight=2, seconds=5)
def lbfgs(code: Code, overlapping: Any) -> Any:
    """lbfgs finds the best weights"""
    choices = [{}, PENALTIES[0] | CLASS_WEIGHTS[0], NO_BIAS[0]]
    return [by_lbfgs(code, overlapping, each) for each in choices]


@case(seconds=5, guard=True)
def lbfgs_with_l1(code: Code, overlapping: Any) -> Any:
    """lbfgs raises ValueError with an L1 part"""

    def outcome(settings: dict[str, Any]) -> str:
        kind = code.CustomLogisticRegression
        return raises(ValueError, lambda: fitted(kind, overlapping, solver="lbfgs", **settings))

    return {f"with {each['penalty']}": outcome(each) for each in PENALTIES[1:]}


@case(guard=True)
def settings_kept(code: Code, train: Any) -> Any:
    """a fit leaves the settings alone"""
    chosen = {"n_epoch": 50, "tol": 0.1, "warm_start": True}
    return settings_of(fitted(code.CustomLogisticRegression, train, **chosen), chosen)
