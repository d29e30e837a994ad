"""Read a stage's cases and draw its test sets: all of a fixture but the answers."""

import csv
import itertools
import math
import zlib
from numbers import Real
from pathlib import Path
from types import ModuleType
from typing import Any

from checker.author.goals import add_truth, read_goal
from checker.author.needs import needed_by
from checker.author.solutions import among_data
from checker.author.writing import as_read_back
from checker.cases import Case, Program, Table
from checker.course import tables
from checker.course.fixtures import (
    RULES,
    CaseFixture,
    Expected,
    Fixtures,
    FormFixture,
    ProgramFixture,
    digest_of,
)
from checker.course.layout import DATA, Course, Stage
from checker.course.modules import course_fault, import_from_course
from checker.model.errors import Fault

# About the range of a float.
MOST_DIGITS = 300


def draft(course: Course, stage: Stage, hidden: bool, seed: int, secret: int | None = None) -> Fixtures:
    """Fixtures that exist only in memory, and have no answers yet. With a `secret`, they are the hidden draw."""
    fixtures = Fixtures(stage, hidden, redrawn=secret is not None)
    if not fixtures.source.exists():
        raise Fault(
            f"{fixtures.source} is missing. Every stage needs one, which is empty if all its cases are hidden."
        )
    module = import_from_course(course.root, f"{stage.name}.{fixtures.module}")
    cases = [_case(name, value) for name, value in vars(module).items() if isinstance(value, Case | Program)]
    _require_sound(fixtures, cases)
    names = dict.fromkeys(name for case in cases for name in case.tables)
    with among_data(course):
        fixtures.tables = {name: _draw(course, fixtures, module, name, seed, secret) for name in names}
    for case in cases:
        if case.goal and case.goal.measure:
            add_truth(case.goal, fixtures.tables, getattr(module, case.id).where)
    fixtures.mistakes = []
    source = fixtures.source.relative_to(course.root).as_posix()
    # rules.py is listed even if there is none, so that adding one is noticed.
    needs = sorted({RULES, *needed_by(course, [source, RULES])} - {source})
    needs += [DATA] if course.data else []
    expected = Expected(
        source=fixtures.source_digest,
        needs={name: digest_of(course, name) for name in needs},
        tables={name: tables.describe(columns) for name, columns in fixtures.tables.items()},
        forms={} if hidden else {name: _forms(kinds) for name, kinds in getattr(module, "FORMS", {}).items()},
        variants=[],
        cases=cases,
    )
    fixtures.expected = as_read_back(expected, str(fixtures.source))
    return fixtures


def draft_again(visible: Fixtures, seed: int, secret: int) -> Fixtures:
    """The visible cases that count, and whose tables come out differently when they are drawn again."""
    draw = draft(visible.stage.course, visible.stage, True, seed, secret)
    changed = {name for name, columns in draw.tables.items() if columns != visible.tables[name]}
    draw.expected.cases = [
        case for case in draw.expected.cases if case.weight and changed.intersection(case.tables)
    ]
    return draw


def _case(name: str, case: Case | Program) -> CaseFixture:
    fixture = CaseFixture(name, case.name, case.weight, case.digits, tables=case.tables)
    fixture.within, fixture.seconds, fixture.guard = case.within, case.seconds, case.guard
    if isinstance(case, Case):
        fixture.advice = case.advice
        fixture.goal = read_goal(case.goal, case.tables, case.where)
        if case.goal and case.types:
            raise Fault(f"{case.where}: types=True does not go with a threshold or a property.")
    else:
        setup = f"{case.setup.__module__}.{case.setup.__qualname__}" if case.setup else ""
        program = ProgramFixture(
            case.script,
            setup,
            case.least_digits,
            dict(case.least_digits_of),
            case.stdin,
            case.compare,
            case.each_key,
        )
        if case.stdin is not None or case.compare != "result":
            if case.each_key:
                raise Fault(f'{case.where}: each_key=True does not go with stdin or with compare="lines".')
            fixture.run = program
        elif case.guard:
            raise Fault(f'{case.where}: guard is for a Program with stdin or with compare="lines".')
        elif case.seconds is None:
            fixture.program = program
        else:
            raise Fault(
                f"{case.where}: seconds is for a Program with stdin. Set limits.program_seconds instead."
            )
    for option in ("weight", "within", "seconds"):
        value = getattr(fixture, option)
        if isinstance(value, Real) and not 0 <= float(value) < math.inf:
            raise Fault(f"{case.where}: {option} is {value}. It must be a finite number, 0 or more.")
    fixture = as_read_back(fixture, case.where)
    printing = fixture.program or fixture.run
    least = [printing.least_digits, *printing.least_digits_of.values()] if printing else []
    if max(map(abs, [fixture.digits, *least])) > MOST_DIGITS:
        raise Fault(f"{case.where}: a number of digits must be between -{MOST_DIGITS} and {MOST_DIGITS}.")
    return fixture


def _require_sound(fixtures: Fixtures, cases: list[CaseFixture]) -> None:
    only_hidden = not cases and not fixtures.hidden and fixtures.hidden_part
    if only_hidden or fixtures.redrawn:
        return
    names = [case.name for case in cases]
    if not any(case.weight > 0 for case in cases):
        raise Fault(f"{fixtures.source} has no case that counts. Mark a function with @case.")
    if not fixtures.hidden and all(case.guard for case in cases if case.weight):
        raise Fault(f"{fixtures.source} has only guards, which earn nothing alone. Add an ordinary case.")
    if repeated := [name for name in names if names.count(name) > 1]:
        raise Fault(f"{fixtures.source} has two cases named '{repeated[0]}'. Give each its own docstring.")
    if fixtures.stage.course.settings.modules and any(case.program for case in cases):
        raise Fault(f"{fixtures.source}: a Program needs a `script` in course.toml, in place of `modules`.")
    if sum(bool(case.program) for case in cases) > (0 if fixtures.hidden else 1):
        raise Fault(
            f"{fixtures.source}: a stage may have one Program, and it belongs in cases.py. "
            'It may have any number with stdin or with compare="lines".'
        )


def _forms(kinds: list[list[Any]]) -> list[FormFixture]:
    """Every way of taking at most one form of each kind, the simplest first."""
    picks = [list(filter(None, pick)) for pick in itertools.product(*([None, *kind] for kind in kinds))]
    return [
        FormFixture(
            [form.__name__ for form in pick], " ".join(" ".join(form.__doc__ or "" for form in pick).split())
        )
        for pick in sorted(filter(None, picks), key=len)
    ]


def _draw(
    course: Course, fixtures: Fixtures, module: ModuleType, name: str, seed: int, secret: int | None
) -> tables.Columns:
    import numpy as np
    import pandas as pd

    table, source = getattr(module, name, None), Path(fixtures.source)
    if not isinstance(table, Table):
        raise Fault(f"{source}: a case has the parameter '{name}', but no @table has that name.")
    # Each table has a stream of its own, so that adding one changes no other.
    label = f"{fixtures.stage.slug} {fixtures.module} {name}"
    # The seed can be worked out from the visible tables, so a hidden one also depends on hidden.py's text.
    stream = zlib.crc32((label + fixtures.source_digest if fixtures.module == "hidden" else label).encode())
    entropy = [seed, stream] if secret is None else [seed, stream, secret]
    try:
        frame = pd.DataFrame(table.draw(np.random.default_rng(entropy)))
    except Exception as error:
        raise course_fault(error, source, course.root) from None
    if frame.empty or frame.isna().to_numpy().any():
        raise Fault(f"{source}: the table '{name}' is empty or has missing values.")
    columns = {str(column): [_cell(value) for value in values.tolist()] for column, values in frame.items()}
    try:
        tables.parse_table(tables.as_csv(columns), source, tables.describe(columns))
    except (Fault, csv.Error):
        raise Fault(
            f"{table.where}: the table '{name}' would not be the same when read from its CSV file. Give each "
            "column one type and a name with no space around it, and avoid empty rows and integers over 2**53."
        ) from None
    return columns


def _cell(value: Any) -> Any:
    if isinstance(value, float):
        return round(value, tables.DECIMALS) + 0.0
    return int(value) if isinstance(value, int) else str(value).strip()
