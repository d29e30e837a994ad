"""Judge an answer by a threshold or a property, where right answers need not be the reference's."""

import math
from itertools import pairwise
from typing import Any

from checker.course.fixtures import CaseFixture, Goal
from checker.judge.score.compare import ABSOLUTE_DRIFT, RELATIVE_DRIFT, is_number, leaves, wrong_parts


def measured(case: CaseFixture, got: Any) -> list[float] | None:
    """The numbers that the goal is about, or None if the answer is not of a kind that has them."""
    goal, values = case.goal, leaves(got)
    assert goal
    if goal.measure and len(values) != len(goal.truth):
        return None
    if goal.measure == "accuracy":
        return [sum(value == label for value, label in zip(values, goal.truth, strict=True)) / len(values)]
    if not values or not all(is_number(value) and not isinstance(value, bool) for value in values):
        return None
    if goal.measure == "rmse":
        return [math.dist(values, goal.truth) / math.sqrt(len(values))]
    # Code may stop early, so a list that must fall can have any length.
    return values if (len(values) > 1 if goal.falls else len(values) == len(leaves(case.expected))) else None


def outside(goal: Goal, numbers: list[float]) -> int | None:
    """The index of the first number that misses a threshold."""
    low = -math.inf if goal.at_least is None else goal.at_least - ABSOLUTE_DRIFT
    high = math.inf if goal.at_most is None else goal.at_most + ABSOLUTE_DRIFT
    return next((at for at, number in enumerate(numbers) if not low <= number <= high), None)


def first_rise(numbers: list[float]) -> int | None:
    return next((at for at, pair in enumerate(pairwise(numbers), 1) if _is_above(pair[1], pair[0])), None)


def is_met(case: CaseFixture, got: Any) -> bool:
    goal, numbers = case.goal, measured(case, got)
    if not goal or not numbers:
        return False
    if goal.falls:
        return first_rise(numbers) is None and _is_above(numbers[0], numbers[-1])
    return outside(goal, numbers) is None


def missed(case: CaseFixture, got: Any) -> dict[str, Any]:
    """Nothing if the goal is met. Otherwise what a mistake is known by, as `wrong_parts` gives it."""
    if is_met(case, got):
        return {}
    # Two wrong models often have one accuracy, so it stands for the predictions only if the author allows that.
    if case.goal and case.goal.measure and case.within is not None and (numbers := measured(case, got)):
        return {"": numbers[0]}
    return wrong_parts(case, None, got) or {"": None}


def _is_above(one: float, other: float) -> bool:
    return one - other > ABSOLUTE_DRIFT + RELATIVE_DRIFT * abs(other)
