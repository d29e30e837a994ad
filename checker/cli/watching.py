"""Carry out `check watch`: a round of checks for each save, and a thread that answers keys."""

import contextlib
import math
import shutil
import sys
import threading
from itertools import accumulate
from pathlib import Path

import click

from checker.cli.console import console_text, is_dumb
from checker.cli.display import STILL_RUNNING, Live, how_to_debug
from checker.cli.round import Round
from checker.cli.screens import Screens
from checker.course.fixtures import fixtures_of
from checker.course.layout import Stage
from checker.judge.check import Report
from checker.learn.learner import Learner
from checker.learn.saves import Saves
from checker.model.errors import Cancelled, CheckError
from checker.model.result import CaseResult, Result
from checker.render.text import counted, harmless
from checker.run.launcher import Launcher
from checker.submission.model import Submission
from checker.system.keyboard import next_key, single_keys

KEYS = {"h": "hint", "t": "task", "l": "list", "q": "quit"}
PAGER_KEYS = {"space": "next page", "q": "close"}
ERASE_LINE = "\r\x1b[K"


class Screen:
    """Text that scrolls, above one line that says what is going on and which keys there are."""

    def __init__(self) -> None:
        self.text = console_text()
        self.redraws = sys.stdout.isatty() and not is_dumb()
        self.lock = threading.RLock()
        self.doing = ""
        self.unread: list[str] = []  # the rest of a text that is being paged

    @property
    def keys(self) -> str:
        keys = PAGER_KEYS if self.unread else KEYS
        return "  ".join(f"{self.text.style(key, bold=True)} {does}" for key, does in keys.items())

    def page(self, lines: list[str]) -> None:
        """Say as many lines as fit the window, and keep the rest."""
        with self.lock:
            columns, rows = shutil.get_terminal_size()
            # One row is the status line, and one keeps the end of the page before in sight.
            heights = accumulate(math.ceil(len(click.unstyle(line)) / columns) or 1 for line in lines)
            fitting = max(1, sum(height <= rows - 2 for height in heights)) if self.redraws else len(lines)
            self.unread = lines[fitting:]
            self.say("\n".join(lines[:fitting]))

    def close_pager(self) -> None:
        with self.lock:
            self.unread = []
            self.status(self.doing)

    def say(self, text: str) -> None:
        with self.lock:
            self.erase()
            click.echo(text)
            self.status(self.doing)

    def status(self, doing: str) -> None:
        with self.lock:
            self.doing = doing
            if self.redraws:
                doing = f"{counted(len(self.unread), 'line')} left" if self.unread else doing
                # A line that wraps could not be erased.
                room = self.text.width - len(click.unstyle(self.keys) + self.text.dot) - 1
                self._write(
                    f"{ERASE_LINE}{self.keys}{self.text.dot}{self.text.style(doing[:room], dim=True)}"
                )

    def clear(self) -> None:
        with self.lock:
            self.text = console_text()  # the window may have been resized
            self.unread = []
            if self.redraws:
                click.clear()
            else:
                click.echo(f"\n--- {self.keys} ---\n")

    def erase(self) -> None:
        if self.redraws:
            self._write(ERASE_LINE)

    def _write(self, codes: str) -> None:
        click.echo(codes, nl=False, color=True)


class Watch:
    def __init__(
        self, learner: Learner, path: Path, stage: Stage | None, poll: bool, sandboxed: bool
    ) -> None:
        self.course = learner.course
        self.path = path
        self.saves = Saves(path, self.course, poll, trusted=not sandboxed)
        self.learner = (
            Learner(self.course, None) if sandboxed else learner.owning(path, self.saves.latest.script)
        )
        self.pinned = stage is not None
        self.stage = stage or self.learner.stage()
        self.screen = Screen()
        self.so_far: list[CaseResult] | None = None  # the cases on the screen, while their check is under way

    def run(self, launcher: Launcher) -> None:
        self.launcher = launcher
        with self.saves, single_keys():
            threading.Thread(target=self._answer_keys, daemon=True).start()
            try:
                while submission := self.saves.take():
                    with contextlib.suppress(Cancelled):
                        self._round(submission)
                    if not self.saves.outdated.is_set():
                        name = harmless(submission.title).replace("\n", " ")
                        self.screen.status(f"save {name} to check stage {self.stage.number}")
                    # With a limit, because on Windows Ctrl-C does not end an endless wait.
                    while not self.saves.outdated.wait(1):
                        pass
            finally:
                self.screen.erase()

    def _round(self, submission: Submission) -> None:
        self.so_far = []
        self.screen.clear()
        self.screen.status(f"checking stage {self.stage.number}")
        checking = Round(
            self.learner, self.launcher, submission, _Shown(self, submission), self.saves.outdated
        )
        checked = [self.stage]
        with self.launcher.verdict():
            result = checking.check(checked)
        with self.screen.lock:
            self.so_far = None
        broken = checking.recheck(checked)
        if result.failed_stages or result.obstacle:
            self.screen.status("looking for the faulty line")
            checking.locate()
            return
        # A round that cannot save its progress goes on with another learner, and must not move on.
        while checking.learner is self.learner and self._move_on():
            if not fixtures_of(self.stage).can_be_checked:
                break  # it stays the current stage until the next save, so that its task gets read
            # Not shown if it fails: nobody wants the errors of a task that they have yet to read.
            checked.append(self.stage)
            if not checking.check_quietly([self.stage]).passed:
                break
            self.screen.say(f"  {self.screen.text.mark('passed')} It passes already.\n")
        self.screen.status("checking the other stages")
        if checking.recheck(checked + broken, programs=True):
            self._move_on()

    def _move_on(self) -> bool:
        if self.pinned:
            return False
        stage = self.learner.progress.current(self.course)
        if not stage:
            self.screen.say(f"{Screens(self.learner).title()}. Well done!\n")
            return False
        way = "On to" if stage.number > self.stage.number else "Back to"
        self.stage = stage
        self.screen.say(f"{way} {Screens(self.learner).heading(stage)}\nPress t to read its task.\n")
        return True

    def _answer_keys(self) -> None:
        with contextlib.suppress(BrokenPipeError):
            while key := next_key():
                if key == "q" and not self.screen.unread:
                    self.saves.stop()
                    return
                with self.screen.lock:
                    try:
                        self._answer(key)
                    except CheckError as error:
                        self.screen.say(f"{harmless(str(error))}\n")

    def _answer(self, key: str) -> None:
        screen = self.screen
        if key.isspace() and screen.unread:
            screen.page(screen.unread)
        elif key in KEYS:
            screen.close_pager()
            if shown := self._screen_for(key):
                text = f"{'-' * screen.text.width}\n{shown}\n"
                # The newest hint is the last, so only a task is read from its top.
                if KEYS[key] == "task":
                    screen.page(text.split("\n"))
                else:
                    screen.say(text)

    def _screen_for(self, key: str) -> str | None:
        screens = Screens(self.learner)
        match KEYS.get(key):
            case "hint":
                if self.so_far is not None:
                    with self.learner.changing() as progress:
                        progress.note(self.stage, self.so_far)
                return screens.next_hint(self.stage)
            case "task":
                return screens.task(self.stage)
            case "list":
                return screens.stages()
        return None


class _Shown(Live):
    def __init__(self, watch: Watch, submission: Submission) -> None:
        super().__init__(watch.course, submission, watch.screen.text, watch.screen.say)
        self.watch = watch
        self.debug_with = [] if watch.path == watch.learner.script else [str(watch.path)]

    def show(self, report: Report) -> None:
        if report.verdict.final:
            self.watch.saves.look()  # the event of a save may still be on its way
        if self.watch.saves.outdated.is_set():
            raise Cancelled
        self.watch.so_far = report.result.cases
        super().show(report)
        self.watch.screen.status("checking the other stages" if report.verdict.final else STILL_RUNNING)

    def conclude(self, result: Result) -> None:
        self.note("\n".join([self.text.verdict(result), *how_to_debug(result, self.debug_with)]))

    def note(self, text: str) -> None:
        self.say(f"{text}\n")

    warn = note
