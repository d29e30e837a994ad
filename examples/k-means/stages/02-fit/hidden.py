from typing import Any

from stages.clouds import cloud

from checker.cases import Code, case, table

wide_points = table(lambda rng: cloud(rng, 80, 4))


@case(weight=2)
def more_columns(code: Code, wide_points: Any) -> Any:
    """fit with more columns"""
    trained = code.KMeans(5, rounds=2)
    trained.fit(wide_points.to_numpy())
    return trained.centres_
