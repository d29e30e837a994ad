from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split


def get_split(columns):
    X, y = load_breast_cancer(return_X_y=True, as_frame=True)
    X = X[columns]
    X = (X - X.mean()) / X.std()
    return train_test_split(X.to_numpy(), y.to_numpy(), train_size=0.8, random_state=43)
