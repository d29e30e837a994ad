from dataset import get_split
from logreg import CustomLogisticRegression

WEIGHTS = [0.77001597, -2.12842434, -2.39305793]

X_train, X_test, y_train, y_test = get_split(["worst concave points", "worst perimeter"])
model = CustomLogisticRegression(fit_intercept=True)
print([model.predict_proba(x, WEIGHTS) for x in X_test[:10]])
