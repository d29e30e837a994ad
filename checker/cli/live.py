"""Print a check as it goes, so that nobody stares at an empty screen while a program trains."""

import itertools
import shutil
import sys
import threading
import time

import click

from checker.course.layout import Course, Stage
from checker.judge.stage import Observer
from checker.render.text import Text
from checker.result import CaseResult, Result, StageResult
from checker.submission.model import Submission


class Live(Observer):
    def __init__(self, course: Course, submission: Submission) -> None:
        self.last = course.stages[-1].number
        self.script = submission.script or submission.name
        self.text = Text(
            min(shutil.get_terminal_size().columns, 100), color=True, encoding=sys.stdout.encoding
        )
        self.shown: int | None = None  # how many of the current stage's cases are on the screen
        self.spinner: threading.Thread | None = None
        self.done = threading.Event()

    def waiting(self, stage: Stage, cases: list[CaseResult]) -> None:
        self._show(stage.number, stage.title, cases)
        self.done.clear()
        self.spinner = threading.Thread(target=self._spin, daemon=True)
        self.spinner.start()

    def finished(self, stage: StageResult) -> None:
        self.stop()
        self._show(stage.number, stage.title, stage.cases)
        self.shown = None
        if not self.spaced:
            click.echo()

    def conclude(self, result: Result) -> None:
        click.echo(self.text.summary(result, self.last))

    def stop(self) -> None:
        self.done.set()
        if self.spinner:
            self.spinner.join()

    def _show(self, number: int, title: str, cases: list[CaseResult]) -> None:
        lines = [self.text.heading(number, title, self.last, self.script), ""] if self.shown is None else []
        lines += self.text.cases(cases[self.shown :])
        self.shown = len(cases)
        if lines:
            click.echo("\n".join(lines))
            self.spaced = not lines[-1]

    def _spin(self) -> None:
        started = time.monotonic()
        if not sys.stderr.isatty():
            if not self.done.wait(1):
                click.echo("  ... your program is still running", err=True)
            return
        for mark in itertools.cycle("|/-\\"):
            if self.done.wait(0.15):
                break
            click.echo(
                f"\r  {mark} your program is still running ({time.monotonic() - started:.0f} s)",
                err=True,
                nl=False,
            )
        click.echo("\r" + " " * 50 + "\r", err=True, nl=False)
