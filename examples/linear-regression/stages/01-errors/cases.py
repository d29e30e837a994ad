from typing import Any

import numpy as np
import pandas as pd

from checker.cases import Code, case, table


@table
def guesses(rng: np.random.Generator) -> Any:
    y = rng.normal(10, 3, size=12)
    return {"y": y, "predicted": y + rng.normal(0.5, 1, size=12)}


@case
def mse_by_hand(code: Code) -> Any:
    """mean_squared_error of three predictions"""
    return code.mean_squared_error(np.array([1.0, 2.0, 6.0]), np.array([2.0, 2.0, 4.0]))


@case
def mse(code: Code, guesses: pd.DataFrame) -> Any:
    """mean_squared_error of twelve predictions"""
    return code.mean_squared_error(guesses["y"].to_numpy(), guesses["predicted"].to_numpy())


@case
def r_squared(code: Code, guesses: pd.DataFrame) -> Any:
    """r_squared of twelve predictions"""
    return code.r_squared(guesses["y"].to_numpy(), guesses["predicted"].to_numpy())


@case
def worse_than_the_mean(code: Code) -> Any:
    """r_squared of predictions that are worse than the mean"""
    return code.r_squared(np.array([1.0, 2.0, 6.0]), np.array([7.0, 3.0, 1.0]))
