"""Show the learner's value beside the threshold or the property that a case asks for."""

from typing import Any

from checker.course.fixtures import CaseFixture, Goal
from checker.judge.explain.contrast import show
from checker.judge.score.compare import leaves
from checker.judge.score.goals import first_rise, measured, outside

MEASURES = {"accuracy": "an accuracy of ", "rmse": "a root mean squared error of ", "": ""}


def shortfall(case: CaseFixture, got: Any) -> list[str]:
    """For an answer that misses the goal."""
    goal, numbers = case.goal, measured(case, got)
    assert goal
    expected = f"expected  {_wanted(goal)}"
    if not numbers:
        count = len(goal.truth or leaves(case.expected))
        kind = "one number" if count == 1 else f"{count} {'predictions' if goal.measure else 'numbers'}"
        kind = "two numbers or more" if goal.falls else kind
        return [expected, f"got       {show(got, case.digits)}", f"The result should be {kind}."]
    at = (first_rise(numbers) if goal.falls else outside(goal, numbers)) or 0
    if len(numbers) == 1:
        # Rounded as usual, a near miss would look like the threshold itself.
        rounds_to_a_pass = outside(goal, [round(numbers[0], case.digits)]) is None
        return [
            expected,
            f"got       {MEASURES[goal.measure]}{show(numbers[0], 10 if rounds_to_a_pass else case.digits)}",
        ]
    remark = f"first miss at index {at}"
    if goal.falls:
        remark = f"it rises at index {at}" if at else "the last is no lower than the first"
    return [expected, f"got       {show(numbers, case.digits, at)}", f"          ({remark})"]


def achievement(case: CaseFixture, got: Any) -> str:
    """For an answer that passes. Empty unless one number was held to a threshold."""
    numbers = measured(case, got) if case.goal else None
    if not case.goal or not numbers or len(numbers) > 1:
        return ""
    return f"got {MEASURES[case.goal.measure]}{show(numbers[0], case.digits)} (needed: {_limits(case.goal)})"


def _wanted(goal: Goal) -> str:
    return "values that fall, and never rise" if goal.falls else MEASURES[goal.measure] + _limits(goal)


def _limits(goal: Goal) -> str:
    limits = (("at least", goal.at_least), ("at most", goal.at_most))
    return " and ".join(f"{word} {limit:.10g}" for word, limit in limits if limit is not None)
