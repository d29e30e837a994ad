"""`check stage`, `check all`, `check debug` and `check watch`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from checker.cli.course_option import CourseOption, complete_stage

FORMATS = ("text", "json", "junit", "github", "gradescope", "classroom50", "html")

_sandbox = click.option(
    "--sandbox/--no-sandbox",
    default=None,
    help="Shut the submission off from this machine (Linux).  [default: for a PATH outside your workspace]",
)
no_locate = click.option(
    "--no-locate", "locate", flag_value=False, default=True, help="Do not search for the faulty line."
)


def _shared(command: Callable[..., None]) -> Callable[..., None]:
    decorators: list[Callable[[Any], Any]] = [
        click.argument("path", required=False, type=click.Path(path_type=Path)),
        click.option("--format", type=click.Choice(FORMATS), default="text", help="How to write the result."),
        click.option(
            "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write the result to FILE."
        ),
        _sandbox,
        click.option("--reference", is_flag=True, help="Check the course's own solution, in place of PATH."),
        no_locate,
        click.pass_obj,
    ]
    for decorate in reversed(decorators):
        command = decorate(command)
    return command


@click.command()
@click.argument("key", metavar="[STAGE]", required=False, shell_complete=complete_stage)
@_shared
def stage(option: CourseOption, key: str | None, **request: Any) -> None:
    """Check one stage.

    STAGE is a number or a slug; by default, the stage you are at. PATH is a .py file, a notebook, a
    folder or a zip; by default, your file in the current workspace.

    \b
      check stage
      check stage 2 homework.ipynb
      check stage 2 --format html --output report.html
    """
    from checker.cli.request import Request

    Request(option, **request).one_stage(key)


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

    Request(option, **request).several(stages)


@click.command()
@click.argument("key", metavar="[STAGE]", required=False, shell_complete=complete_stage)
@click.argument("path", required=False, type=click.Path(path_type=Path))
@click.option("--case", "wanted", metavar="TEXT", help="Run the case that has TEXT in its name.")
@click.option("--pdb", is_flag=True, help="Stop in your function, and again where it raises an error.")
@click.option("--no-sandbox", is_flag=True, help="Run a PATH outside your workspace, because you trust it.")
@click.pass_obj
def debug(
    option: CourseOption, key: str | None, path: Path | None, wanted: str | None, pdb: bool, no_sandbox: bool
) -> None:
    """Run the first failing case, with your prints and breakpoints.

    It also shows the case's calls with their whole inputs, as Python that you can paste.

    \b
      check debug
      check debug 2 --pdb
      check debug 2 --case "five epochs"
    """
    from checker.cli.request import Request

    Request(option, path, sandbox=False if no_sandbox else None).debug(key, wanted, pdb)


@click.command()
@click.argument("path", required=False, type=click.Path(path_type=Path))
@click.option("--stage", "key", metavar="STAGE", shell_complete=complete_stage, help="Stay on this stage.")
@click.option("--poll", is_flag=True, help="Look at the files five times a second, with no file events.")
@_sandbox
@click.pass_obj
def watch(option: CourseOption, path: Path | None, key: str | None, poll: bool, sandbox: bool | None) -> None:
    """Check on each save, and move on when a stage passes.

    Keys: h for a hint, t for the task, l for the list of stages, q to quit.

    \b
      check watch
      check watch homework.ipynb --stage 2
    """
    from checker.cli.trust import is_sandboxed, learner_for
    from checker.run.launcher import Launcher
    from checker.run.preloading import for_watching

    learner = learner_for(option, path, sandbox)
    chosen, path = learner.stage(key), learner.work(path)
    confined = is_sandboxed(learner, path, sandbox)
    with Launcher(learner.course, for_watching(learner.course), confined) as launcher:
        # Imported only now, while the launcher is loading the libraries.
        from checker.cli.watching import Watch

        Watch(learner, path, chosen if key else None, poll, confined).run(launcher)
