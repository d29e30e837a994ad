"""Self-contained pages, in which whatever a learner wrote stays text."""

import base64
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from checker.course.layout import Stage
from checker.model.result import Result
from checker.render.markdown import as_html

FIGURE = (
    '<figure><img src="data:image/png;base64,{png}" alt="A plot" style="max-width: min(100%, 50rem)">'
    '<figcaption class="soft">{caption}</figcaption></figure>'
)


class Picture(NamedTuple):
    png: bytes
    caption: str

    @property
    def html(self) -> Markup:
        return Markup(FIGURE).format(png=base64.b64encode(self.png).decode(), caption=self.caption)


def render(
    result: Result,
    stages: Sequence[Stage] = (),
    plots: Mapping[int, Sequence[Picture]] | None = None,
    figures: Sequence[Picture] = (),
) -> str:
    """The learner's page. It has the tasks of `stages`. `plots` are by stage number; `figures` are their own."""
    typeset = {stage.number: as_html(stage.task, stage.folder) for stage in stages}
    return page("lesson.html", result=result, tasks=typeset, plots=plots or {}, figures=figures)


def task_page(stage: Stage) -> str:
    return page("task.html", stage=stage, task=as_html(stage.task, stage.folder))


def page(template: str, **values: object) -> str:
    """Fill in one of the files in templates/."""
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    return Environment(
        loader=PackageLoader("checker.render"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
