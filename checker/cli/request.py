"""Carry out `check stage`, `all` or `debug`: find the submission, check it, and write the result."""

import importlib
import sys
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import click

from checker.cli.course_option import CourseOption
from checker.cli.trust import is_sandboxed, learner_for
from checker.course.layout import Stage
from checker.learn.learner import Learner
from checker.model.errors import UsageError
from checker.model.result import Result
from checker.run.launcher import Launcher
from checker.run.preloading import for_one
from checker.submission.find import read_submission
from checker.submission.model import Submission

NOTHING_TO_CHECK = ("empty", "ambiguous", "refused")


@dataclass
class Request:
    option: CourseOption
    path: Path | None
    sandbox: bool | None  # None leaves it to where PATH lies
    format: str = "text"
    output: Path | None = None
    reference: bool = False
    locate: bool = True

    def one_stage(self, key: str | None) -> None:
        learner, stage = self._learner_at(key)
        self._carry_out(learner, [stage])

    def debug(self, key: str | None, wanted: str | None, pdb: bool) -> None:
        learner, stage = self._learner_at(key)
        path = learner.work(self.path)
        if path.exists() and is_sandboxed(learner, path, self.sandbox):
            raise UsageError(
                f"{path} is outside your workspace, so a check runs it in the sandbox. check debug has no sandbox: "
                "the code could read and change your files.\nIf you trust it, add --no-sandbox."
            )
        submission = read_submission(path, learner.course)
        if submission.failure and submission.failure.kind in NOTHING_TO_CHECK:
            raise UsageError(submission.failure.text)
        with Launcher(learner.course, for_one(learner.course, submission, [stage])) as launcher:
            from checker.cli.debugging import Debugging

            code = Debugging(launcher, submission, stage).run(wanted, pdb)
        click.get_current_context().exit(code)

    def several(self, wanted: str | None) -> None:
        learner = self._learner()
        # In a course with no stages, asking for one says so.
        self._carry_out(learner, learner.course.select(wanted) or [learner.stage()])

    def _learner_at(self, key: str | None) -> tuple[Learner, Stage]:
        if key and not self.path and self._is_a_path(key):
            self.path, key = Path(key), None
        learner = self._learner()
        return learner, learner.stage(key)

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
        course, sandbox = learner.course, bool(self.sandbox)
        self._require_harmless_output(self.path or learner.script)
        if self.reference:
            from checker.author.solutions import reference_for

            # Each stage has a program of its own.
            work = [(reference_for(course, stage), [stage]) for stage in stages]
            learner = Learner(course, None)
        else:
            path = learner.work(self.path)
            sandbox = is_sandboxed(learner, path, self.sandbox)
            work = [(read_submission(path, course, trusted=not sandbox), stages)]
            learner = Learner(course, None) if sandbox else learner.owning(path, work[0][0].script)
        failure = work[0][0].failure
        unchecked = failure and failure.kind in NOTHING_TO_CHECK
        if failure and unchecked and self.format == "text":
            raise UsageError(failure.text)
        with Launcher(course, for_one(course, work[0][0], stages), sandbox) as launcher:
            result = self._check(learner, launcher, work)
        click.get_current_context().exit(
            2 if unchecked or not result.max_score else 1 if result.failed_stages else 0
        )

    def _check(
        self, learner: Learner, launcher: Launcher, work: list[tuple[Submission, list[Stage]]]
    ) -> Result:
        # These are imported and read only now, while the launcher is loading the learner's libraries.
        from checker.cli.display import Display, Spinning
        from checker.cli.round import Round

        learner.course.versions()
        if learner.workspace:
            importlib.import_module("filelock")
        live = self.format == "text" and not self.output
        debug_with = None if self.reference else [str(self.path)] if self.path else []
        with closing(Spinning(learner.course, work[0][0], debug_with) if live else Display()) as display:
            checking = Round(learner, launcher, work[0][0], display, wants_pictures=self.format == "html")
            for submission, stages in work:
                checking.submission = submission
                checking.show(stages)
            result = checking.conclude()
            checking.recheck(stages)
            if self.locate and not self.reference:
                checking.locate()
        if self.format == "html":
            from checker.render.gallery import lesson_page

            self._write(lesson_page(result, checking.reports, checking.pictures))
        elif not live:
            self._write(importlib.import_module(f"checker.render.{self.format}").render(result))
        return result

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
