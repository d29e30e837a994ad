"""The calling forms that are particular to this course. Each docstring is the advice that its form earns.

The checker tries other containers (list, Series, DataFrame) by itself. These change a shape (a column, a leading 1,
a bias slot) or a type, and are for stages 1 to 3, where published solutions use them. A stage's FORMS gives each
method a list of kinds. Forms of different kinds combine, the last outermost.
"""

from typing import Any

import numpy as np

from checker.cases import Method

# What a bias slot holds when there is no intercept. It is not 0, so a method that uses it is caught.
JUNK = 7.0


def _has_intercept(method: Method) -> bool:
    return bool(method.settings.get("fit_intercept", True))


def t_as_array(method: Method, t: Any) -> Any:
    """It needs an array, and the task also gives it single numbers. Use only what works on both, such as
    np.exp and np.where, with no loop over t and no indexing."""
    return method(np.atleast_1d(t))


def t_as_numpy_number(method: Method, t: Any) -> Any:
    """It needs a numpy number, and the task also gives it Python floats. Begin with t = np.asarray(t)."""
    return method(np.float64(t))


def without_self(method: Method, t: Any) -> Any:
    """It has no self, so it cannot be called on a model. Add self, or mark it @staticmethod."""
    return type(method.owner).sigmoid(t)


def row_as_matrix(method: Method, row: Any, coef_: Any) -> Any:
    """It needs a matrix of rows, and the task gives it one row. Index only coef_, as in
    np.dot(row, coef_[1:]), which works for one row and for many."""
    return method(np.atleast_2d(row), coef_)


def coef_as_column(method: Method, row: Any, coef_: Any) -> Any:
    """It needs coef_ as a column, and the task gives it a flat array. Keep coef_ flat, and use one index: coef_[0]."""
    return method(row, coef_.reshape(-1, 1))


def leading_one(method: Method, row: Any, coef_: Any) -> Any:
    """It expects the caller to put a 1 in front of the row, and the task passes the features alone. Add the
    bias inside the method: coef_[0] + np.dot(row, coef_[1:])."""
    return method(np.insert(row, 0, 1.0) if _has_intercept(method) else row, coef_)


def leading_one_always(method: Method, row: Any, coef_: Any) -> Any:
    """It expects a 1 in front of the row even with fit_intercept=False. The task passes the features alone. Add
    the bias inside the method, and only if self.fit_intercept is true."""
    return method(np.insert(row, 0, 1.0), coef_)


def bias_slot(method: Method, row: Any, coef_: Any) -> Any:
    """It expects a place for the bias in coef_ even with fit_intercept=False, where the task has none. In that
    case use all of coef_: np.dot(row, coef_)."""
    return method(row, coef_ if _has_intercept(method) else np.insert(coef_, 0, JUNK))


def y_as_column(method: Method, X: Any, y: Any, *rest: Any) -> Any:
    """It needs y as a column, and the task gives it a flat array. Begin with y = np.ravel(y), and use y[i]."""
    return method(X, y.reshape(-1, 1), *rest)


def y_as_frame(method: Method, X: Any, y: Any, *rest: Any) -> Any:
    """It needs y as a DataFrame, and the task gives it a flat array. Begin with y = np.ravel(y), and use y[i]."""
    import pandas as pd

    return method(X, pd.DataFrame({"target": y}), *rest)


def y_as_floats(method: Method, X: Any, y: Any, *rest: Any) -> Any:
    """It needs the labels as floats, and the task gives it the whole numbers 0 and 1. Convert them first,
    with y = np.asarray(y, dtype=float)."""
    return method(X, y.astype(float), *rest)


def leading_zero(read: Method) -> Any:
    """With fit_intercept=False it keeps a 0 where the bias would be. The task has no such place. In that case,
    make coef_ with exactly one entry for each feature."""
    coef = np.ravel(read())
    return coef[1:] if not _has_intercept(read) and coef.size and coef[0] == 0 else coef


EARLY_SIGMOID = [[t_as_numpy_number, t_as_array, without_self]]
EARLY_PREDICT_PROBA = [[row_as_matrix], [coef_as_column], [leading_one, leading_one_always], [bias_slot]]
EARLY_FIT = [[y_as_column, y_as_frame], [y_as_floats]]
EARLY_COEF = [[leading_zero]]
