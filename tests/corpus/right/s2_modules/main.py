from sklearn.datasets import load_breast_cancer
from sklearn.metrics import accuracy_score
from sklearn.model_selection import train_test_split

import regression


def split(*names):
    X, y = load_breast_cancer(return_X_y=True, as_frame=True)
    X = X[list(names)]
    return train_test_split(((X - X.mean()) / X.std()).values, y.values, train_size=0.8, random_state=43)


def stage1():
    X_test = split("worst concave points", "worst perimeter")[1]
    model = regression.CustomLogisticRegression()
    print([model.predict_proba(r, [0.77001597, -2.12842434, -2.39305793]) for r in X_test[:10]])


def stage2():
    X_train, X_test, y_train, y_test = split("worst concave points", "worst perimeter", "worst radius")
    model = regression.CustomLogisticRegression(n_epoch=1000)
    model.fit_mse(X_train, y_train)
    print({"coef_": model.coef_, "accuracy": accuracy_score(y_test, model.predict(X_test))})


stage1()
stage2()
