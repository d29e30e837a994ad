"""How good a prediction is."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def mean_squared_error(y: NDArray[Any], predicted: NDArray[Any]) -> Any:
    return np.mean((y - predicted) ** 2)


def r_squared(y: NDArray[Any], predicted: NDArray[Any]) -> Any:
    baseline = np.mean((y - np.mean(y)) ** 2)
    return 1 - mean_squared_error(y, predicted) / baseline
