"""Draw the plots that a stage declares, from the learner's answers beside the expected ones."""

import inspect
import io
import math
import warnings
from typing import Any

from checker.course.layout import Course, Stage
from checker.course.modules import course_fault, import_from_course
from checker.errors import Fault
from checker.judge.check import fixtures_of
from checker.judge.compare import is_number, leaves, unwrapped
from checker.judge.stage import Observer
from checker.plots import Answers, Plot
from checker.render.html import Picture, render
from checker.result import Result

# matplotlib overflows on numbers near the largest float.
LARGEST = 1e100
STYLE = {"axes.spines.top": False, "axes.spines.right": False, "legend.frameon": False, "font.size": 9}

NOT_ALL_DRAWN = "Some of your answers are not drawn: they are missing, of another shape, or not numbers."


class Gallery(Observer):
    """Collects what there is to look at. An observer never hears of a hidden case."""

    def __init__(self, course: Course, figures: bool = True) -> None:
        self.course = course
        self.wants_pictures = figures
        self.figures: list[Picture] = []  # the learner's own
        self.answers: dict[tuple[Stage, str], Answers] = {}

    def answered(self, stage: Stage, case: str, expected: Any, got: Any) -> None:
        self.answers[stage, case] = Answers(expected, got)

    def pictures(self, pngs: list[bytes]) -> None:
        self.figures += [Picture(png, "") for png in pngs if Picture(png, "") not in self.figures]

    def page(self, result: Result) -> str:
        stages = [self.course.stage(stage.number) for stage in result.stages]
        tasks = {stage.number: stage.task for stage in stages}
        return render(result, tasks, {stage.number: self.plots(stage) for stage in stages}, self.figures)

    def plots(self, stage: Stage) -> list[Picture]:
        """Unlike a check, this runs the course's code in the judge's process, and loads matplotlib."""
        if not (stage.folder / "plots.py").exists():
            return []
        module = import_from_course(self.course.root, f"{stage.name}.plots")
        declared = [value for value in vars(module).values() if isinstance(value, Plot)]
        return [self._picture(stage, plot) for plot in declared]

    def _picture(self, stage: Stage, plot: Plot) -> Picture:
        inputs = [self._input(stage, name) for name in list(inspect.signature(plot.draw).parameters)[1:]]
        try:
            png = _draw(plot, inputs)
        except Exception:
            # No answer of a learner's may cost them the page. If it fails without them, the plot is at fault.
            inputs = [_fitted(part.expected, None) if isinstance(part, Answers) else part for part in inputs]
            try:
                png = _draw(plot, inputs)
            except Exception as error:
                raise course_fault(error, stage.folder / "plots.py", self.course.root) from None
        got = leaves([part.got for part in inputs if isinstance(part, Answers)])
        caption = " ".join((plot.draw.__doc__ or "").split())
        return Picture(png, f"{caption} {NOT_ALL_DRAWN}" if any(value != value for value in got) else caption)

    def _input(self, stage: Stage, name: str) -> Any:
        fixtures = fixtures_of(stage)
        for case in fixtures.expected.cases:
            if case.id == name:
                return _fitted(*self.answers.get((stage, name), (case.expected, None)))
        if name not in fixtures.tables:
            raise Fault(f"{stage.folder / 'plots.py'}: {name} is neither a case nor a test set of cases.py.")
        import pandas as pd

        return pd.DataFrame(fixtures.tables[name])


def _fitted(expected: Any, got: Any) -> Answers:
    return Answers(expected, shaped_like(expected, got))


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
