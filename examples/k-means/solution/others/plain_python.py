"""A right solution with no numpy."""

import math
from statistics import fmean
from typing import Any


def distances(points: Any, centres: Any) -> list[list[float]]:
    return [[math.dist(point, centre) for centre in centres] for point in points]


def assign(points: Any, centres: Any) -> list[int]:
    return [row.index(min(row)) for row in distances(points, centres)]


class KMeans:
    def __init__(self, k: int, rounds: int = 10) -> None:
        self.k, self.rounds = k, rounds

    def fit(self, points: Any) -> "KMeans":
        self.centres_ = [list(point) for point in points[: self.k]]
        for _ in range(self.rounds):
            clusters: dict[int, list[Any]] = {}
            for point, label in zip(points, assign(points, self.centres_), strict=True):
                clusters.setdefault(label, []).append(point)
            for label, members in clusters.items():
                self.centres_[label] = [fmean(column) for column in zip(*members, strict=True)]
        return self
