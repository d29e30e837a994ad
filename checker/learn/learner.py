"""One learner in one course. Without a workspace, their progress lasts as long as the command."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from checker.course.layout import Course, Stage
from checker.learn.progress import Progress
from checker.learn.workspace import Workspace
from checker.model.errors import Fault, UsageError


class Learner:
    def __init__(self, course: Course, workspace: Workspace | None) -> None:
        self.course = course
        self.workspace = workspace
        self._unsaved = Progress()

    @property
    def progress(self) -> Progress:
        """Read again each time, for another terminal may have changed it."""
        return self.workspace.read() if self.workspace else self._unsaved

    @contextmanager
    def changing(self) -> Iterator[Progress]:
        if self.workspace:
            with self.workspace.changing() as progress:
                yield progress
        else:
            yield self._unsaved

    def stage(self, key: str | int | None = None) -> Stage:
        """The named stage, else the current one; when all pass, the last."""
        if not self.course.stages:
            raise Fault(f"{self.course.root} has no stages. Add one with: check author new SLUG")
        if key is not None:
            return self.course.stage(key)
        return self.progress.current(self.course) or self.course.stages[-1]

    @property
    def script(self) -> Path:
        """The learner's own file, or the folder that holds their modules, as seen from the current folder."""
        name = "." if self.course.settings.modules else self.course.settings.script
        return Path(os.path.relpath(self.workspace.root / name) if self.workspace else name)

    @property
    def label(self) -> str:
        """What a message calls the learner's work."""
        return "your work" if self.course.settings.modules else str(self.script)

    @property
    def has_begun(self) -> bool:
        root, settings = self.workspace.root if self.workspace else Path(), self.course.settings
        return any((root / name).is_file() for name in settings.modules or [settings.script])

    def work(self, path: Path | None) -> Path:
        """What to check: the given path, else the learner's own file."""
        if path or self.has_begun:
            return path or self.script
        missing = self.course.settings.script if self.course.settings.modules else self.script
        raise UsageError(
            f"There is no {missing} here to check. To begin, run: check start\n"
            "Or give the path of your work, as in: check stage 1 PATH"
        )

    def owning(self, path: Path, script: str) -> "Learner":
        """Whose progress a check of `script`, found at `path`, is: this learner's only if it is their own file."""
        checked = path / script if path.is_dir() and not self.course.settings.modules else path
        return self if checked.resolve() == self.script.resolve() else Learner(self.course, None)
