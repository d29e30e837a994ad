from math import exp
import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split

class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        s = 1 / 1 + exp(-t)
        return s

    def predict_proba(self, row, coef_):
        row = list(row)
        if self.fit_intercept:
            row.insert(0, 1)
        total = 0
        for a, b in zip(row, coef_):
            total += a * b
        return self.sigmoid(total)

data = load_breast_cancer()
df = pd.DataFrame(data.data, columns=data.feature_names)
df = df[['worst concave points', 'worst perimeter']]
df = (df - df.mean()) / df.std()
X_train, X_test, y_train, y_test = train_test_split(df, data.target, train_size=0.8, random_state=43)
logreg = CustomLogisticRegression()
output = []
for index, row in X_test.head(10).iterrows():
    output.append(round(logreg.predict_proba(row, [0.77001597, -2.12842434, -2.39305793]), 5))
print(output)
