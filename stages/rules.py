"""What holds for every stage. A worker imports this before the learner's code."""

import copy
import functools
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from checker.cases import Wrong, running_methods
from checker.imports import when_imported

CLASSES = {"CustomLogisticRegression", "CustomSoftmaxRegression", "CustomOrdinalRegression"}
FITS = {"fit", "fit_mse", "fit_log_loss", "fit_log_odds", "fit_perceptron"}


def _is_learners_model(value: object) -> bool:
    # Stage 4 checks only the program, so there the class may have another name.
    return any(kind.__name__ in CLASSES or "fit_mse" in vars(kind) for kind in type(value).__mro__)


def _trains_for_learner(estimator: object) -> bool:
    """Whether the learner's model inherits this fit, or one of its own fit methods is running."""
    return _is_learners_model(estimator) or any(
        name in FITS and _is_learners_model(owner) for owner, name in running_methods()
    )


def _not_for_learner(method: Callable[..., Any], predictors: type | tuple[type, ...]) -> Callable[..., Any]:
    @functools.wraps(method)
    def guarded(estimator: Any, *args: Any, **options: Any) -> Any:
        # A class that takes only a mixin from the library has no fit of the library's.
        models = [
            kind.__name__
            for kind in type(estimator).__mro__
            if kind.__module__.startswith(("sklearn.", "statsmodels.")) and hasattr(kind, "fit")
        ]
        if models and isinstance(estimator, predictors) and _trains_for_learner(estimator):
            raise Wrong(
                f"This hands the training to a library's {models[0]}. The course is from scratch: "
                "write the steps of the task yourself."
            )
        return method(estimator, *args, **options)

    return guarded


@when_imported("sklearn.base")
def _from_scratch(base: ModuleType) -> None:
    # Every fit and partial_fit starts by validating its parameters. Scalers and encoders stay allowed.
    validate = base.BaseEstimator._validate_params
    base.BaseEstimator._validate_params = _not_for_learner(
        validate, (base.ClassifierMixin, base.RegressorMixin)
    )


@when_imported("statsmodels.base.model")
def _without_statsmodels(model: ModuleType) -> None:
    model.Model.__init__ = _not_for_learner(model.Model.__init__, object)


@when_imported("sklearn.datasets")
def _read_data_once(datasets: ModuleType) -> None:
    """After `warm_up`, a forked worker gets a copy of the same numbers without parsing their file again."""
    read = functools.cache(datasets._base.load_csv_data)

    def load_csv_data(data_file_name: str, **options: Any) -> Any:
        # Always by position, since the cache would take a keyword for another argument.
        return copy.deepcopy(read(data_file_name, **options))

    datasets._base.load_csv_data = load_csv_data


def warm_up() -> None:
    """Go through a typical program, so that forked workers find the libraries' lazy parts loaded."""
    X, y = _prepare_data()
    # These two are slow to import, so they are left alone until a submission has needed them.
    if models := sys.modules.get("sklearn.linear_model"):
        models.LogisticRegression().fit(X, y).score(X, y)
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.subplots()[1].plot(y)
        pyplot.close("all")


@functools.cache
def _prepare_data() -> tuple[Any, Any]:
    from sklearn.datasets import load_breast_cancer
    from sklearn.metrics import accuracy_score
    from sklearn.model_selection import train_test_split
    from sklearn.preprocessing import StandardScaler

    for _ in range(3):
        X, y = load_breast_cancer(return_X_y=True, as_frame=True)
        X = X[list(X.columns[:2])]
        X = (X - X.mean()) / X.std()
        StandardScaler().fit_transform(X)
        accuracy_score(y, y)
        repr(
            [
                train_test_split(*data, train_size=0.5, random_state=0)
                for data in [(X, y), (X.values, y.values)]
            ]
        )
    return X, y
