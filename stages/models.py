"""Calls that the cases of stages 5 to 12 share."""

from typing import Any

from stages.training_sets import X_and_y


def fitted(kind: Any, table: Any, **settings: Any) -> Any:
    """A model of this class, after its `fit` on a test set."""
    model = kind(**settings)
    model.fit(*X_and_y(table))
    return model


def settings_of(model: Any, names: Any) -> dict[str, Any]:
    return {name: getattr(model, name) for name in names}


def defaults_and_choices(kind: Any, **chosen: Any) -> list[Any]:
    """These settings of a model made with no arguments, and then of one made with them."""
    return [getattr(model, name) for model in (kind(), kind(**chosen)) for name in chosen]
