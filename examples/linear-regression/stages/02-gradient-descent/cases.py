from typing import Any

import numpy as np
import pandas as pd

from checker.cases import Code, case, table

FEATURES = ["x1", "x2", "x3"]


@table
def train(rng: np.random.Generator) -> Any:
    X = rng.normal(0.5, 1, size=(20, 3))
    y = X @ rng.uniform(1, 3, size=3) + 4 + rng.normal(0, 0.5, size=20)
    return {"x1": X[:, 0], "x2": X[:, 1], "x3": X[:, 2], "y": y}


@table
def new_rows(rng: np.random.Generator) -> Any:
    return {name: rng.normal(size=4) for name in FEATURES}


def fitted(code: Code, train: pd.DataFrame, **settings: Any) -> Any:
    model = code.LinearRegression(**settings)
    model.fit(train[FEATURES].to_numpy(), train["y"].to_numpy())
    return model


@case
def one_step(code: Code) -> Any:
    """one step on two rows"""
    model = code.LinearRegression(learning_rate=0.1, steps=1)
    model.fit(np.array([[1.0], [2.0]]), np.array([3.0, 5.0]))
    return {"weights": model.weights, "bias": model.bias}


# A few steps show how the model learns. After many, right and wrong steps may reach the same line.
@case(weight=2)
def five_steps(code: Code, train: pd.DataFrame) -> Any:
    """five steps on three columns"""
    model = fitted(code, train, learning_rate=0.05, steps=5)
    return {"weights": model.weights, "bias": model.bias}


@case
def losses(code: Code, train: pd.DataFrame) -> Any:
    """the loss before each step"""
    return fitted(code, train, learning_rate=0.05, steps=5).losses


@case
def default_settings(code: Code, train: pd.DataFrame) -> Any:
    """the default settings: 500 steps, with a learning rate of 0.1"""
    losses = list(fitted(code, train).losses)
    return {"number of losses": len(losses), "first losses": losses[:3]}


@case
def predictions(code: Code, train: pd.DataFrame, new_rows: pd.DataFrame) -> Any:
    """predict on new rows, with the default settings"""
    return fitted(code, train).predict(new_rows.to_numpy())


@case
def second_fit(code: Code, train: pd.DataFrame) -> Any:
    """a second fit starts from zero"""
    model = fitted(code, train, learning_rate=0.05, steps=3)
    model.fit(train[FEATURES].to_numpy()[:10], train["y"].to_numpy()[:10])
    return {"weights": model.weights, "bias": model.bias, "losses": model.losses}
