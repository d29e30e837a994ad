import numpy as np
import pandas as pd
import matplotlib.pyplot as plt
from linreg.model import LinearRegression
from linreg.metrics import *

df = pd.read_csv("flats.csv")
print(df.describe())
df.hist()
plt.savefig("hist.png")
X = df.drop(columns="rent").values
y = df["rent"].values

def standardize(X, train):
    return (X - np.mean(train, axis=0)) / np.std(train, axis=0)

fig, ax = plt.subplots()
best = None
for lr in [0.001, 0.01, 0.1]:
    m = LinearRegression(lr, 1000)
    m.fit(standardize(X, X), y)
    ax.semilogy(m.losses, label=str(lr))
    if best is None or m.losses[-1] < best.losses[-1]:
        best = m
ax.legend()
plt.show()

def predict_rents(flats):
    return best.predict(standardize(flats[["area", "rooms", "distance"]].values, X))

print("RMSE", mean_squared_error(y, predict_rents(df)) ** 0.5)
area = float(input("Area of your flat? "))
print(predict_rents(pd.DataFrame({"area": [area], "rooms": [2], "distance": [5]})))
