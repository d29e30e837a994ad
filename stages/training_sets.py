"""Small generated training sets. A few rows and epochs are quick, and show errors that long training hides."""

from typing import Any

import numpy as np
from numpy.random import Generator


def labelled_rows(rng: Generator, rows: int, features: int) -> dict[str, Any]:
    """Columns x1, x2, ... and y. Both classes are there, and they overlap."""
    y = rng.permutation(np.arange(rows) % 2)
    X = rng.normal(size=(rows, features)) + np.outer(y - 0.5, rng.choice([-1.5, 1.5], features))
    return {f"x{number + 1}": X[:, number].round(2) for number in range(features)} | {"y": y}


def X_and_y(table: Any) -> tuple[Any, Any]:
    """The columns of a test set as two arrays; the labels are the last column."""
    values = table.to_numpy()
    return values[:, :-1].copy(), values[:, -1].astype(int)
