"""Carry out `check stage` or `check all`: find the submission, check it, and write the result."""

import importlib
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import click

from checker.cli.course_option import CourseOption
from checker.course.layout import Course, Stage
from checker.errors import Fault, UsageError
from checker.result import Result
from checker.run.launcher import Launcher
from checker.submission.find import read_submission
from checker.submission.model import Submission

NOTHING_TO_CHECK = ("empty", "ambiguous", "refused")


@dataclass
class Request:
    option: CourseOption
    path: Path | None
    format: str
    output: Path | None
    sandbox: bool
    reference: bool

    def carry_out(self, choose: Callable[[Course], list[Stage]]) -> None:
        if self.reference and self.path:
            raise UsageError("Give either a PATH or --reference, not both.")
        course = self.option.load(distrust=self._submitted_folder() if self.sandbox else None)
        stages = choose(course)
        if not stages:
            raise Fault(f"{course.root} has no stages. Add one with: check author new SLUG")
        work = self._work(course, stages)
        blocked = work[0][0].blocked
        unchecked = blocked and blocked.obstacle in NOTHING_TO_CHECK
        if blocked and unchecked and self.format == "text":
            raise UsageError(blocked.message)
        result = self._check(course, work)
        if self.format != "text" or self.output:
            self._write(importlib.import_module(f"checker.render.{self.format}").render(result))
        click.get_current_context().exit(2 if unchecked else 0 if result.passed else 1)

    def _submitted_folder(self) -> Path:
        path = self.path or Path()
        return path if path.is_dir() else path.parent

    def _work(self, course: Course, stages: list[Stage]) -> list[tuple[Submission, list[Stage]]]:
        if self.reference:
            from checker.author.solutions import reference_for

            return [(reference_for(course, stage), [stage]) for stage in stages]
        path = self.path or Path(course.settings.script)
        if not self.path and not path.is_file():
            raise UsageError(
                f"There is no {path} here to check. To begin, run: check start\n"
                "Or give the path of your work, as in: check stage 1 PATH"
            )
        if self.output and self.output.resolve() == path.resolve():
            raise UsageError(f"--output would overwrite {path}. Give it another name.")
        return [(read_submission(path, course), stages)]

    def _check(self, course: Course, work: list[tuple[Submission, list[Stage]]]) -> Result:
        with Launcher(course, self.sandbox, submission=work[0][0]) as launcher:
            # Imported only now, while the launcher is loading the learner's libraries.
            from checker.cli.live import Live
            from checker.judge.check import check, combine

            live = Live(course, work[0][0]) if self.format == "text" and not self.output else None
            try:
                results = [
                    check(course, stages, submission, launcher, observer=live) for submission, stages in work
                ]
            finally:
                if live:
                    live.stop()
        result = combine([stage for part in results for stage in part.stages], work[0][0], course.versions())
        if live:
            live.conclude(result)
        return result

    def _write(self, text: str) -> None:
        content = (text.rstrip("\n") + "\n").encode(errors="replace")
        if not self.output:
            sys.stdout.buffer.write(content)
            return
        try:
            self.output.parent.mkdir(parents=True, exist_ok=True)
            self.output.write_bytes(content)
        except OSError as error:
            raise UsageError(f"{self.output} cannot be written: {error.strerror}.") from None
