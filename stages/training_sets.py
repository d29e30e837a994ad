"""Small generated training sets. A few rows and epochs are quick, and show errors that long training hides."""

from typing import Any

import numpy as np
from numpy.random import Generator


def labelled_rows(rng: Generator, rows: int, features: int) -> dict[str, Any]:
    """Columns x1, x2, ... and y. Both classes are there, and they overlap."""
    y = rng.permutation(np.arange(rows) % 2)
    X = rng.normal(size=(rows, features)) + np.outer(y - 0.5, rng.choice([-1.5, 1.5], features))
    return as_columns(X.round(2), y)


def X_and_y(table: Any) -> tuple[Any, Any]:
    """The columns of a test set as two arrays; the labels are the last column."""
    values = table.to_numpy()
    return values[:, :-1].copy(), values[:, -1].astype(int)


def with_a_rare_class(rng: Generator, rows: int, features: int, rare: int) -> dict[str, Any]:
    """As `labelled_rows`, with only `rare` rows of class 1. The bias then has far to go."""
    y = rng.permutation(np.arange(rows) < rare).astype(int)
    # The later features carry less and less signal, so that L1 keeps some and drops others.
    signal = np.resize([2.0, -2.0], features) * 0.6 ** np.arange(features)
    X = (rng.normal(size=(rows, features)) + np.outer(y - 0.5, signal)) * 0.7 ** np.arange(features)
    return as_columns(X.round(2), y)


def as_columns(X: Any, y: Any) -> dict[str, Any]:
    return {f"x{number}": column for number, column in enumerate(X.T, start=1)} | {"y": y}
