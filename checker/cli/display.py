"""Print a check as it goes, so that nobody stares at an empty screen while a program trains."""

import contextlib
import itertools
import sys
import threading
import time
from collections.abc import Callable

import click

from checker.cli.console import console_text, is_dumb
from checker.course.layout import Course
from checker.judge.check import Report
from checker.model.result import Location, Result, StageResult
from checker.render.text import Text, harmless
from checker.submission.model import Submission
from checker.system.process import command_line

STILL_RUNNING = "your program is still running"


def how_to_debug(result: Result, debug_with: list[str] | None) -> list[str]:
    """A line for under the result, if a case failed in code that there is to step through."""
    stage = next(iter(result.failed_stages), None)
    if not stage or result.obstacle or debug_with is None:
        return []
    if not any(case.failed and not case.hidden and not case.unwritten for case in stage.cases):
        return []
    command = command_line(["check", "debug", str(stage.number), *debug_with, "--pdb"])
    return [f"step through the failing case: {harmless(command)}"]


class Display:
    """Shows no result, for a command that writes it in another format."""

    def show(self, report: Report) -> None:
        """A stage is scored, or its cases are and its program is still running."""

    def conclude(self, result: Result) -> None:
        """All the stages are scored."""

    def located(self, stage: StageResult, locations: list[Location]) -> None:
        """The search for a stage's faulty line has ended."""

    def note(self, text: str) -> None:
        self.warn(text)

    def warn(self, text: str) -> None:
        click.echo(text, err=True)

    def close(self) -> None:
        """The check has ended, in whatever way."""


class Live(Display):
    """Says each case's result as soon as it is final."""

    def __init__(
        self, course: Course, submission: Submission, text: Text, say: Callable[[str], None]
    ) -> None:
        self.last = course.stages[-1].number
        self.script = submission.title
        self.say = say
        self.text = text
        self.shown: int | None = None  # how many of the current stage's cases are on the screen
        self.spaced = False
        # What `check debug` needs after the stage: nothing, or a PATH. None if it cannot run this work.
        self.debug_with: list[str] | None = None

    def show(self, report: Report) -> None:
        stage = report.result
        lines = (
            [self.text.heading(stage.number, stage.title, self.last, self.script), ""]
            if self.shown is None
            else []
        )
        lines += self.text.cases(stage.cases[self.shown :])
        if lines:
            self.say("\n".join(lines))
            self.spaced = not lines[-1]
        self.shown = None if report.verdict.final else len(stage.cases)
        if report.verdict.final and not self.spaced:
            self.say("")

    def conclude(self, result: Result) -> None:
        self.say("\n".join([self.text.summary(result, self.last), *how_to_debug(result, self.debug_with)]))

    def located(self, stage: StageResult, locations: list[Location]) -> None:
        lines = [line for location in locations for line in ("", *self.text.wrapped(location.text))]
        self.note("\n".join([self.text.style(f"Where to look in stage {stage.number}", bold=True), *lines]))

    def note(self, text: str) -> None:
        self.say(f"\n{text}")


class Spinning(Live):
    """Also shows, on standard error, that a program is running."""

    def __init__(self, course: Course, submission: Submission, debug_with: list[str] | None) -> None:
        super().__init__(course, submission, console_text(), click.echo)
        self.debug_with = debug_with
        self.spinner: threading.Thread | None = None
        self.done = threading.Event()

    def show(self, report: Report) -> None:
        self.close()
        super().show(report)
        if not report.verdict.final:
            self.done.clear()
            self.spinner = threading.Thread(target=self._spin, daemon=True)
            self.spinner.start()

    def close(self) -> None:
        self.done.set()
        if self.spinner:
            self.spinner.join()

    def _spin(self) -> None:
        started = time.monotonic()
        with contextlib.suppress(BrokenPipeError):
            if not sys.stderr.isatty() or is_dumb():
                if not self.done.wait(1):
                    click.echo(f"  ... {STILL_RUNNING}", err=True)
                return
            for mark in itertools.cycle("|/-\\"):
                if self.done.wait(0.15):
                    break
                click.echo(
                    f"\r  {mark} {STILL_RUNNING} ({time.monotonic() - started:.0f} s)", err=True, nl=False
                )
            click.echo("\r" + " " * 50 + "\r", err=True, nl=False)
