import json
import math


class CustomLogisticRegression:
    __slots__ = ("_fit_intercept", "l_rate", "n_epoch")

    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self._fit_intercept = bool(fit_intercept)
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    @property
    def fit_intercept(self):
        return self._fit_intercept

    @classmethod
    def sigmoid(cls, t):
        try:
            return 1 / (1 + math.exp(-t))
        except OverflowError:
            return 0.0

    def predict_proba(self, row, coef_):
        weights = iter(coef_)
        start = next(weights) if self.fit_intercept else 0.0
        return self.sigmoid(start + math.fsum(w * x for w, x in zip(weights, row, strict=True)))


def run():
    from sklearn.datasets import load_breast_cancer
    from sklearn.model_selection import train_test_split

    X = load_breast_cancer(as_frame=True).data[["worst concave points", "worst perimeter"]].values
    X = (X - X.mean(0)) / X.std(0, ddof=1)
    test = train_test_split(X.tolist(), train_size=0.8, random_state=43)[1]
    model = CustomLogisticRegression()
    print(json.dumps([model.predict_proba(r, [0.77001597, -2.12842434, -2.39305793]) for r in test[:10]], indent=2))


if __name__ == "__main__":
    run()
