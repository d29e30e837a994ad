"""Read a case's threshold or property, and take the labels that the judge measures its answer against."""

import math
from collections.abc import Mapping
from typing import Any

from checker.author.writing import as_read_back
from checker.course.fixtures import Goal
from checker.course.tables import Columns
from checker.model.errors import Fault

MEASURES = ("accuracy", "rmse")


def read_goal(options: Mapping[str, Any], tables: list[str], where: str) -> Goal | None:
    """`options` are those that the author gave, and `tables` the case's own."""
    if not options:
        return None
    limits = [options[name] for name in ("at_least", "at_most") if name in options]
    measures = [name for name in MEASURES if name in options]
    if len(options) > 1 if "falls" in options else not limits or len(measures) > 1:
        raise Fault(
            f"{where}: give falls=True alone, or at_least or at_most, with accuracy or rmse if you like."
        )
    if (
        not all(hasattr(limit, "__float__") and math.isfinite(limit) for limit in limits)
        or sorted(limits) != limits
    ):
        raise Fault(f"{where}: at_least and at_most must be finite numbers, and in that order of size.")
    goal = Goal(options.get("at_least"), options.get("at_most"), "falls" in options)
    for measure in measures:
        goal.measure = measure
        goal.table, _, goal.column = str(options[measure]).partition(".")
        if goal.table not in tables:
            raise Fault(f'{where}: {measure} must be "table.column", of a table that the case takes.')
    return as_read_back(goal, where)


def add_truth(goal: Goal, tables: dict[str, Columns], where: str) -> None:
    columns = tables[goal.table]
    if goal.column not in columns:
        raise Fault(f"{where}: the table '{goal.table}' has no column '{goal.column}' to measure against.")
    goal.truth = columns[goal.column]
    if goal.measure == "rmse" and any(isinstance(value, str) for value in goal.truth):
        raise Fault(f"{where}: rmse needs numbers, and the column '{goal.column}' holds text.")
