from typing import Any

import numpy as np

from checker.cases import Code, Program, case, table
from stages import cancer, forms
from stages.training_sets import X_and_y, labelled_rows

FORMS = {"fit_mse": forms.EARLY_FIT, "coef_": forms.EARLY_COEF}

train = table(lambda rng: labelled_rows(rng, 5, 3))
test = table(lambda rng: labelled_rows(rng, 12, 3))
wide = table(lambda rng: labelled_rows(rng, 7, 5))


def fitted(code: Code, X: Any, y: Any, **settings: Any) -> Any:
    model = code.CustomLogisticRegression(**settings)
    model.fit_mse(X, y)
    return model


@case
def one_epoch(code: Code, train: Any) -> Any:
    """fit_mse for one epoch"""
    return fitted(code, *X_and_y(train), l_rate=0.5, n_epoch=1).coef_


@case
def five_epochs(code: Code, train: Any) -> Any:
    """fit_mse for five epochs"""
    return fitted(code, *X_and_y(train), l_rate=0.8, n_epoch=5).coef_


@case
def five_features(code: Code, wide: Any) -> Any:
    """fit_mse with five features"""
    return fitted(code, *X_and_y(wide), l_rate=0.5, n_epoch=2).coef_


@case
def no_intercept(code: Code, train: Any) -> Any:
    """fit_mse with fit_intercept=False"""
    return fitted(code, *X_and_y(train), fit_intercept=False, l_rate=0.5, n_epoch=3).coef_


@case(guard=True)
def zero_start(code: Code) -> Any:
    """the weights start at zero"""
    # With a tiny rate no weight moves. If the rate is typed in, only the bias does.
    model = fitted(code, np.zeros((4, 3)), np.array([1, 0, 1, 1]), l_rate=1e-20, n_epoch=1)
    return "still at 0" if np.sum(np.abs(model.coef_) > 1e-12) <= 1 else "not at 0"


@case(guard=True)
def repeatable(code: Code, test: Any) -> Any:
    """two models trained alike end alike"""
    one, other = (fitted(code, *X_and_y(test), l_rate=0.5, n_epoch=2).coef_ for _ in range(2))
    return "the same weights" if np.array_equal(one, other, equal_nan=True) else "other weights"


@case
def second_fit(code: Code, train: Any, test: Any) -> Any:
    """a second fit starts again from zero"""
    model = fitted(code, *X_and_y(test), l_rate=0.5, n_epoch=2)
    model.fit_mse(*X_and_y(train))
    return model.coef_


@case(guard=True)
def settings_kept(code: Code, train: Any) -> Any:
    """a fit leaves the settings alone"""
    model = fitted(code, *X_and_y(train), l_rate=0.5, n_epoch=2)
    return [model.fit_intercept, model.l_rate, model.n_epoch]


@case
def predict(code: Code, train: Any, test: Any) -> Any:
    """predict"""
    # With only one class to learn from, the bias grows large enough to decide some rows.
    X, y = X_and_y(train)
    models = [fitted(code, X, labels, l_rate=0.8, n_epoch=5) for labels in (y, np.ones_like(y))]
    return [model.predict(np.vstack([X_and_y(test)[0], -X / 10])) for model in models]


@case
def predict_no_intercept(code: Code, train: Any, test: Any) -> Any:
    """predict with fit_intercept=False"""
    model = fitted(code, *X_and_y(train), fit_intercept=False, l_rate=0.5, n_epoch=3)
    return model.predict(X_and_y(test)[0])


@case
def cut_offs(code: Code, train: Any, test: Any) -> Any:
    """predict with other cut-offs"""
    model = fitted(code, *X_and_y(train), l_rate=0.5, n_epoch=2)
    return [model.predict(X_and_y(test)[0], cut_off=cut_off) for cut_off in (0.3, 0.45, 0.55, 0.7)]


@case(guard=True)
def at_cut_off(code: Code, train: Any) -> Any:
    """predict exactly at the cut-off"""
    # Rows of zeros have t = 0. The tiny rate keeps p at 0.5 even for a model that wrongly has a bias.
    model = fitted(code, *X_and_y(train), fit_intercept=False, l_rate=1e-20, n_epoch=1)
    return model.predict(np.zeros((2, 3)), cut_off=0.5)


printout = Program(
    "the program prints the weights and the accuracy",
    "stage2.py",
    cancer.real_data,
    weight=3,
    least_digits_of={"accuracy": 2},
)
