"""Carry out `check stage` or `check all`: find the submission, check it, and write the result."""

import importlib
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import click

from checker.cli.course_option import CourseOption
from checker.cli.trust import is_sandboxed, learner_for
from checker.course.layout import Stage
from checker.errors import UsageError
from checker.learn.learner import Learner
from checker.result import Result
from checker.run.launcher import Launcher
from checker.submission.find import read_submission
from checker.submission.model import Submission

if TYPE_CHECKING:
    from checker.judge.stage import Observer

NOTHING_TO_CHECK = ("empty", "ambiguous", "refused")

Work = list[tuple[Submission, list[Stage]]]


@dataclass
class Request:
    option: CourseOption
    path: Path | None
    format: str
    output: Path | None
    sandbox: bool | None  # None leaves it to where PATH lies
    reference: bool

    def one_stage(self, key: str | None) -> None:
        if key and not self.path and self._is_a_path(key):
            self.path, key = Path(key), None
        learner = self._learner()
        self._carry_out(learner, [learner.stage(key)])

    def several(self, wanted: str | None) -> None:
        learner = self._learner()
        # In a course with no stages, asking for one says so.
        self._carry_out(learner, learner.course.select(wanted) or [learner.stage()])

    def _is_a_path(self, word: str) -> bool:
        """Whether the only word after `check stage` is PATH. A stage comes before a folder of the same name."""
        if any(mark in word for mark in "./\\"):
            return True
        if not Path(word).exists():
            return False
        try:
            self.option.load(distrust=Path(word) if self.sandbox else None).stage(word)
        except UsageError:
            return True
        return False

    def _learner(self) -> Learner:
        if self.reference and self.path:
            raise UsageError("Give either a PATH or --reference, not both.")
        return learner_for(self.option, self.path, self.sandbox)

    def _carry_out(self, learner: Learner, stages: list[Stage]) -> None:
        course, owner, sandbox = learner.course, None, bool(self.sandbox)
        self._require_harmless_output(self.path or learner.script)
        if self.reference:
            from checker.author.solutions import reference_for

            work = [(reference_for(course, stage), [stage]) for stage in stages]
        else:
            path = learner.work(self.path)
            sandbox = is_sandboxed(learner, path, self.sandbox)
            work = [(read_submission(path, course, trusted=not sandbox), stages)]
            owner = None if sandbox else learner.owning(path, work[0][0].script)
        submission = work[0][0]
        unchecked = submission.blocked and submission.blocked.obstacle in NOTHING_TO_CHECK
        if submission.blocked and unchecked and self.format == "text":
            raise UsageError(submission.blocked.message)
        with Launcher(course, sandbox, submission=submission) as launcher:
            # The judge is imported only from here on, while the launcher is loading the learner's libraries.
            if owner and owner.workspace:
                from checker.cli.keeping import keep
            result, text = self._report(work, launcher)
            if owner and owner.workspace:
                keep(owner, stages, result, submission, launcher, err=text is not None)
        if text is not None:
            self._write(text)
        click.get_current_context().exit(2 if unchecked else 0 if result.passed else 1)

    def _report(self, work: Work, launcher: Launcher) -> tuple[Result, str | None]:
        """The result, and what is to be written of it unless it has been shown live."""
        if self.format == "html":
            from checker.learn.gallery import Gallery

            gallery = Gallery(launcher.course)
            result = _check(work, launcher, gallery)
            return result, gallery.page(result)
        if self.format != "text" or self.output:
            result = _check(work, launcher, None)
            return result, importlib.import_module(f"checker.render.{self.format}").render(result)
        from checker.cli.live import Spinning

        live = Spinning(launcher.course, work[0][0])
        try:
            result = _check(work, launcher, live)
        finally:
            live.stop()
        live.conclude(result)
        return result, None

    def _require_harmless_output(self, path: Path) -> None:
        output = self.output
        if (
            output
            and output.exists()
            and (output.suffix in (".py", ".ipynb") or output.resolve() == path.resolve())
        ):
            raise UsageError(f"--output would overwrite {output}. Give it another name.")

    def _write(self, text: str) -> None:
        content = (text.rstrip("\n") + "\n").encode(errors="replace")
        if not self.output:
            sys.stdout.buffer.write(content)
            sys.stdout.buffer.flush()
            return
        try:
            self.output.parent.mkdir(parents=True, exist_ok=True)
            self.output.write_bytes(content)
        except OSError as error:
            raise UsageError(f"{self.output} cannot be written: {error.strerror}.") from None
        if sys.stderr.isatty():
            click.echo(f"The result is in {self.output}.", err=True)


def _check(work: Work, launcher: Launcher, observer: "Observer | None") -> Result:
    from checker.judge.check import check, combine

    course = launcher.course
    results = [check(course, stages, submission, launcher, observer=observer) for submission, stages in work]
    return combine([stage for part in results for stage in part.stages], work[0][0], course.versions())
