"""Print a check as it goes, so that nobody stares at an empty screen while a program trains."""

import contextlib
import itertools
import sys
import threading
import time
from collections.abc import Callable

import click

from checker.cli.console import console_text, is_dumb
from checker.course.layout import Course, Stage
from checker.judge.stage import Observer
from checker.render.text import Text
from checker.result import CaseResult, Result, StageResult
from checker.submission.model import Submission

STILL_RUNNING = "your program is still running"


class Live(Observer):
    """Says each case's result as soon as it is final."""

    def __init__(
        self, course: Course, submission: Submission, text: Text, say: Callable[[str], None]
    ) -> None:
        self.last = course.stages[-1].number
        self.script = submission.script or submission.name
        self.say = say
        self.text = text
        self.shown: int | None = None  # how many of the current stage's cases are on the screen
        self.spaced = False

    def waiting(self, stage: Stage, cases: list[CaseResult]) -> None:
        self._show(stage.number, stage.title, cases)

    def finished(self, stage: StageResult) -> None:
        self._show(stage.number, stage.title, stage.cases)
        self.shown = None
        if not self.spaced:
            self.say("")

    def conclude(self, result: Result) -> None:
        self.say(self.text.summary(result, self.last))

    def _show(self, number: int, title: str, cases: list[CaseResult]) -> None:
        lines = [self.text.heading(number, title, self.last, self.script), ""] if self.shown is None else []
        lines += self.text.cases(cases[self.shown :])
        self.shown = len(cases)
        if lines:
            self.say("\n".join(lines))
            self.spaced = not lines[-1]


class Spinning(Live):
    """Also shows, on standard error, that a program is running. Call `stop` however the check ends."""

    def __init__(self, course: Course, submission: Submission) -> None:
        super().__init__(course, submission, console_text(), click.echo)
        self.spinner: threading.Thread | None = None
        self.done = threading.Event()

    def waiting(self, stage: Stage, cases: list[CaseResult]) -> None:
        super().waiting(stage, cases)
        self.done.clear()
        self.spinner = threading.Thread(target=self._spin, daemon=True)
        self.spinner.start()

    def finished(self, stage: StageResult) -> None:
        self.stop()
        super().finished(stage)

    def stop(self) -> None:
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
