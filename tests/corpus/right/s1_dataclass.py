from __future__ import annotations

from dataclasses import dataclass
from typing import Sequence

import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler

FEATURES = ("worst concave points", "worst perimeter")


@dataclass
class CustomLogisticRegression:
    fit_intercept: bool = True
    l_rate: float = 0.01
    n_epoch: int = 100

    def sigmoid(self, t: float) -> float:
        return float(1.0 / (1.0 + np.exp(-t)))

    def predict_proba(self, row: Sequence[float], coef_: Sequence[float]) -> float:
        bias, weights = (coef_[0], coef_[1:]) if self.fit_intercept else (0.0, coef_)
        return self.sigmoid(bias + np.inner(weights, row))


def main() -> None:
    frame = load_breast_cancer(as_frame=True).frame
    scaled = StandardScaler().fit_transform(frame[list(FEATURES)])
    _, test, _, _ = train_test_split(scaled, frame["target"], train_size=0.8, random_state=43)
    clf = CustomLogisticRegression()
    print([round(clf.predict_proba(r, (0.77001597, -2.12842434, -2.39305793)), 5) for r in test[:10]])


if __name__ == "__main__":
    main()
