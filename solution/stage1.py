"""The program of stage 1."""

import numpy as np
from logistic import CustomLogisticRegression, load_data

X_train, X_test, y_train, y_test = load_data(["worst concave points", "worst perimeter"])
model = CustomLogisticRegression(fit_intercept=True)
coef_ = np.array([0.77001597, -2.12842434, -2.39305793])
print([float(model.predict_proba(row, coef_)) for row in X_test[:10]])
