"""The data that the programs of stages 1 to 4 load."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from checker.cases import Wrong
from checker.imports import when_imported

FEATURES = ["worst concave points", "worst perimeter", "worst radius"]


def real_data() -> Any:
    return loader_giving(None)


@contextmanager
def loader_giving(altered: Any) -> Iterator[None]:
    """Require a call to scikit-learn's loader, and have it give the columns of `altered` in place of its own."""
    calls = []

    @when_imported("sklearn.datasets")
    def wrap_loader(datasets: Any) -> None:
        load = datasets.load_breast_cancer

        def load_breast_cancer(*, return_X_y: bool = False, as_frame: bool = False) -> Any:
            calls.append(True)
            if altered is None:
                return load(return_X_y=return_X_y, as_frame=as_frame)
            data = _with_columns(load(as_frame=True), altered, as_frame)
            return (data.data, data.target) if return_X_y else data

        datasets.load_breast_cancer = load_breast_cancer

    yield
    if not calls:
        raise Wrong(
            "Your program never calls load_breast_cancer from sklearn.datasets. "
            "Load the data with it, and compute the result from that data."
        )


def _with_columns(data: Any, altered: Any, as_frame: bool) -> Any:
    data.frame[list(altered)] = altered
    data.data, data.target = data.frame.drop(columns="target"), data.frame["target"].copy()
    if not as_frame:
        data.data, data.target = data.data.to_numpy().copy(order="C"), data.target.to_numpy(copy=True)
        data.frame = None
    return data
