from typing import Any

import numpy as np
import pandas as pd

from checker.cases import Code, case, table


@table
def measurements(rng: np.random.Generator) -> Any:
    return {"a": rng.normal(70, 20, size=9), "b": rng.normal(3, 1, size=9)}


@table
def some_flats(rng: np.random.Generator) -> Any:
    return pd.read_csv("flats.csv").sample(40, random_state=rng)


@table
def large_flats(rng: np.random.Generator) -> Any:
    return pd.read_csv("flats.csv").nlargest(5, "area")


@case
def training_rows(code: Code, measurements: pd.DataFrame) -> Any:
    """standardize the training rows"""
    return code.standardize(measurements.to_numpy(), measurements.to_numpy())


@case
def new_rows(code: Code, measurements: pd.DataFrame) -> Any:
    """standardize new rows"""
    rows = measurements.to_numpy()
    return code.standardize(rows[6:], rows[:6])


# Learners choose the settings, so right answers differ: a threshold judges them.
# The judge keeps the column "rent", and the table comes without it.
@case(at_most=60, rmse="some_flats.rent")
def rents(code: Code, some_flats: pd.DataFrame) -> Any:
    """predict_rents on flats from the file"""
    return code.predict_rents(some_flats)


# These are far from the mean, so scaling them by their own mean fails.
@case(at_most=60, rmse="large_flats.rent")
def large_rents(code: Code, large_flats: pd.DataFrame) -> Any:
    """predict_rents on the five largest flats"""
    return code.predict_rents(large_flats)
