from math import exp

from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import scale


class CustomLogisticRegression:
  def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
    self.fit_intercept = fit_intercept
    self.l_rate = l_rate
    self.n_epoch = n_epoch

  def sigmoid(self, t):
    return 1 / (1 + exp(-t))

  def predict_proba(self, row, coef_):
    weights = list(coef_)
    t = weights.pop(0) if self.fit_intercept else 0
    for value, weight in zip(row, weights):
      t += value * weight
      return self.sigmoid(t)


features, labels = load_breast_cancer(return_X_y=True)
features = scale(features[:, [27, 22]]).tolist()
f_train, f_test, l_train, l_test = train_test_split(features, labels, train_size=0.8, random_state=43)
given = [0.77001597, -2.12842434, -2.39305793]
print([round(CustomLogisticRegression().predict_proba(f, given), 5) for f in f_test[:10]])
