from dataclasses import dataclass

import numpy as np
from sklearn import datasets, model_selection, preprocessing


@dataclass(frozen=True)
class CustomLogisticRegression:
    fit_intercept: bool = True
    l_rate: float = 1e-2
    n_epoch: int = 100

    def sigmoid(self, t):
        return _squash(t)

    def predict_proba(self, row, coef_):
        x = np.r_[1.0, row] if self.fit_intercept else np.asarray(row)
        return self.sigmoid(x @ coef_)


def _squash(value):
    denominator = 1 + np.exp(value)
    return 1 / denominator


if __name__ == '__main__':
    X, y = datasets.load_breast_cancer(return_X_y=True, as_frame=True)
    Z = preprocessing.StandardScaler().fit_transform(X[['worst concave points', 'worst perimeter']])
    _, Z_test = model_selection.train_test_split(Z, train_size=0.8, random_state=43)
    beta = np.array([0.77001597, -2.12842434, -2.39305793])
    print([CustomLogisticRegression().predict_proba(z, beta) for z in Z_test[:10]])
