"""Logistic regression from scratch. To read what to do, run: check task"""


class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100): ...  # replace the dots with your code

    def sigmoid(self, t): ...  # replace the dots with your code

    def predict_proba(self, row, coef_): ...  # replace the dots with your code


# Your program goes below: load the data, and print the result that the task asks for.
