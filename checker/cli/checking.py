"""`check stage` and `check all`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from checker.cli.course_option import CourseOption

FORMATS = ("text", "json", "junit", "github", "gradescope", "classroom50", "html")


def _shared(command: Callable[..., None]) -> Callable[..., None]:
    decorators = [
        click.argument("path", required=False, type=click.Path(path_type=Path)),
        click.option("--format", type=click.Choice(FORMATS), default="text", help="How to write the result."),
        click.option(
            "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write the result to FILE."
        ),
        click.option("--sandbox", is_flag=True, help="Shut the submission off from this machine (Linux)."),
        click.option("--reference", is_flag=True, help="Check the course's own solution, in place of PATH."),
        click.pass_obj,
    ]
    for decorate in reversed(decorators):
        command = decorate(command)
    return command


@click.command()
@click.argument("stage")
@_shared
def stage(option: CourseOption, stage: str, **request: Any) -> None:
    """Check one stage.

    STAGE is a number or a slug. PATH is a .py file, a notebook, a folder or a zip; by default, your
    file in the current workspace.

    \b
      check stage 1
      check stage 2 homework.ipynb
      check stage 2 --format json
    """
    from checker.cli.request import Request

    Request(option, **request).carry_out(lambda course: [course.stage(stage)])


@click.command("all")
@click.option("--stages", metavar="LIST", help="Only these, such as 1-4 or 2,5.")
@_shared
def every_stage(option: CourseOption, stages: str | None, **request: Any) -> None:
    """Check several stages, loading your file once.

    \b
      check all
      check all homework.zip --stages 1-4
    """
    from checker.cli.request import Request

    Request(option, **request).carry_out(lambda course: course.select(stages))
