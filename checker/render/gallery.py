"""Draw the plots that a stage declares, from the learner's answers beside the expected ones."""

import inspect
import io
import math
import warnings
from typing import Any

from checker.course.fixtures import fixtures_of
from checker.course.layout import Stage
from checker.course.modules import course_fault, import_from_course
from checker.judge.check import Report
from checker.judge.score.compare import is_number, leaves, unwrapped
from checker.judge.score.verdict import Verdict
from checker.model.containers import untagged
from checker.model.errors import Fault
from checker.model.result import Result
from checker.plots import Answers, Plot
from checker.render.html import Picture, render

# matplotlib overflows on numbers near the largest float.
LARGEST = 1e100
STYLE = {"axes.spines.top": False, "axes.spines.right": False, "legend.frameon": False, "font.size": 9}

NOT_ALL_DRAWN = "Some of your answers are not drawn: they are missing, of another shape, or not numbers."


def lesson_page(result: Result, reports: list[Report], pngs: list[bytes]) -> str:
    """`pngs` are the figures that the learner's code drew."""
    verdicts = {report.result.number: report.verdict for report in reports}
    stages = [verdict.fixtures.stage for verdict in verdicts.values()]
    drawn = {number: plots(verdict.fixtures.stage, verdict) for number, verdict in verdicts.items()}
    return render(result, stages, drawn, [Picture(png, "") for png in dict.fromkeys(pngs)])


def plots(stage: Stage, verdict: Verdict | None = None) -> list[Picture]:
    """Unlike a check, this runs the course's code in the judge's process, and loads matplotlib."""
    if not (stage.folder / "plots.py").exists():
        return []
    module = import_from_course(stage.course.root, f"{stage.name}.plots")
    answers = {case.id: _fitted(case.expected, None) for case in fixtures_of(stage).expected.cases}
    for judged in filter(None, [*verdict.calls, verdict.program] if verdict else []):
        case = judged.attempt.case
        answers[case.id] = _fitted(case.answer(judged.variant), judged.attempt.answer.value)
    return [_picture(stage, plot, answers) for plot in vars(module).values() if isinstance(plot, Plot)]


def _picture(stage: Stage, plot: Plot, answers: dict[str, Answers]) -> Picture:
    names = list(inspect.signature(plot.draw).parameters)[1:]
    inputs = [answers.get(name) or _table(stage, name) for name in names]
    try:
        png = _draw(plot, inputs)
    except Exception:
        # No answer of a learner's may cost them the page. If it fails without them, the plot is at fault.
        inputs = [_fitted(part.expected, None) if isinstance(part, Answers) else part for part in inputs]
        try:
            png = _draw(plot, inputs)
        except Exception as error:
            raise course_fault(error, stage.folder / "plots.py", stage.course.root) from None
    got = leaves([part.got for part in inputs if isinstance(part, Answers)])
    caption = " ".join((plot.draw.__doc__ or "").split())
    return Picture(png, f"{caption} {NOT_ALL_DRAWN}" if any(value != value for value in got) else caption)


def _table(stage: Stage, name: str) -> Any:
    import pandas as pd

    if name not in fixtures_of(stage).tables:
        raise Fault(f"{stage.folder / 'plots.py'}: {name} is neither a case nor a test set of cases.py.")
    return pd.DataFrame(fixtures_of(stage).tables[name])


def _fitted(expected: Any, got: Any) -> Answers:
    return Answers(untagged(expected), shaped_like(untagged(expected), untagged(got)))


def shaped_like(expected: Any, got: Any) -> Any:
    """What is drawable of `got`, in the shape of `expected`. Text is never the learner's."""
    got = unwrapped(expected, got)
    if isinstance(expected, dict):
        given = got if isinstance(got, dict) else {}
        return {key: shaped_like(value, given.get(key)) for key, value in expected.items()}
    if isinstance(expected, list):
        items = got if isinstance(got, list) and len(got) == len(expected) else [None] * len(expected)
        return list(map(shaped_like, expected, items))
    if is_number(expected):
        return float(got) if is_number(got) and abs(got) < LARGEST else math.nan
    return expected


def _draw(plot: Plot, inputs: list[Any]) -> bytes:
    from matplotlib import style
    from matplotlib.figure import Figure

    png = io.BytesIO()
    with warnings.catch_warnings(action="ignore"), style.context(STYLE, after_reset=True):
        figure = Figure(figsize=(8, 3.4), layout="constrained")
        plot.draw(figure, *inputs)
        figure.savefig(png, format="png", dpi=150)
    return png.getvalue()
