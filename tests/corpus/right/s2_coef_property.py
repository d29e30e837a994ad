from dataclasses import dataclass, field
from math import exp
from operator import mul
from pprint import pprint

import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split


@dataclass
class CustomLogisticRegression:
    fit_intercept: bool = True
    l_rate: float = 0.01
    n_epoch: int = 100
    _bias: float = field(default=0.0, init=False, repr=False)
    _weights: list[float] = field(default_factory=list, init=False, repr=False)

    @property
    def coef_(self) -> np.ndarray:
        return np.array([self._bias, *self._weights] if self.fit_intercept else self._weights)

    def sigmoid(self, t: float) -> float:
        return 1 / (1 + exp(-t))

    def predict_proba(self, row, coef_) -> float:
        return self.sigmoid(np.dot(np.r_[1, row] if self.fit_intercept else row, coef_))

    def fit_mse(self, X_train, y_train) -> None:
        samples = list(zip(np.asarray(X_train).tolist(), map(float, y_train)))
        self._bias, self._weights = 0.0, [0.0] * np.shape(X_train)[1]
        for _ in range(self.n_epoch):
            for x, y in samples:
                p = self.sigmoid(self._bias + sum(map(mul, x, self._weights)))
                step = self.l_rate * (p - y) * (p - p**2)
                self._weights = [w - step * v for w, v in zip(self._weights, x)]
                self._bias -= step * self.fit_intercept

    def predict(self, X_test, cut_off: float = 0.5) -> list[bool]:
        return [self.predict_proba(x, self.coef_) >= cut_off for x in np.asarray(X_test)]


def main() -> None:
    X, y = load_breast_cancer(return_X_y=True, as_frame=True)
    X = X[["worst concave points", "worst perimeter", "worst radius"]]
    X = (X - X.mean()) / X.std(ddof=0)
    X_train, X_test, y_train, y_test = train_test_split(X, y, train_size=0.8, random_state=43)
    model = CustomLogisticRegression(n_epoch=1000)
    model.fit_mse(X_train, y_train)
    print(model)
    pprint(dict(coef_=model.coef_, accuracy=(y_test == model.predict(X_test)).mean()), width=40)


if __name__ == "__main__":
    main()
