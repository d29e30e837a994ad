"""`check author`: write a course, and prove it."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from checker.cli.course_option import CourseOption
from checker.model.errors import Fault, UsageError

if TYPE_CHECKING:
    from checker.course.layout import Course


@click.group()
def author() -> None:
    """Write a course, prove it sound, and export it."""


@author.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def init(folder: Path) -> None:
    """Make a working course of one stage."""
    from checker.author.scaffold import new_course

    _add_stage(new_course(folder), "mean-square")
    _say(f"Its settings are in {folder / 'stages' / 'course.toml'}. Run the commands from inside {folder}.")


@author.command()
@click.argument("slug")
@click.pass_obj
def new(option: CourseOption, slug: str) -> None:
    """Add a small working stage, to edit."""
    _add_stage(_own_course(option), slug)


@author.command()
@click.argument("stages", required=False)
@click.option("--seed", type=click.IntRange(0), help="Draw the generated inputs again, from this seed.")
@click.pass_obj
def build(option: CourseOption, stages: str | None, seed: int | None) -> None:
    """Write the fixtures, by running the reference and the mistakes."""
    from checker.author.build import build
    from checker.author.differences import shortened
    from checker.author.outdated import require_up_to_date
    from checker.author.runner import AuthorRunner

    course = _own_course(option)
    chosen = course.select(stages)
    require_up_to_date(course, chosen)
    with AuthorRunner(course) as runner:
        for stage in chosen:
            changed = build(runner, stage, seed)
            _say(f"Stage {stage.number} · {stage.slug}{'' if changed else ': no change'}")
            for path, changes in changed.items():
                name = path.relative_to(course.root).as_posix()
                _say((": " if len(changes) == 1 else "\n        ").join([f"    {name}", *shortened(changes)]))


@author.command()
@click.argument("stages", required=False)
@click.option(
    "--seeds", type=click.IntRange(1), metavar="N", help="Try the other right solutions on N more seeds."
)
@click.option("--mutants", is_flag=True, help="Show the small changes to the reference that no case notices.")
@click.option("--no-sandbox", is_flag=True, help="Do not run the cases in the sandbox, as `grade` does.")
@click.pass_obj
def verify(
    option: CourseOption, stages: str | None, seeds: int | None, mutants: bool, no_sandbox: bool
) -> None:
    """Look for every fault in the course, or in STAGES, such as 3 or 1-4."""
    from checker.author.verify.course import verify
    from checker.render.text import counted
    from checker.system.sandbox import why_unavailable

    if mutants and stages:
        raise UsageError("One reference serves all the stages, so --mutants takes no STAGES.")
    course, faults = _own_course(option), 0
    if not course.solution.is_dir():
        raise UsageError("This copy of the course has no reference, so there is nothing to verify.")
    if not course.stages:
        raise UsageError("This course has no stages yet. Add one with: check author new SLUG")
    lacking = None if no_sandbox else why_unavailable()
    if lacking:
        click.echo(f"What fails only in the sandbox of `grade` will not be found: {lacking}.", err=True)
    for section in verify(course, course.select(stages), seeds or 0, mutants, not (no_sandbox or lacking)):
        found = [_with_short_paths(fault, course.root) for fault in dict.fromkeys(section.faults)]
        mark = click.style("✗", fg="red") if found else click.style("✓", fg="green")
        click.echo(
            f"{mark} {section.subject}" + (f": {', '.join(section.covered)}" if section.covered else "")
        )
        for note in dict.fromkeys(section.notes):
            _say(f"    {_with_short_paths(note, course.root)}")
        for fault in found:
            _say("\n" + "\n".join(f"    {line}" for line in fault.splitlines()))
        if found:
            click.echo()
        faults += len(found)
    if faults:
        raise Fault(f"The course has {counted(faults, 'fault')}.")
    click.echo("No faults.")


@author.command()
@click.argument("kind", type=click.Choice(["student", "gradescope", "classroom50", "github"]))
@click.argument("out", type=click.Path(path_type=Path))
@click.option(
    "--stages", metavar="LIST", help="Release only these, such as 1-4; or have a bundle check only these."
)
@click.pass_obj
def export(option: CourseOption, kind: str, out: Path, stages: str | None) -> None:
    """Write the learners' copy of the course, or a bundle for a hosted service.

    Export the learners' copy to the same OUT again to update it.
    """
    from checker.author import bundles, copies, release

    course, hidden = _own_course(option), kind == "gradescope"
    if not course.stages:
        raise UsageError(f"{course.root} has no stages to export.")
    update = None
    if kind == "student":
        update = release.export_student(course, out, course.select(stages))
    else:
        getattr(bundles, f"export_{kind}")(course, out, stages)
    _say(f"Wrote {out}, from the course in {course.root}.")
    if update:
        for label, names in zip(
            ("Released", "Changed", "Withdrawn", "Edited there, and left so"), update, strict=True
        ):
            if names:
                _say(f"{label}: {', '.join(names)}")
    _say(
        f"Left out: the reference, the code of mistakes and evidence{'' if hidden else ', and hidden cases'}."
    )
    if others := copies.left_out(course, hidden):
        _say("Also left out, because no exported file imports or names them:")
        _say("\n".join(f"    {name}" for name in others))


def _with_short_paths(text: str, root: Path) -> str:
    """From the course's root, and with the slashes that the docs have."""
    return re.sub(re.escape(f"{root}{os.sep}") + r"(\S*)", lambda path: path[1].replace(os.sep, "/"), text)


def _own_course(option: CourseOption) -> "Course":
    """An author's command never falls back on the shipped course, or on a workspace's."""
    from checker.course.layout import find_course, load_course

    root = option.named or find_course(Path.cwd())
    if not root:
        raise UsageError(
            "This folder is not in a course. Name one with --course, or make one with: check author init DIR"
        )
    return load_course(root)


def _add_stage(course: "Course", slug: str) -> None:
    from checker.author.build import build
    from checker.author.runner import AuthorRunner
    from checker.author.scaffold import new_stage
    from checker.course.layout import load_course

    paths = new_stage(course, slug)
    course = load_course(course.root)
    stage = course.stage(slug)
    _say(f"Stage {stage.number} · {slug}. Edit these files:")
    for path in paths:
        _say(f"    {path.relative_to(course.root).as_posix()}")
    with AuthorRunner(course) as runner:
        build(runner, stage)
    _say(f"Then run: check author build {stage.number}, and: check author verify {stage.number}")


def _say(text: str) -> None:
    from checker.render.text import harmless

    click.echo(harmless(text))
