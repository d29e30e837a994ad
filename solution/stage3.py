"""The program of stage 3."""

from logistic import FEATURES, CustomLogisticRegression, accuracy, load_data

X_train, X_test, y_train, y_test = load_data(FEATURES)
model = CustomLogisticRegression(fit_intercept=True, l_rate=0.01, n_epoch=1000)
model.fit_log_loss(X_train, y_train)
print({"coef_": model.coef_.tolist(), "accuracy": accuracy(model, X_test, y_test)})
