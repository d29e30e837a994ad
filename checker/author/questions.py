"""Read a stage's cases and draw its test sets: all of a fixture but the answers."""

import itertools
import zlib
from pathlib import Path
from types import ModuleType
from typing import Any

from checker.cases import Case, Program, Table
from checker.course import tables
from checker.course.fixtures import CaseFixture, Expected, Fixtures, FormFixture, ProgramFixture
from checker.course.layout import Course, Stage
from checker.course.modules import course_fault, import_from_course
from checker.errors import Fault


def draft(course: Course, stage: Stage, hidden: bool, seed: int) -> Fixtures:
    """Fixtures that exist only in memory, and have no answers yet."""
    fixtures = Fixtures(stage, hidden)
    if not fixtures.source.exists():
        raise Fault(f"{fixtures.source} is missing. Every stage needs one.")
    module = import_from_course(course.root, f"{stage.name}.{fixtures.module}")
    cases = [_case(name, value) for name, value in vars(module).items() if isinstance(value, Case | Program)]
    _require_sound(fixtures, cases)
    names = dict.fromkeys(name for case in cases for name in case.tables)
    fixtures.tables = {name: _draw(course, fixtures, module, name, seed) for name in names}
    fixtures.mistakes = []
    fixtures.expected = Expected(
        source=fixtures.source_digest,
        tables={name: tables.describe(columns) for name, columns in fixtures.tables.items()},
        forms={} if hidden else {name: _forms(kinds) for name, kinds in getattr(module, "FORMS", {}).items()},
        variants=[],
        cases=cases,
    )
    return fixtures


def _case(name: str, case: Case | Program) -> CaseFixture:
    fixture = CaseFixture(name, case.name, case.weight, case.digits, tables=case.tables)
    if isinstance(case, Case):
        fixture.within, fixture.seconds, fixture.advice = case.within, case.seconds, case.advice
        fixture.guard = case.guard
    else:
        setup = f"{case.setup.__module__}.{case.setup.__qualname__}" if case.setup else ""
        fixture.program = ProgramFixture(case.script, setup, case.least_digits, dict(case.least_digits_of))
    return fixture


def _require_sound(fixtures: Fixtures, cases: list[CaseFixture]) -> None:
    names = [case.name for case in cases]
    if not any(case.weight > 0 for case in cases):
        raise Fault(f"{fixtures.source} has no case that counts. Mark a function with @case.")
    if repeated := [name for name in names if names.count(name) > 1]:
        raise Fault(f"{fixtures.source} has two cases named '{repeated[0]}'. Give each its own docstring.")
    if sum(bool(case.program) for case in cases) > (0 if fixtures.hidden else 1):
        raise Fault(f"{fixtures.source}: a stage may have one Program, and it belongs in cases.py.")


def _forms(kinds: list[list[Any]]) -> list[FormFixture]:
    """Every way of taking at most one form of each kind, the simplest first."""
    picks = [list(filter(None, pick)) for pick in itertools.product(*([None, *kind] for kind in kinds))]
    return [
        FormFixture(
            [form.__name__ for form in pick], " ".join(" ".join(form.__doc__ or "" for form in pick).split())
        )
        for pick in sorted(filter(None, picks), key=len)
    ]


def _draw(course: Course, fixtures: Fixtures, module: ModuleType, name: str, seed: int) -> tables.Columns:
    import numpy as np
    import pandas as pd

    table, source = getattr(module, name, None), Path(fixtures.source)
    if not isinstance(table, Table):
        raise Fault(f"{source}: a case has the parameter '{name}', but no @table has that name.")
    # Each table has a stream of its own, so that adding one changes no other.
    label = f"{fixtures.stage.slug} {fixtures.module} {name}"
    # The seed can be worked out from the visible tables, so a hidden one also depends on hidden.py's text.
    stream = zlib.crc32((label + fixtures.source_digest * fixtures.hidden).encode())
    try:
        frame = pd.DataFrame(table.draw(np.random.default_rng([seed, stream])))
    except Exception as error:
        raise course_fault(error, source, course.root) from None
    if frame.empty or frame.isna().to_numpy().any():
        raise Fault(f"{source}: the table '{name}' is empty or has missing values.")
    return {str(column): [_cell(value) for value in values.tolist()] for column, values in frame.items()}


def _cell(value: Any) -> Any:
    if isinstance(value, float):
        return round(value, tables.DECIMALS) + 0.0
    return int(value) if isinstance(value, int) else str(value).strip()
