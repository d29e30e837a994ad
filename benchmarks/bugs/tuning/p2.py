import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split


class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        return 1 / (1 + np.exp(-t))

    def predict_proba(self, row, coef_):
        if self.fit_intercept:
            return self.sigmoid(coef_[0] + row.dot(coef_[1:]))
        return self.sigmoid(row.dot(coef_))

    def fit_mse(self, X_train, y_train):
        if self.fit_intercept:
            X_train = np.column_stack([np.ones(len(X_train)), X_train])
        self.coef_ = np.zeros(X_train.shape[1])
        for _ in range(self.n_epoch):
            for row, label in zip(X_train, y_train.tolist()):
                p = self.sigmoid(row.dot(self.coef_))
                self.coef_ -= self.l_rate * (p - label) * p * (1 - p) * row

    def predict(self, X_test, cut_off=0.5):
        return np.array([int(self.predict_proba(row, self.coef_) >= cut_off) for row in X_test])


data, target = load_breast_cancer(return_X_y=True, as_frame=True)
features = ["worst concave points", "worst perimeter", "worst radius"]
X = data[features].to_numpy()
y = target.to_numpy()
X = (X - X.mean(axis=0)) / X.std(axis=0)
X_train, X_test, y_train, y_test = train_test_split(X, y, train_size=0.8, random_state=43)

model = CustomLogisticRegression(fit_intercept=True, l_rate=0.01, n_epoch=1000)
model.fit_mse(X_train, y_train)
y_pred = model.predict(X_test)
accuracy = np.sum(y_pred == y_test) / len(y_test)
print({"coef_": model.coef_.tolist(), "accuracy": float(accuracy)})
