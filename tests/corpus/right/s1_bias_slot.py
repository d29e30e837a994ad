import math

import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split


class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        if t >= 0:
            return 1 / (1 + math.exp(-t))
        return math.exp(t) / (1 + math.exp(t))

    def predict_proba(self, row, coef_):
        t = coef_[0] if self.fit_intercept else 0
        for i, x in enumerate(row, start=1):
            t += coef_[i] * x
        return self.sigmoid(t)


def z(feature):
    return (feature - feature.mean()) / feature.std()


print("Loading data...")
cancer = load_breast_cancer(as_frame=True)
X = pd.DataFrame({"points": z(cancer["data"]["worst concave points"]),
                  "perimeter": z(cancer["data"]["worst perimeter"])})
X_train, X_test, y_train, y_test = train_test_split(X, cancer["target"], train_size=0.8, random_state=43)
coef_ = [0.77001597, -2.12842434, -2.39305793]
print("Using weights", coef_)
m = CustomLogisticRegression()
answers = [m.predict_proba(r, coef_) for r in X_test.head(10).itertuples(index=False)]
print("[" + ", ".join(f"{a:.6f}" for a in answers) + "]")
input("Press Enter to close")
