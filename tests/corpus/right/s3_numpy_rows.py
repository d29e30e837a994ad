import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler
from sklearn.metrics import accuracy_score


class CustomLogisticRegression:

    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch
        self.coef_ = None

    def sigmoid(self, t):
        return 1 / (1 + np.exp(-t))

    def predict_proba(self, row, coef_):
        if self.fit_intercept:
            t = np.dot(row, coef_[1:]) + coef_[0]
        else:
            t = np.dot(row, coef_)
        return self.sigmoid(t)

    def fit_mse(self, X_train, y_train):
        self.coef_ = np.zeros(X_train.shape[1] + 1 if self.fit_intercept else X_train.shape[1])
        for _ in range(self.n_epoch):
            for i, row in enumerate(X_train):
                y_hat = self.predict_proba(row, self.coef_)
                if self.fit_intercept:
                    self.coef_[0] -= self.l_rate * (y_hat - y_train[i]) * y_hat * (1 - y_hat)
                    self.coef_[1:] -= self.l_rate * (y_hat - y_train[i]) * y_hat * (1 - y_hat) * row
                else:
                    self.coef_ -= self.l_rate * (y_hat - y_train[i]) * y_hat * (1 - y_hat) * row

    def fit_log_loss(self, X_train, y_train):
        N = X_train.shape[0]
        self.coef_ = np.zeros(X_train.shape[1] + 1 if self.fit_intercept else X_train.shape[1])
        for _ in range(self.n_epoch):
            for i, row in enumerate(X_train):
                y_hat = self.predict_proba(row, self.coef_)
                if self.fit_intercept:
                    self.coef_[0] -= self.l_rate * (y_hat - y_train[i]) / N
                    self.coef_[1:] -= self.l_rate * (y_hat - y_train[i]) * row / N
                else:
                    self.coef_ -= self.l_rate * (y_hat - y_train[i]) * row / N

    def predict(self, X_test, cut_off=0.5):
        return np.where(self.predict_proba(X_test, self.coef_) < cut_off, 0, 1)


data = load_breast_cancer(as_frame=True)
X = StandardScaler().fit_transform(data.data[['worst concave points', 'worst perimeter', 'worst radius']])
X_train, X_test, y_train, y_test = train_test_split(X, data.target.to_numpy(), train_size=0.8, random_state=43)

lr = CustomLogisticRegression(fit_intercept=True, l_rate=0.01, n_epoch=1000)
# lr.fit_mse(X_train, y_train)
lr.fit_log_loss(X_train, y_train)
print({'coef_': list(lr.coef_), 'accuracy': accuracy_score(y_test, lr.predict(X_test))})
