from typing import Any

import numpy as np
from numpy.random import Generator

from checker.cases import Code, Program, case, table
from stages import cancer, forms

FORMS = {"sigmoid": forms.EARLY_SIGMOID, "predict_proba": forms.EARLY_PREDICT_PROBA}

COEF = np.array([0.77001597, -2.12842434, -2.39305793])


def cancer_test_rows(first: int) -> Any:
    from sklearn.datasets import load_breast_cancer
    from sklearn.model_selection import train_test_split

    X = load_breast_cancer(as_frame=True).data[cancer.FEATURES[:2]]
    _, X_test = train_test_split((X - X.mean()) / X.std(), train_size=0.8, random_state=43)
    return X_test[first : first + 4]


example_1 = table(lambda rng: cancer_test_rows(0))
example_2 = table(lambda rng: cancer_test_rows(4))
example_3 = table(lambda rng: cancer_test_rows(11))


@table
def rows(rng: Generator) -> Any:
    return {
        f"x{number}": rng.choice([-1, 1], 3) * rng.uniform(0.2, 1.2, 3).round(2) for number in range(1, 5)
    }


@table
def weights(rng: Generator) -> Any:
    # The bias is negative, and so is never the one of the example sets.
    return {
        "coef": np.array([-1, 1, -1, -1, 1]) * rng.permutation([0.3, 0.5, 0.7, 0.9, 1.1])
        + rng.uniform(-0.05, 0.05, 5).round(2)
    }


def probabilities(code: Code, X: Any, coef: Any, fit_intercept: bool = True) -> Any:
    model = code.CustomLogisticRegression(fit_intercept=fit_intercept)
    return [model.predict_proba(row, np.array(coef)) for row in np.array(X)]


@case
def settings(code: Code) -> Any:
    """the constructor keeps its settings"""
    default = code.CustomLogisticRegression()
    chosen = code.CustomLogisticRegression(fit_intercept=False, l_rate=0.25, n_epoch=7)
    return [
        getattr(model, name) for model in (default, chosen) for name in ("fit_intercept", "l_rate", "n_epoch")
    ]


@case
def sigmoid(code: Code, weights: Any) -> Any:
    """sigmoid"""
    model = code.CustomLogisticRegression()
    return [model.sigmoid(t) for t in (2.0, 0.0, -1.5, 9.0, -9.0, *weights["coef"][:2].tolist())]


@case(advice="It overflows at t = -1000, where the answer is 0. math.exp does that; np.exp does not raise.")
def sigmoid_far_out(code: Code) -> Any:
    """sigmoid far from zero"""
    model = code.CustomLogisticRegression()
    return [model.sigmoid(-1000.0), model.sigmoid(1000.0)]


@case
def on_example_1(code: Code, example_1: Any) -> Any:
    """predict_proba on example-1.csv"""
    return probabilities(code, example_1, COEF)


@case
def on_example_2(code: Code, example_2: Any) -> Any:
    """predict_proba on example-2.csv"""
    return probabilities(code, example_2, COEF)


@case
def on_example_3(code: Code, example_3: Any) -> Any:
    """predict_proba on example-3.csv"""
    return probabilities(code, example_3, COEF)


@case
def four_features(code: Code, rows: Any, weights: Any) -> Any:
    """predict_proba with four features and other weights"""
    return probabilities(code, rows, weights["coef"])


@case
def no_intercept(code: Code, rows: Any, weights: Any) -> Any:
    """predict_proba with fit_intercept=False"""
    return probabilities(code, rows, weights["coef"][1:], fit_intercept=False)


printout = Program("the program prints ten probabilities", "stage1.py", cancer.real_data, weight=3)
