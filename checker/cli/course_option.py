"""Which course a command works on, and for whom."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from checker.model.errors import CheckError, UsageError

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

    from checker.course.layout import Course
    from checker.learn.learner import Learner

NOT_USED = (
    "The course {} may have come with the submission, so it is not used.\n"
    "Using '{}' instead. To choose, give --course DIR."
)


class CourseOption:
    def __init__(self, named: Path | None) -> None:
        self.named = named

    def load(self, distrust: Path | None = None, here: Path | None = None) -> "Course":
        """The named course, else the workspace's, else this folder's, else the shipped one.

        `distrust` is the folder of a submission. A course or a workspace that may be part of it has no say.
        """
        from checker.course.layout import SHIPPED, find_course, load_course, shipped_course
        from checker.learn.workspace import find_workspace

        here = here or Path.cwd()
        if self.named:
            return load_course(self.named)
        workspace, root = find_workspace(here), find_course(here)
        suspect = distrust.resolve() if distrust else None
        passed_over = []
        if workspace and suspect and _overlap(workspace.root, suspect):
            with suppress(UsageError):  # a submission cannot stop its check with a damaged workspace
                if workspace.read().course:
                    passed_over.append("that this workspace names")
        elif workspace and (remembered := workspace.read().course):
            if not Path(remembered).is_dir():
                raise UsageError(
                    f"This workspace was started with the course in {remembered}, which is no longer there.\n"
                    "To say where it is now, run in the workspace: check --course DIR start"
                )
            return load_course(Path(remembered))
        if root and suspect and root not in SHIPPED and root.is_relative_to(suspect):
            passed_over.append("in this folder")
            root = None
        course = load_course(root or shipped_course())
        for other in passed_over:
            click.echo(NOT_USED.format(other, course.settings.title), err=True)
        return course

    def learner(self) -> "Learner":
        """Progress belongs to the workspace's own course, so --course with another one has none."""
        from checker.learn.learner import Learner
        from checker.learn.workspace import find_workspace

        course, workspace = self.load(), find_workspace(Path.cwd())
        return Learner(course, workspace if workspace and workspace.course_root() == course.root else None)


def _overlap(one: Path, other: Path) -> bool:
    return one.is_relative_to(other) or other.is_relative_to(one)


def complete_stage(context: click.Context, parameter: click.Parameter, typed: str) -> "list[CompletionItem]":
    """Numbers at first, and slugs once a letter is typed."""
    from click.shell_completion import CompletionItem

    try:
        stages = CourseOption(context.find_root().params.get("course")).load().stages
        keys = {stage.slug if typed[:1].isalpha() else str(stage.number): stage.title for stage in stages}
    except CheckError:
        return []
    return [CompletionItem(key, help=title) for key, title in keys.items() if key.startswith(typed)]
