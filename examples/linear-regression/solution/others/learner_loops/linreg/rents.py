import csv, math
from linreg.model import LinearRegression

def standardize(X, train):
    out = [[] for _ in X]
    for j in range(len(train[0])):
        col = [r[j] for r in train]
        mu = sum(col) / len(col)
        sd = math.sqrt(sum((c - mu) ** 2 for c in col) / len(col))
        for i in range(len(X)):
            out[i].append((X[i][j] - mu) / sd)
    return out

def predict_rents(flats):
    X, y = [], []
    for r in csv.DictReader(open("flats.csv")):
        X.append([float(r["area"]), float(r["rooms"]), float(r["distance"])])
        y.append(float(r["rent"]))
    m = LinearRegression()
    m.fit(standardize(X, X), y)
    new = list(zip(flats["area"], flats["rooms"], flats["distance"]))
    return m.predict(standardize(new, X))
