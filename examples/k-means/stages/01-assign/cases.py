from typing import Any

import numpy as np
from stages.clouds import cloud

from checker.cases import Code, case, table

points = table(lambda rng: cloud(rng, 12, 2))


@case
def distances(code: Code, points: Any) -> Any:
    """distances on points.csv"""
    return code.distances(points.to_numpy(), points.to_numpy()[:3])


@case
def assign(code: Code, points: Any) -> Any:
    """assign on points.csv"""
    return code.assign(points.to_numpy(), points.to_numpy()[:3])


@case(guard=True)
def tie(code: Code) -> Any:
    """assign takes the first of two equally near centres"""
    return code.assign(np.array([[0.0, 0.0], [2.0, 0.0]]), np.array([[-1.0, 0.0], [1.0, 0.0], [3.0, 0.0]]))
