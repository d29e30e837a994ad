"""The data that the programs of stages 1 to 4 load."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from checker.cases import Wrong
from checker.imports import when_imported

FEATURES = ["worst concave points", "worst perimeter", "worst radius"]
COLUMNS = [27, 22, 20]  # where they are in scikit-learn's file


def real_data() -> Any:
    return loader_giving(None)


@contextmanager
def loader_giving(altered: Any) -> Iterator[None]:
    """Require a call to scikit-learn's loader, and have it give the columns of `altered` in place of its own."""
    calls = []

    # The numbers are replaced as they are read from the file. The real loader then builds its result, so dtypes,
    # memory layout and read-only views are those that the program meets under plain Python.
    @when_imported("sklearn.datasets")
    def wrap_reader(datasets: Any) -> None:
        read = datasets._base.load_csv_data

        def load_csv_data(data_file_name: str, **options: Any) -> Any:
            data, target, *rest = read(data_file_name, **options)
            if data_file_name == "breast_cancer.csv":
                calls.append(True)
                if altered is not None:
                    data[:, COLUMNS] = altered[FEATURES]
                    target[:] = altered["target"]
            return data, target, *rest

        datasets._base.load_csv_data = load_csv_data

    yield
    if not calls:
        raise Wrong(
            "Your program never calls load_breast_cancer from sklearn.datasets. "
            "Load the data with it, and compute the result from that data."
        )
