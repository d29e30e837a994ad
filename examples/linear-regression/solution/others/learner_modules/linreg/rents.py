import pandas as pd
from config import SETTINGS
from linreg import LinearRegression
from linreg.core.scipy_free import standardize

def predict_rents(flats):
    df = pd.read_csv("flats.csv")
    y = df.pop("rent").values
    m = LinearRegression(**SETTINGS)
    m.fit(standardize(df.values, df.values), y)
    return m.predict(standardize(flats[df.columns].values, df.values)).round().astype(int).tolist()
