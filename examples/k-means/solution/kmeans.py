"""k-means from scratch."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def distances(points: Array, centres: Array) -> Any:
    gaps = points[:, np.newaxis] - centres
    return np.sqrt((gaps**2).sum(axis=2))


def assign(points: Array, centres: Array) -> Any:
    return distances(points, centres).argmin(axis=1)


class KMeans:
    def __init__(self, k: int, rounds: int = 10) -> None:
        self.k = k
        self.rounds = rounds

    def fit(self, points: Array) -> None:
        centres = points[: self.k].astype(float)
        for _ in range(self.rounds):
            labels = assign(points, centres)
            for label in np.unique(labels):
                centres[label] = points[labels == label].mean(axis=0)
        self.centres_ = centres
