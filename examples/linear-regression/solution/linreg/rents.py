"""The rents of flats."""

import pandas as pd

from linreg.model import LinearRegression

FEATURES = ["area", "rooms", "distance"]


def standardize(X, train):
    return (X - train.mean(axis=0)) / train.std(axis=0)


def predict_rents(flats):
    known = pd.read_csv("flats.csv")
    train = known[FEATURES].to_numpy()
    model = LinearRegression()
    model.fit(standardize(train, train), known["rent"].to_numpy())
    return model.predict(standardize(flats[FEATURES].to_numpy(), train))
