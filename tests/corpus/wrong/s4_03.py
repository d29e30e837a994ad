import math
import matplotlib.pyplot as plt
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score
from sklearn.model_selection import train_test_split

class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        return 1 / (1 + math.exp(-t))

    def predict_proba(self, row, coef_):
        t = coef_[0] if self.fit_intercept else 0
        for i, x in enumerate(row):
            t += x * coef_[i + 1]
        return self.sigmoid(t)

    def change_weights(self, row, amount):
        if self.fit_intercept:
            self.coef_[0] -= amount
        for i, x in enumerate(row):
            self.coef_[i + 1] -= amount * x

    def fit_mse(self, X_train, y_train):
        self.coef_ = [0] * (X_train.shape[1] + 1)
        self.errors = []
        for _ in range(self.n_epoch):
            this_epoch = []
            for row, y in zip(X_train.values.tolist(), y_train):
                y_hat = self.predict_proba(row, self.coef_)
                this_epoch.append((y_hat - y) ** 2)
                self.change_weights(row, self.l_rate * (y_hat - y) * y_hat * (1 - y_hat))
            self.errors.append(this_epoch)

    def fit_log_loss(self, X_train, y_train):
        N = len(X_train)
        self.coef_ = [0] * (X_train.shape[1] + 1)
        self.errors = []
        for _ in range(self.n_epoch):
            this_epoch = []
            for row, y in zip(X_train.values.tolist(), y_train):
                y_hat = self.predict_proba(row, self.coef_)
                this_epoch.append(-1 / N * (y * math.log(y_hat) + (1 - y) * math.log(1 - y_hat)))
                self.change_weights(row, self.l_rate * (y_hat - y) / N)
            self.errors.append(this_epoch)

    def predict(self, X_test, cut_off=0.5):
        return [0 if self.predict_proba(row, self.coef_) < cut_off else 1 for row in X_test.values]

data = load_breast_cancer(as_frame=True)
X = data['data'][['worst concave points', 'worst perimeter', 'worst radius']]
X = (X - X.mean()) / X.std()
X_train, X_test, y_train, y_test = train_test_split(X, data['target'], train_size=0.8, random_state=43)

model1 = CustomLogisticRegression(n_epoch=1000)
model1.fit_mse(X_train, y_train)
model2 = CustomLogisticRegression(n_epoch=1000)
model2.fit_log_loss(X_train, y_train)
model3 = LogisticRegression()
model3.fit(X_train, y_train)

d = {}
d['mse_accuracy'] = accuracy_score(y_test, model1.predict(X_test))
d['logloss_accuracy'] = accuracy_score(y_test, model2.predict(X_test))
d['sklearn_accuracy'] = accuracy_score(y_test, model3.predict(X_test))
d['mse_error_first'] = model1.errors[0]
d['mse_error_last'] = model1.errors[-1]
d['logloss_error_first'] = model2.errors[1]
d['logloss_error_last'] = model2.errors[-1]
print(d)
plt.plot(d['mse_error_last'])
plt.show()
