import numpy as np
from .model import LinearRegression

def standardize(X, train):
    train = np.matrix(train)
    return (np.matrix(X) - train.mean(0)) / train.std(0)

def predict_rents(flats):
    data = np.loadtxt("flats.csv", delimiter=",", skiprows=1)
    model = LinearRegression(0.05, 2000)
    model.fit(standardize(data[:, :3], data[:, :3]), data[:, 3])
    return model.predict(standardize(flats[["area", "rooms", "distance"]].values, data[:, :3]))
