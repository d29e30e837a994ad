from typing import Any

import pandas as pd
from logistic import (
    FEATURES,
    CustomLogisticRegression,
    accuracy,
    error_curve,
    load_data,
    log_loss,
    squared_error,
)
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

from checker.evidence import evidence
from stages.cancer_evidence import ACCURACY, FIVE_DECIMALS, answer, fixtures, trained

ACCURACIES = ["mse_accuracy", "logloss_accuracy", "sklearn_accuracy"]

# From 0.5. The choice of ddof scales t by 1.001, which moves such a probability far less.
CLEARANCE = 0.01


@evidence(within=FIVE_DECIMALS)
def ranges() -> Any:
    """the published ranges of the four curves"""
    X, _, y, _ = load_data(FEATURES)
    curves = [
        error_curve(trained(fit, 1000), X, y, error, epoch)
        for fit, error in (("fit_mse", squared_error), ("fit_log_loss", log_loss))
        for epoch in (0, 999)
    ]
    published = [[0.00003, 0.00081], [0.0, 0.00219], [0.00149, 0.00153], [0.0, 0.00576]]
    return [[min(curve), max(curve)] for curve in curves], published


@evidence(within=1e-15)
def accuracies() -> Any:
    """the published accuracy of all three models on the real data"""
    X_train, X_test, y_train, y_test = load_data(FEATURES)
    library = LogisticRegression().fit(X_train, y_train)
    models = [trained("fit_mse", 1000), trained("fit_log_loss", 1000), library]
    return [accuracy(model, X_test, y_test) for model in models], [ACCURACY] * 3


@evidence
def altered_accuracies_differ() -> Any:
    """on the altered data the three accuracies differ at two digits"""
    printed = answer(4, "printout")
    return len({round(printed[key], 2) for key in ACCURACIES}), 3


@evidence
def altered_accuracies_are_steady() -> Any:
    """on the altered data every right way, either ddof included, gives the same accuracies"""
    ways = [answer(4, "printout", variant) for variant in fixtures(4).expected.variants]
    found = [[way[key] for key in ACCURACIES] for way in ways]
    return found, [found[0]] * len(found)


@evidence
def altered_rows_are_clear_of_the_cut_off() -> Any:
    """on the altered data no model puts a test row near the cut-off"""
    data = pd.DataFrame(fixtures(4).tables["altered_cancer"])
    X = ((data - data.mean()) / data.std())[FEATURES].to_numpy()
    X_train, X_test, y_train, _ = train_test_split(
        X, data["target"].to_numpy(), train_size=0.8, random_state=43
    )
    p = {"sklearn": LogisticRegression().fit(X_train, y_train).predict_proba(X_test)[:, 1]}
    for fit in ("fit_mse", "fit_log_loss"):
        model = CustomLogisticRegression(l_rate=0.01, n_epoch=1000)
        getattr(model, fit)(X_train, y_train)
        p[fit] = model.predict_proba(X_test, model.coef_)
    return {name: int(sum(abs(p[name] - 0.5) < CLEARANCE)) for name in p}, dict.fromkeys(p, 0)
