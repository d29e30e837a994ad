"""After a single check of a learner's own work: save their progress, and say if it broke another stage."""

import click
import filelock  # noqa: F401  (now, while the workers start, and not after the verdict)

from checker.cli.screens import Screens
from checker.course.layout import Stage
from checker.learn.learner import Learner
from checker.learn.recheck import recheck_calls
from checker.learn.workspace import Unwritable
from checker.render.text import harmless
from checker.result import Result
from checker.run.launcher import Launcher
from checker.submission.model import Submission


def keep(
    learner: Learner,
    stages: list[Stage],
    result: Result,
    submission: Submission,
    launcher: Launcher,
    err: bool,
) -> None:
    try:
        with learner.changing() as progress:
            progress.record(result)
        if broken := recheck_calls(learner, stages, submission, launcher):
            click.echo(f"\n{Screens(learner).broken(broken)}", err=err)
    except Unwritable as error:  # the verdict stands
        click.echo(harmless(str(error)), err=True)
