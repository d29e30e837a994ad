"""The rents of flats."""

from typing import Any

import pandas as pd
from numpy.typing import NDArray

from linreg.model import LinearRegression

FEATURES = ["area", "rooms", "distance"]


def standardize(X: NDArray[Any], train: NDArray[Any]) -> Any:
    return (X - train.mean(axis=0)) / train.std(axis=0)


def predict_rents(flats: pd.DataFrame) -> Any:
    known = pd.read_csv("flats.csv")
    train = known[FEATURES].to_numpy()
    model = LinearRegression()
    model.fit(standardize(train, train), known["rent"].to_numpy())
    return model.predict(standardize(flats[FEATURES].to_numpy(), train))
