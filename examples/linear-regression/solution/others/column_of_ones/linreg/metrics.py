from typing import Any


def mean_squared_error(y: Any, predicted: Any) -> Any:
    return sum((a - b) ** 2 for a, b in zip(y, predicted, strict=True)) / len(y)


def r_squared(y: Any, predicted: Any) -> Any:
    means = [sum(y) / len(y)] * len(y)
    return 1 - mean_squared_error(y, predicted) / mean_squared_error(y, means)
