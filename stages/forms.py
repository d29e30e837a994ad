"""The calling forms that learners' methods really follow. Each docstring is the advice that its form earns.

A stage's FORMS gives each method a list of kinds. Forms of different kinds combine, the last outermost.
A form that changes only a container (array, list, Series, DataFrame) suits every stage. One that changes a shape
(a column, a leading 1, a bias slot) or the labels' type is for stages 1 to 3, where published solutions use it.
"""

from typing import Any

import numpy as np

from checker.cases import Method

# What a bias slot holds when there is no intercept. It is not 0, so a method that uses it is caught.
JUNK = 7.0


def _pandas() -> Any:
    import pandas as pd

    return pd


def _frame(X: Any) -> Any:
    return _pandas().DataFrame(X, columns=[f"x{number + 1}" for number in range(np.shape(X)[1])])


def _has_intercept(method: Method) -> bool:
    return bool(method.settings.get("fit_intercept", True))


def t_as_array(method: Method, t: Any) -> Any:
    """It needs an array, and the task also gives it single numbers."""
    return method(np.atleast_1d(t))


def t_as_numpy_number(method: Method, t: Any) -> Any:
    """It needs a numpy number, and the task also gives it Python floats."""
    return method(np.float64(t))


def without_self(method: Method, t: Any) -> Any:
    """It has no self, so it cannot be called on a model. Add self, or mark it @staticmethod."""
    return type(method.owner).sigmoid(t)


def row_as_list(method: Method, row: Any, coef_: Any) -> Any:
    """It needs the row as a list, and the task gives it an array."""
    return method(row.tolist(), coef_)


def row_as_matrix(method: Method, row: Any, coef_: Any) -> Any:
    """It needs a matrix of rows, and the task gives it one row."""
    return method(np.atleast_2d(row), coef_)


def row_as_series(method: Method, row: Any, coef_: Any) -> Any:
    """It needs the row as a Series, and the task gives it an array."""
    return method(_pandas().Series(row), coef_)


def row_as_frame(method: Method, row: Any, coef_: Any) -> Any:
    """It needs a DataFrame, and the task gives it one row as an array."""
    return method(_frame([row]), coef_)


def coef_as_list(method: Method, row: Any, coef_: Any) -> Any:
    """It needs coef_ as a list, and the task gives it an array."""
    return method(row, coef_.tolist())


def coef_as_column(method: Method, row: Any, coef_: Any) -> Any:
    """It needs coef_ as a column, and the task gives it a flat array."""
    return method(row, coef_.reshape(-1, 1))


def leading_one(method: Method, row: Any, coef_: Any) -> Any:
    """It expects the caller to put a 1 in front of the row, and the task passes the features alone."""
    return method(np.insert(row, 0, 1.0) if _has_intercept(method) else row, coef_)


def leading_one_always(method: Method, row: Any, coef_: Any) -> Any:
    """It expects a 1 in front of the row even with fit_intercept=False. The task passes the features alone."""
    return method(np.insert(row, 0, 1.0), coef_)


def bias_slot(method: Method, row: Any, coef_: Any) -> Any:
    """It expects a place for the bias in coef_ even with fit_intercept=False, where the task has none."""
    return method(row, coef_ if _has_intercept(method) else np.insert(coef_, 0, JUNK))


def x_as_frame(method: Method, X: Any, *rest: Any, **options: Any) -> Any:
    """It needs X as a DataFrame, and the task gives it an array. np.asarray(X) takes both."""
    return method(_frame(X), *rest, **options)


def x_as_lists(method: Method, X: Any, *rest: Any, **options: Any) -> Any:
    """It needs X as a list of lists, and the task gives it an array."""
    return method(X.tolist(), *rest, **options)


def y_as_series(method: Method, X: Any, y: Any, *rest: Any) -> Any:
    """It needs y as a Series, and the task gives it an array. np.asarray(y) takes both."""
    return method(X, _pandas().Series(y, name="target"), *rest)


def y_as_list(method: Method, X: Any, y: Any, *rest: Any) -> Any:
    """It needs y as a list, and the task gives it an array."""
    return method(X, y.tolist(), *rest)


def y_as_column(method: Method, X: Any, y: Any, *rest: Any) -> Any:
    """It needs y as a column, and the task gives it a flat array."""
    return method(X, y.reshape(-1, 1), *rest)


def y_as_frame(method: Method, X: Any, y: Any, *rest: Any) -> Any:
    """It needs y as a DataFrame, and the task gives it a flat array."""
    return method(X, _pandas().DataFrame({"target": y}), *rest)


def y_as_floats(method: Method, X: Any, y: Any, *rest: Any) -> Any:
    """It needs the labels as floats, and the task gives it the whole numbers 0 and 1."""
    return method(X, y.astype(float), *rest)


def leading_zero(read: Method) -> Any:
    """With fit_intercept=False it keeps a 0 where the bias would be. The task has no such place."""
    coef = np.ravel(read())
    return coef[1:] if not _has_intercept(read) and coef.size and coef[0] == 0 else coef


def last_as_list(method: Method, X: Any, y: Any, coef_: Any) -> Any:
    """It needs coef_ as a list, and the task gives it an array."""
    return method(X, y, coef_.tolist())


def all_as_lists(method: Method, *arrays: Any) -> Any:
    """It needs lists, and the task gives it arrays."""
    return method(*(array.tolist() for array in arrays))


def all_as_series(method: Method, *arrays: Any) -> Any:
    """It needs each argument as a Series, and the task gives it arrays. np.asarray takes both."""
    return method(*map(_pandas().Series, arrays))


def labels_as_array(method: Method, models: Any, X: Any, y: Any) -> Any:
    """It needs y as an array, and the task gives it a Series. np.asarray(y) takes both."""
    return method(models, X, y.to_numpy())


def frame_returned(method: Method, *args: Any) -> Any:
    """It gives a DataFrame, where the task has a plain matrix. np.asarray turns one into the other."""
    return np.asarray(method(*args))


def frame_kept(read: Method) -> Any:
    """It is a DataFrame, where the task has a plain matrix. np.asarray turns one into the other."""
    return np.asarray(read())


# For stages 1 to 3 only: these include forms that change a shape.
EARLY_SIGMOID = [[t_as_numpy_number, t_as_array, without_self]]
EARLY_PREDICT_PROBA = [
    [row_as_list, row_as_matrix, row_as_series, row_as_frame],
    [coef_as_list, coef_as_column],
    [leading_one, leading_one_always],
    [bias_slot],
]
EARLY_FIT = [[x_as_frame, x_as_lists], [y_as_series, y_as_list, y_as_column, y_as_frame], [y_as_floats]]
EARLY_COEF = [[leading_zero]]

# For any stage: these change only containers.
PREDICT = [[x_as_frame, x_as_lists]]
FIT = [[x_as_frame, x_as_lists], [y_as_series, y_as_list]]
COMPARISON = [[labels_as_array]]
COUNTS = [[all_as_lists, all_as_series]]
LOSS = [[x_as_frame, x_as_lists], [y_as_series], [last_as_list]]
GIVING_A_MATRIX = [[x_as_frame, all_as_lists], [frame_returned]]
