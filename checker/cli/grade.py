"""`check grade`."""

import gc
from pathlib import Path
from typing import TYPE_CHECKING

import click

from checker.cli.checking import no_locate
from checker.model.errors import Fault, UsageError

if TYPE_CHECKING:
    from checker.cli.course_option import CourseOption


@click.command()
@click.argument("source", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where to write. Give the same one again to resume, or to grade only what changed.",
)
@click.option("--stages", metavar="1-4", help="The stages to grade.  [default: all]")
@click.option(
    "--manual", metavar="NAMES", help="The course's [manual] points that count, or none.  [default: all]"
)
@click.option(
    "--jobs", type=click.IntRange(1), metavar="N", help="Submissions at a time.  [default: one a core]"
)
@click.option(
    "--gradebook",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A gradebook from Canvas, Moodle or Blackboard, to be filled in as DIR/gradebook.csv.",
)
@click.option(
    "--column", metavar="TITLE", help="The gradebook's column, if it has several that could be meant."
)
@click.option("--cluster", metavar="ADDRESS", help="Grade on the workers of this Dask scheduler.")
@click.option(
    "--grouped/--ungrouped",
    default=None,
    help="Join files that have one Canvas id, or take each file or folder as a submission whatever its name.",
)
@click.option("--replace", is_flag=True, help="Replace the grades that DIR has for other stages.")
@click.option("--regrade", is_flag=True, help="Check unchanged submissions again too.")
@click.option(
    "--sandbox/--no-sandbox", default=True, help="With no sandbox, learners' code can do all that you can."
)
@no_locate
@click.pass_obj
def grade(
    option: "CourseOption",
    source: Path,
    out: Path,
    stages: str | None,
    manual: str | None,
    jobs: int | None,
    gradebook: Path | None,
    column: str | None,
    cluster: str | None,
    grouped: bool | None,
    replace: bool,
    regrade: bool,
    sandbox: bool,
    locate: bool,
) -> None:
    """Grade a class.

    SOURCE is a folder or zip of files, notebooks, folders or zips, or a download from Canvas, Moodle,
    Blackboard or Gradescope. To set or adjust a score, add a row to DIR/overrides.csv and run again.
    """
    from checker.grade.output import Output
    from checker.grade.prepared import prepare

    if column is not None and not gradebook:
        raise UsageError("--column names a column of the gradebook, so it needs --gradebook FILE.")
    course = option.load(distrust=source)
    chosen = [stage.number for stage in course.select(stages)]
    if not chosen:
        raise UsageError(f"The course in {course.root} has no stages.")
    source, output = source.resolve(), Output(out.resolve())
    gradebook = gradebook.resolve() if gradebook else None
    private = [source, *filter(None, [gradebook]), *output.written, output.overrides]
    with prepare(course, chosen, sandbox, private, local=not cluster) as prepared:
        from checker.grade.overrides import manual_points
        from checker.grade.run import GradingRun
        from checker.grade.summary import heading, show_progress, summary

        gc.freeze()  # the modules live for good, and each full collection would go through them
        click.echo(heading(course))
        graded = GradingRun(
            course=course,
            prepared=prepared,
            manual=manual_points(course, manual),
            source=source,
            output=output,
            gradebook=gradebook,
            column=column,
            jobs=jobs,
            cluster=cluster,
            regrade=regrade,
            locate=locate,
            replace=replace,
            grouped=grouped,
            show_progress=show_progress,
        ).run()
    click.echo("\n".join(summary(graded, out)))
    if left := sum(not row.has_verdict for row in graded.overview.rows):
        raise Fault(f"{left} of {len(graded.overview.rows)} got no verdict. Fix the cause, and run again.")
