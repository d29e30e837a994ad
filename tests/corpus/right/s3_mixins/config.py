from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split

L_RATE = 0.01
EPOCHS = 1000

_X, _y = load_breast_cancer(return_X_y=True)
_X = _X[:, [27, 22, 20]]
_X = (_X - _X.mean(axis=0)) / _X.std(axis=0)
X_train, X_test, y_train, y_test = train_test_split(_X, _y, train_size=0.8, random_state=43)
