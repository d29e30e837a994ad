from typing import Any

from stages.clouds import cloud

from checker.cases import Code, case, table

far_points = table(lambda rng: cloud(rng, 15, 5))


@case
def more_columns(code: Code, far_points: Any) -> Any:
    """distances with more columns"""
    return code.distances(far_points.to_numpy()[4:], far_points.to_numpy()[:4])


@case
def more_centres(code: Code, far_points: Any) -> Any:
    """assign with more centres"""
    return code.assign(far_points.to_numpy()[6:], far_points.to_numpy()[:6])
