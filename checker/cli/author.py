"""`check author`: write a course, and prove it."""

import click

from checker.cli.course_option import CourseOption


@click.group()
def author() -> None:
    """Write a course, prove it sound, and export it."""


@author.command()
@click.argument("stages", required=False)
@click.option("--seed", type=click.IntRange(0), help="Draw the generated inputs anew, from this seed.")
@click.pass_obj
def build(option: CourseOption, stages: str | None, seed: int | None) -> None:
    """Write the fixtures, by running the reference and the mistakes."""
    from checker.author.answers import Workshop
    from checker.author.build import build

    course = option.load()
    with Workshop(course) as workshop:
        for stage in course.select(stages):
            for path in build(workshop, stage, seed):
                click.echo(path.relative_to(course.root))
