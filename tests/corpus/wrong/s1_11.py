import numpy
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split


class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = True
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        """Squash t into (0, 1)."""
        return 1 / (1 + numpy.exp(-t))

    def predict_proba(self, row, coef_):
        """Probability that the row is of class 1."""
        if self.fit_intercept:
            b0, *bs = coef_
        else:
            b0, bs = 0, coef_
        return self.sigmoid(b0 + sum(b * x for b, x in zip(bs, row)))


def get_test_rows():
    table = load_breast_cancer(as_frame=True)["data"][["worst concave points", "worst perimeter"]]
    table = (table - table.mean()) / table.std(ddof=0)
    return train_test_split(table, train_size=0.8, random_state=43)[1].values


if __name__ == "__main__":
    lr = CustomLogisticRegression()
    print([lr.predict_proba(r, [0.77001597, -2.12842434, -2.39305793]) for r in get_test_rows()[:10]])
