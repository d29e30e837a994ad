"""Which course a command works on, and for whom."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from checker.errors import CheckError, UsageError

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

    from checker.course.layout import Course
    from checker.learn.learner import Learner

NOT_USED = "The course {} may have come with the submission, so it is not used. See --course."


class CourseOption:
    def __init__(self, named: Path | None) -> None:
        self.named = named

    def load(self, distrust: Path | None = None, here: Path | None = None) -> "Course":
        """The named course, else the workspace's, else this folder's, else the shipped one.

        With `distrust`, the folder of a submission, neither a course inside it nor any workspace has a say.
        """
        from checker.course.layout import SHIPPED, find_course, load_course, shipped_course

        here = here or Path.cwd()
        root = self.named or _remembered(here, trusted=not distrust) or find_course(here)
        if (
            root
            and distrust
            and not self.named
            and root not in SHIPPED
            and root.is_relative_to(distrust.resolve())
        ):
            click.echo(NOT_USED.format("in this folder"), err=True)
            root = None
        return load_course(root or shipped_course())

    def learner(self) -> "Learner":
        """Progress belongs to the workspace's own course, so --course with another one has none."""
        from checker.learn.learner import Learner
        from checker.learn.workspace import find_workspace

        course, workspace = self.load(), find_workspace(Path.cwd())
        return Learner(course, workspace if workspace and workspace.course_root() == course.root else None)


def _remembered(here: Path, trusted: bool) -> Path | None:
    from checker.learn.workspace import find_workspace

    workspace = find_workspace(here)
    try:
        folder = workspace.read().course if workspace else None
    except UsageError:
        if trusted:
            raise
        return None
    if folder and not trusted:
        click.echo(NOT_USED.format("that this workspace names"), err=True)
        return None
    if folder and not Path(folder).is_dir():
        raise UsageError(
            f"This workspace was started with the course in {folder}, which is no longer there.\n"
            "To say where it is now, run in the workspace: check --course DIR start"
        )
    return Path(folder) if folder else None


def complete_stage(context: click.Context, parameter: click.Parameter, typed: str) -> "list[CompletionItem]":
    """Numbers at first, and slugs once a letter is typed."""
    from click.shell_completion import CompletionItem

    try:
        stages = CourseOption(context.find_root().params.get("course")).load().stages
        keys = {stage.slug if typed[:1].isalpha() else str(stage.number): stage.title for stage in stages}
    except CheckError:
        return []
    return [CompletionItem(key, help=title) for key, title in keys.items() if key.startswith(typed)]
