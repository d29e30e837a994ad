from typing import Any

import numpy as np
from stages.clouds import cloud

from checker.cases import Code, case, table

points = table(lambda rng: cloud(rng, 60, 2))


def centres(code: Code, points: Any, k: int, rounds: int) -> Any:
    model = code.KMeans(k, rounds=rounds)
    model.fit(np.array(points))
    return model.centres_


@case(guard=True)
def settings(code: Code) -> Any:
    """the constructor keeps its settings"""
    model = code.KMeans(3)
    return [model.k, model.rounds]


@case
def one_round(code: Code, points: Any) -> Any:
    """fit for one round"""
    return centres(code, points, k=3, rounds=1)


@case
def three_rounds(code: Code, points: Any) -> Any:
    """fit for three rounds"""
    return centres(code, points, k=4, rounds=3)


@case
def no_points(code: Code) -> Any:
    """a centre with no points stays where it is"""
    return centres(code, [[1.234, 2.345], [1.234, 2.345], [4.0, 7.0]], k=2, rounds=1)
