import numpy as np
from sklearn import linear_model
from sklearn.datasets import load_breast_cancer
from sklearn.metrics import accuracy_score
from sklearn.model_selection import train_test_split


class CustomLogisticRegression:

    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        return 1 / (1 + np.exp(-t))

    def predict_proba(self, row, coef_):
        return self.sigmoid(np.dot(np.append(1, row) if self.fit_intercept else row, coef_))

    def fit_mse(self, X_train, y_train):
        self.coef_ = np.zeros(X_train.shape[1] + int(self.fit_intercept))
        for _ in range(self.n_epoch):
            for row, y in zip(np.array(X_train), y_train):
                p = self.predict_proba(row, self.coef_)
                self.coef_ -= self.l_rate * (p - y) * p * (1 - p) * (np.append(1, row) if self.fit_intercept else row)

    def fit_log_loss(self, X_train, y_train):
        options = dict(loss='log_loss', penalty=None, learning_rate='constant', eta0=self.l_rate / len(X_train),
                       max_iter=self.n_epoch, tol=None, shuffle=False, fit_intercept=self.fit_intercept)
        sgd = linear_model.SGDClassifier(**options)
        sgd.fit(X_train, y_train)
        self.coef_ = np.append(sgd.intercept_, sgd.coef_) if self.fit_intercept else sgd.coef_[0]

    def predict(self, X_test, cut_off=0.5):
        return [int(self.predict_proba(row, self.coef_) >= cut_off) for row in np.array(X_test)]


X, y = load_breast_cancer(return_X_y=True, as_frame=True)
X = X[['worst concave points', 'worst perimeter', 'worst radius']]
X = (X - X.mean()) / X.std()
X_train, X_test, y_train, y_test = train_test_split(X, y, train_size=0.8, random_state=43)
lr = CustomLogisticRegression(n_epoch=1000)
lr.fit_log_loss(X_train, y_train)
print({'coef_': lr.coef_.tolist(), 'accuracy': accuracy_score(y_test, lr.predict(X_test))})
