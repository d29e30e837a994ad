"""The learner's commands, other than those that check."""

from pathlib import Path

import click

from checker.cli.course_option import CourseOption


@click.command()
@click.argument("folder", metavar="[DIR]", default=".", type=click.Path(file_okay=False, path_type=Path))
@click.pass_obj
def start(option: CourseOption, folder: Path) -> None:
    """Make a workspace, with the starter file and the example data."""
    course = option.load()
    examples = [
        path for pattern in course.settings.examples for path in (course.root / "fixtures").glob(pattern)
    ]
    folder.mkdir(parents=True, exist_ok=True)
    for source in sorted([*course.starter.glob("*.*"), *examples]):
        if not (folder / source.name).exists():
            (folder / source.name).write_bytes(source.read_bytes())
    click.echo("Next: check task 1")


@click.command("list")
@click.pass_obj
def list_stages(option: CourseOption) -> None:
    """List the stages."""
    for stage in option.load().stages:
        click.echo(f"{stage.number:>3}  {stage.title}")


@click.command()
@click.argument("stage")
@click.pass_obj
def task(option: CourseOption, stage: str) -> None:
    """Show a stage's task."""
    click.echo(option.load().stage(stage).task)
