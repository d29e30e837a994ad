"""Stages 2 and 3 ask the same questions, each of its own fit method."""

from typing import Any

import numpy as np

from checker.cases import Code, Program, case, table
from stages import cancer, forms
from stages.training_sets import X_and_y, labelled_rows


def questions(fit: str, script: str) -> dict[str, Any]:
    """The names that a stage's cases.py would define."""

    def fitted(code: Code, X: Any, y: Any, **settings: Any) -> Any:
        model = code.CustomLogisticRegression(**settings)
        getattr(model, fit)(X, y)
        return model

    @case(name=f"{fit} for one epoch")
    def one_epoch(code: Code, train: Any) -> Any:
        return fitted(code, *X_and_y(train), l_rate=0.5, n_epoch=1).coef_

    @case(name=f"{fit} for five epochs")
    def five_epochs(code: Code, train: Any) -> Any:
        return fitted(code, *X_and_y(train), l_rate=0.8, n_epoch=5).coef_

    @case(name=f"{fit} with five features")
    def five_features(code: Code, wide: Any) -> Any:
        return fitted(code, *X_and_y(wide), l_rate=0.5, n_epoch=2).coef_

    @case(name=f"{fit} with fit_intercept=False")
    def no_intercept(code: Code, train: Any) -> Any:
        return fitted(code, *X_and_y(train), fit_intercept=False, l_rate=0.5, n_epoch=3).coef_

    @case(name="the weights start at zero")
    def zero_start(code: Code) -> Any:
        # With a tiny rate no weight moves; and if the rate is typed in, only the bias does.
        model = fitted(code, np.zeros((4, 3)), np.array([1, 0, 1, 1]), l_rate=1e-20, n_epoch=1)
        return "still at 0" if np.sum(np.abs(model.coef_) > 1e-12) <= 1 else "not at 0"

    @case(name="two models trained alike end alike")
    def repeatable(code: Code, test: Any) -> Any:
        one, other = (fitted(code, *X_and_y(test), l_rate=0.5, n_epoch=2).coef_ for _ in range(2))
        return "the same weights" if np.array_equal(one, other, equal_nan=True) else "other weights"

    @case(name="a second fit starts afresh")
    def second_fit(code: Code, train: Any, test: Any) -> Any:
        model = fitted(code, *X_and_y(test), l_rate=0.5, n_epoch=2)
        getattr(model, fit)(*X_and_y(train))
        return model.coef_

    @case(name="a fit leaves the settings alone")
    def settings_kept(code: Code, train: Any) -> Any:
        model = fitted(code, *X_and_y(train), l_rate=0.5, n_epoch=2)
        return [model.fit_intercept, model.l_rate, model.n_epoch]

    @case(name="predict")
    def predict(code: Code, train: Any, test: Any) -> Any:
        # With only one class to learn from, the bias grows large enough to decide some rows.
        X, y = X_and_y(train)
        models = [fitted(code, X, labels, l_rate=0.8, n_epoch=5) for labels in (y, np.ones_like(y))]
        return [model.predict(np.vstack([X_and_y(test)[0], -X / 10])) for model in models]

    @case(name="predict with fit_intercept=False")
    def predict_no_intercept(code: Code, train: Any, test: Any) -> Any:
        return fitted(code, *X_and_y(train), fit_intercept=False, l_rate=0.5, n_epoch=3).predict(
            X_and_y(test)[0]
        )

    @case(name="predict with other cut-offs")
    def cut_offs(code: Code, train: Any, test: Any) -> Any:
        model = fitted(code, *X_and_y(train), l_rate=0.5, n_epoch=2)
        return [model.predict(X_and_y(test)[0], cut_off=cut_off) for cut_off in (0.3, 0.45, 0.55, 0.7)]

    @case(name="predict exactly at the cut-off")
    def at_cut_off(code: Code, train: Any) -> Any:
        # Rows of zeros have t = 0. The tiny rate keeps p at 0.5 even for a model that wrongly has a bias.
        model = fitted(code, *X_and_y(train), fit_intercept=False, l_rate=1e-20, n_epoch=1)
        return model.predict(np.zeros((2, 3)), cut_off=0.5)

    return {
        "FORMS": {fit: forms.FIT, "coef_": forms.COEF, "predict": forms.PREDICT},
        "train": table(lambda rng: labelled_rows(rng, 5, 3)),
        "test": table(lambda rng: labelled_rows(rng, 12, 3)),
        "wide": table(lambda rng: labelled_rows(rng, 7, 5)),
        **{each.ask.__name__: each for each in (one_epoch, five_epochs, five_features, no_intercept)},
        **{each.ask.__name__: each for each in (zero_start, repeatable, second_fit, settings_kept)},
        **{each.ask.__name__: each for each in (predict, predict_no_intercept, cut_offs, at_cut_off)},
        "printout": Program(
            "the program prints the weights and the accuracy",
            script,
            cancer.real_data,
            weight=3,
            least_digits_of={"accuracy": 2},
        ),
    }
