"""The data of the experiments that the tasks of stages 5 to 11 quote, for their `evidence.py`."""

from typing import Any

import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler


def split_and_scaled(load: Any = load_breast_cancer) -> tuple[Any, Any, Any, Any]:
    """X_train, y_train, X_test and y_test, as stage 6 prepares them."""
    X_train, X_test, y_train, y_test = train_test_split(
        *load(return_X_y=True), test_size=0.2, random_state=42
    )
    scaler = StandardScaler().fit(X_train)
    return scaler.transform(X_train), y_train, scaler.transform(X_test), y_test


def library_model(l1_ratio: float = 0.0, **settings: Any) -> Any:
    """Before version 1.8, scikit-learn also wants the penalty by name. From 1.10, it wants 1 / C as alpha."""
    defaults = LogisticRegression().get_params()
    if "alpha" in defaults and "C" in settings:
        settings["alpha"] = 1 / settings.pop("C")
    if defaults.get("penalty") != "l2":
        return LogisticRegression(l1_ratio=l1_ratio, **settings)
    if l1_ratio in (0, 1):
        return LogisticRegression(penalty="l1" if l1_ratio else "l2", **settings)
    return LogisticRegression(penalty="elasticnet", l1_ratio=l1_ratio, **settings)


def bias_first(model: Any) -> Any:
    """A scikit-learn model's weights, laid out as the course's."""
    return np.column_stack([model.intercept_, model.coef_]).squeeze()
