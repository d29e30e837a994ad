from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split


def z_score(a):
    mu = a.sum(axis=0) / len(a)
    sigma = ((a - mu) ** 2).sum(axis=0) / (len(a) - 1)
    return (a - mu) / sigma


_X, y = load_breast_cancer(return_X_y=True, as_frame=True)
X = z_score(_X[["worst concave points", "worst perimeter"]].values)
X_train, X_test, y_train, y_test = train_test_split(X, y, train_size=0.8, random_state=43)
