"""`check author`: write a course, and prove it."""

import os

import click

from checker.cli.course_option import CourseOption
from checker.errors import Fault, UsageError


@click.group()
def author() -> None:
    """Write a course, prove it sound, and export it."""


@author.command()
@click.argument("stages", required=False)
@click.option("--seed", type=click.IntRange(0), help="Draw the generated inputs anew, from this seed.")
@click.pass_obj
def build(option: CourseOption, stages: str | None, seed: int | None) -> None:
    """Write the fixtures, by running the reference and the mistakes."""
    from checker.author.build import build
    from checker.author.differences import shortened
    from checker.author.workshop import Workshop

    course = option.load()
    chosen = course.select(stages)
    with Workshop(course) as workshop:
        for stage in chosen:
            changed = build(workshop, stage, seed)
            _say(f"Stage {stage.number} · {stage.slug}{'' if changed else ': no change'}")
            for path, changes in changed.items():
                name = path.relative_to(course.root).as_posix()
                if len(changes) == 1:
                    _say(f"    {name}: {changes[0]}")
                else:
                    _say("\n        ".join([f"    {name}", *shortened(changes)]))


@author.command()
@click.argument("stages", required=False)
@click.option(
    "--seeds", type=click.IntRange(1), metavar="N", help="Try the other right solutions on N more seeds."
)
@click.option("--mutants", is_flag=True, help="Show the small changes to the reference that no case notices.")
@click.pass_obj
def verify(option: CourseOption, stages: str | None, seeds: int | None, mutants: bool) -> None:
    """Look for every fault in the course, or in STAGES, such as 3 or 1-4."""
    from checker.author.verify.course import verify
    from checker.author.verify.step import counted

    if mutants and stages:
        raise UsageError("One reference serves all the stages, so --mutants takes no STAGES.")
    course, faults = option.load(), 0
    for step in verify(course, course.select(stages), seeds or 0, mutants):
        found = [fault.replace(f"{course.root}{os.sep}", "") for fault in dict.fromkeys(step.faults)]
        mark = click.style("✗", fg="red") if found else click.style("✓", fg="green")
        click.echo(f"{mark} {step.subject}{': ' * bool(step.covered)}{', '.join(step.covered)}")
        for fault in found:
            _say("\n" + "\n".join(f"    {line}" for line in fault.splitlines()))
        click.echo("\n" * bool(found), nl=False)
        faults += len(found)
    if faults:
        raise Fault(f"The course has {counted(faults, 'fault')}.")
    click.echo("No faults.")


def _say(text: str) -> None:
    from checker.render.text import harmless

    click.echo(harmless(text))
