"""Which course a command works on."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from checker.course.layout import Course


class CourseOption:
    def __init__(self, named: Path | None) -> None:
        self.named = named

    def load(self, distrust: Path | None = None) -> "Course":
        """The named course, else this folder's, else the shipped one. One inside `distrust` is passed over."""
        from checker.course.layout import SHIPPED, find_course, load_course, shipped_course

        root = self.named or find_course(Path.cwd())
        if (
            root
            and distrust
            and not self.named
            and root not in SHIPPED
            and root.is_relative_to(distrust.resolve())
        ):
            click.echo(
                "The course in this folder came with the submission, so it is not used. See --course.",
                err=True,
            )
            root = None
        return load_course(root or shipped_course())
