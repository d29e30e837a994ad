# -*- coding: utf-8 -*-
# Práctica 1: regresión logística
import matplotlib.pyplot as plt
import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split


class CustomLogisticRegression:

    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch
        self.coef_ = None

    def sigmoid(self, z):
        return 1 / (1 + np.exp(-np.clip(z, -500, 500)))

    def predict_proba(self, fila, pesos):
        if self.fit_intercept:
            fila = np.append(1, fila)  # término independiente
        return self.sigmoid(np.sum(np.multiply(fila, pesos)))

    def fit_mse(self, X_train, y_train):
        pass

    def predict(self, X_test, cut_off=0.5):
        ...


datos = load_breast_cancer(as_frame=True)
X = datos.data[['worst concave points', 'worst perimeter']].copy()
for col in X.columns:
    X[col] = (X[col] - np.mean(X[col])) / np.std(X[col])
X_train, X_test, y_train, y_test = train_test_split(X, datos.target, train_size=0.8, random_state=43)

modelo = CustomLogisticRegression()
lista = []
for i in range(10):
    p = modelo.predict_proba(X_test.iloc[i], [0.77001597, -2.12842434, -2.39305793])
    print(f'fila {i} → {p:.1%}')
    lista.append(round(p, 5))
print('Probabilidades:', lista)
print('Clases reales:', y_test[:5].tolist(), '¡listo!')

plt.bar(range(10), lista)
plt.savefig('probabilidades.png')
plt.show()
