from math import exp

import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split


class CustomLogisticRegression:
  def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
    self.fit_intercept = fit_intercept
    self.l_rate = l_rate
    self.n_epoch = n_epoch

  def sigmoid(self, t):
    return 1 / (1 + exp(-t))

  def predict_proba(self, row, coef_):
    z = coef_[0] if self.fit_intercept else 0
    for j in range(-len(row), 0):
      z += coef_[j] * row[j]
    return self.sigmoid(z)

  def update(self, row, delta):
    if self.fit_intercept:
      self.coef_[0] -= self.l_rate * delta
    for j in range(-len(row), 0):
      self.coef_[j] -= self.l_rate * delta * row[j]

  def fit_mse(self, X_train, y_train):
    m, n = X_train.shape
    self.coef_ = [0.] * (n + self.fit_intercept)
    for _ in range(self.n_epoch):
      for x, y in zip(X_train.tolist(), y_train.tolist()):
        h = self.predict_proba(x, self.coef_)
        self.update(x, (h - y) * h * (1 - h))

  def fit_log_loss(self, X_train, y_train):
    m, n = X_train.shape
    self.coef_ = [0.] * (n + self.fit_intercept)
    for _ in range(self.n_epoch):
      for x, y in zip(X_train.tolist(), y_train.tolist()):
        h = self.predict_proba(x, self.coef_)
        self.update(x, (h - y) / n)

  def predict(self, X_test, cut_off=0.5):
    return np.array([self.predict_proba(x, self.coef_) >= cut_off for x in X_test], int)


bc = load_breast_cancer(as_frame=True)
X = bc.data[['worst concave points', 'worst perimeter', 'worst radius']].to_numpy()
X = (X - X.mean(0)) / X.std(0)
X_train, X_test, y_train, y_test = train_test_split(X, bc.target.to_numpy(), train_size=0.8, random_state=43)
net = CustomLogisticRegression(n_epoch=1000)
net.fit_log_loss(X_train, y_train)
print({'coef_': np.round(net.coef_, 5), 'accuracy': np.mean(net.predict(X_test) == y_test)})
