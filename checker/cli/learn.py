"""The learner's commands, other than those that check."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from checker.cli.course_option import CourseOption, complete_stage
from checker.model.errors import UsageError
from checker.system.process import command_line

if TYPE_CHECKING:
    from checker.cli.screens import Screens
    from checker.course.layout import Stage
    from checker.learn.learner import Learner

NO_WORKSPACE = "No progress is kept here. To keep it, run `check start`, which overwrites nothing."
READ_THE_TASK = "read what to do; add --open to read it in a browser"

optional_stage = click.argument("key", metavar="[STAGE]", required=False, shell_complete=complete_stage)


def _screens(option: CourseOption) -> "Screens":
    from checker.cli.screens import Screens

    return Screens(option.learner())


def status(option: CourseOption) -> None:
    """What `check` alone says: where the learner is, and what to do next."""
    screens = _screens(option)
    learner = screens.learner
    stage, progress = learner.stage(), learner.progress
    if not learner.workspace:
        parts = [
            f"{learner.course.settings.title}, in {len(learner.course.stages)} stages.",
            "This folder is not a workspace yet.",
        ]
        commands = {"check start [DIR]": "make one, here or in DIR; it overwrites nothing"}
        if learner.has_begun:
            commands[f"check stage {stage.number}"] = f"check {learner.label} as it is"
        commands["check list"] = "see the stages"
    elif not progress.current(learner.course):
        done = "all the stages released so far" if learner.course.unreleased else "the course"
        parts = [screens.title(), f"You have finished {done}. Well done!"]
        commands = {
            "check all": "check every stage once more",
            "check solution STAGE": "compare with the reference",
        }
    else:
        parts = [screens.title(), f"You are at {screens.heading(stage)}"]
        broken = progress.of(stage).earned
        parts += (
            [screens.broken([stage])] if broken else screens.failure(stage, "Your last check failed here:")
        )
        commands = {
            "check task": READ_THE_TASK,
            "check watch": f"check {learner.label} each time you save it",
            "check stage": "check it once",
            "check hint": "get a hint",
        }
    if changed := progress.changed(learner.course):
        parts.append(screens.changed(changed))
    click.echo("\n\n".join([*parts, screens.commands(commands | {"check --help": "see all the commands"})]))


@click.command()
@click.argument("folder", metavar="[DIR]", default=".", type=click.Path(file_okay=False, path_type=Path))
@click.pass_obj
def start(option: CourseOption, folder: Path) -> None:
    """Make a workspace, with the starter file and example data.

    It never overwrites a file, so you can run it where your work is, or again to get a lost file back.

    \b
      check start
      check start my-work
      check --course ~/our-course start
    """
    from checker.cli.screens import Screens
    from checker.learn.learner import Learner
    from checker.learn.workspace import Workspace

    workspace = Workspace(folder.resolve())
    if aside := workspace.set_aside_if_damaged():
        click.echo(
            f"Your progress was damaged, and is set aside as {aside}.\n"
            "If you had started with --course, do so again. To earn your stages again, run: check all\n"
        )
    course = option.load(here=workspace.root if workspace.file.exists() else None)
    screens = Screens(Learner(course, workspace))
    files = [
        f"  {name}" if new else f"  {name}  (yours, left as it is)"
        for name, new in workspace.copy_starter(course).items()
    ]
    commands = {} if workspace.root == Path.cwd() else {command_line(["cd", str(folder)]): "go there"}
    commands["check task"] = READ_THE_TASK
    commands["check watch"] = f"check {Learner(course, None).label} each time you save it"
    listing = "\n".join([f"Your workspace is {workspace.root}", *files])
    click.echo("\n\n".join([screens.title(), listing, f"Next:\n{screens.commands(commands)}"]))


@click.command("list")
@click.pass_obj
def list_stages(option: CourseOption) -> None:
    """List the stages, and how each did when last checked."""
    screens = _screens(option)
    click.echo(screens.stages())
    if not screens.learner.workspace:
        click.echo(f"\n{NO_WORKSPACE}")


@click.command()
@optional_stage
@click.option(
    "--open", "in_browser", is_flag=True, help="Show it in a browser, with pictures and typeset formulas."
)
@click.pass_obj
def task(option: CourseOption, key: str | None, in_browser: bool) -> None:
    """Show a stage's task, with the stubs to add.

    STAGE is a number or a slug; by default, the stage you are at.

    \b
      check task
      check task --open
      check task 2 | less
    """
    screens = _screens(option)
    stage = screens.learner.stage(key)
    if in_browser:
        _open_task(screens.learner, stage)
        return
    steps = [f"when it is saved: check stage {stage.number}", f"stuck: check hint {stage.number}"]
    click.echo(f"{screens.task(stage)}\n\n{screens.text.dot.join(steps)}")
    if (stage.folder / "plots.py").exists():
        click.echo(f"plots of your answers: check stage {stage.number} --format html --output report.html")


def _open_task(learner: "Learner", stage: "Stage") -> None:
    import tempfile
    import webbrowser

    from checker.render.html import task_page

    page = task_page(stage)
    try:
        # A browser in a snap or a flatpak cannot read the temporary folder, so the workspace is the better place.
        folder = (
            learner.workspace.file.parent if learner.workspace else tempfile.mkdtemp(prefix="stagecheck-")
        )
        path = Path(folder, f"task-{stage.number}.html")
        path.write_text(page, encoding="utf-8")
    except OSError as error:
        raise UsageError(f"The page could not be written: {error}") from None
    opened = webbrowser.open(path.as_uri())
    click.echo(f"Opened {path}" if opened else f"No browser was found. Open this file in one: {path}")


@click.command()
@optional_stage
@click.option("--all", "every", is_flag=True, help="Show all the hints at once.")
@click.pass_obj
def hint(option: CourseOption, key: str | None, every: bool) -> None:
    """Show your last failure, and one more hint each time.

    \b
      check hint
      check hint 3 --all
    """
    screens = _screens(option)
    learner = screens.learner
    stage = learner.stage(key)
    click.echo(screens.next_hint(stage, every))
    if learner.progress.of(stage).has_more_hints(stage):
        again = f"check hint {stage.number}"
        click.echo(
            f"\none more: {again}" if learner.workspace else f"\nall of them: {again} --all\n{NO_WORKSPACE}"
        )


@click.command()
@click.argument("key", metavar="STAGE", shell_complete=complete_stage)
@click.pass_obj
def solution(option: CourseOption, key: str) -> None:
    """Show a solution to a stage, once you have passed it.

    \b
      check solution 1
    """
    from checker.course.settings import read_text
    from checker.learn.solution import excerpts

    screens = _screens(option)
    learner = screens.learner
    stage = learner.stage(key)
    if not (learner.course.solution / learner.course.settings.reference).is_file():
        raise UsageError(
            "Your instructor has kept the reference out of this copy of the course, so there is none to show.\n"
            f"If you are stuck, try: check hint {stage.number}"
        )
    if not learner.progress.of(stage).earned:
        raise UsageError(
            f"The reference opens once you have passed stage {stage.number}.\nIf you are stuck, try: "
            f"check hint {stage.number}" + ("" if learner.workspace else f"\n{NO_WORKSPACE}")
        )
    if stage.step.exists():
        lead = "One way to write it. Only what this stage adds or changes is shown."
        files = {learner.course.settings.reference: read_text(stage.step).strip()}
    else:
        lead = "One way to write it, cut from the finished course. It may mention later stages."
        files = excerpts(learner.course, stage)
    parts = [screens.heading(stage), lead]
    for file, code in files.items():
        parts.append(f"{screens.text.style(f'# {file}', dim=True)}\n{code}")
    click.echo("\n\n".join(parts))


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print the script that completes commands and stages.

    \b
      eval "$(check completion bash)"    in ~/.bashrc
      eval "$(check completion zsh)"     in ~/.zshrc
      check completion fish | source     in ~/.config/fish/config.fish
    """
    from click.shell_completion import shell_complete

    shell_complete(context.find_root().command, {}, "check", "_CHECK_COMPLETE", f"{shell}_source")
