"""It needs DataFrames, and has settings of its own."""

from typing import Any

import pandas as pd

from .model import LinearRegression


def standardize(X: Any, train: Any) -> Any:
    return X.sub(train.mean()).div(train.std(ddof=0))


def predict_rents(flats: pd.DataFrame) -> Any:
    train = pd.read_csv("flats.csv")
    rents = train.pop("rent")
    model = LinearRegression(0.3, 40).fit(standardize(train, train).to_numpy(), rents.to_numpy())
    return model.predict(standardize(flats, train).to_numpy())
