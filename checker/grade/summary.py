"""What `grade` says in a terminal or a CI log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from checker.course.layout import Course
from checker.grade.overview import Remark
from checker.grade.run import GradedClass
from checker.grade.sheets import one_line
from checker.render.text import counted

SHOWN = 5  # under a heading; the page has the rest
LOG_SECONDS = 10


@contextmanager
def show_progress(label: str, total: int) -> Iterator[Callable[[], None]]:
    """A bar in a terminal. In a log, a line every so often."""
    if sys.stderr.isatty():
        with click.progressbar(length=total, label=label, show_pos=True, file=sys.stderr) as bar:
            yield lambda: bar.update(1)
        click.echo("\x1b[A\x1b[K", nl=False, err=True)  # up a line, and erase the finished bar
        return
    done, said = 0, time.monotonic()

    def advance() -> None:
        nonlocal done, said
        done += 1
        if time.monotonic() - said > LOG_SECONDS:
            said = time.monotonic()
            click.echo(f"{label}: {done} of {total}", err=True)

    yield advance


def heading(course: Course) -> str:
    return one_line(f"Course: {course.settings.title} ({course.root})")


def summary(graded: GradedClass, out: Path) -> Iterator[str]:
    overview = graded.overview
    count = len(overview.rows)
    title = counted(count, "submission") + (f" from {graded.system}" if graded.system else "")
    yield (
        click.style(title, bold=True) + f": {count - graded.reused} checked now, {graded.reused} unchanged"
    )
    figures = [f"{number} {status}" for status, number in overview.statuses]
    if overview.scores:
        figures.append(f"median {overview.median:g} of {overview.rows[0].max_score}")
    yield " · ".join(figures)
    if graded.groups:
        yield f"\n{click.style('What went wrong', fg='yellow')} ({len(graded.groups)})"
        for group in graded.groups[:SHOWN]:
            example, count = group.example, len(group.members)
            yield one_line(f"  - {count} × {group.title} (stage {example.stage}, {example.cases[0]})")
    for label, remarks in [*overview.looks.items(), ("Moved since the last run", overview.moved)]:
        if remarks:
            yield f"\n{click.style(label, fg='yellow')} ({len(remarks)})"
            yield from map(_line, remarks[:SHOWN])
            if len(remarks) > SHOWN:
                yield f"  and {len(remarks) - SHOWN} more, in index.html"
    yield f"\nGrades     {out / 'grades.csv'}"
    if graded.filled:
        yield f"Gradebook  {out / 'gradebook.csv'} ({one_line(graded.filled)})"
    if graded.import_advice:
        yield f"           {graded.import_advice}"
    yield f"Overview   {out / 'index.html'}"
    yield f"To return  {out / 'reports.zip'}"


def _line(remark: Remark) -> str:
    names = ", ".join(row.entry.learner or row.entry.name for row in remark.rows[:SHOWN])
    if len(remark.rows) > SHOWN:
        names += f" and {len(remark.rows) - SHOWN} more"
    line = one_line(": ".join(filter(None, [names, remark.text])))
    return f"  - {line}"
