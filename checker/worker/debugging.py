"""The process of `check debug`: a worker that runs one case on the learner's terminal, with no time limit."""

import os
import pdb
import signal
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import FrameType
from typing import IO, Any, NoReturn

import msgspec

from checker.cases import Method
from checker.model.failure import Failed
from checker.worker import pictures
from checker.worker.calls import MAX_STEPS, Calls
from checker.worker.libraries import import_rules
from checker.worker.main import ThisProcess
from checker.worker.messages import Debug, Step
from checker.worker.plain import brief
from checker.worker.start import leave_course_off_path

_real_exit = os._exit

HELP = "Type n to run a line, s to step in, p NAME for a value, c to go on, q to quit."
INTERRUPTED = 130


def main() -> NoReturn:
    order = msgspec.json.decode(Path(sys.argv[1]).read_bytes(), type=Debug)
    leave_course_off_path()
    pictures.install()
    import_rules(Path(order.course))
    process = _Foreground(order)
    try:
        process.run_program() if order.job.whole else process.run_case()
    except KeyboardInterrupt:
        _leave(INTERRUPTED)
    _leave()


def _leave(status: int = 0) -> NoReturn:
    """At once: the learner's code cannot catch this, and its threads are not waited for."""
    try:
        sys.stdout.flush()
    finally:
        _real_exit(status)


def _is_learners(frame: FrameType) -> bool:
    return bool(frame.f_globals.get("__submission__"))


class _Debugger(pdb.Pdb):
    """Shows only the learner's code."""

    def __init__(self, root: Path, keyboard: IO[str] | None) -> None:
        super().__init__(stdin=keyboard, stdout=sys.stdout if keyboard else None, readrc=False)
        self.prefix = f"{root}{os.sep}"
        self.greeting = f"{HELP}\n"

    def stop_here(self, frame: FrameType) -> bool:
        return _is_learners(frame) and super().stop_here(frame)

    def user_call(self, frame: FrameType, argument_list: None) -> None:
        """Go on to the function's first line."""

    def user_return(self, frame: FrameType, return_value: Any) -> None:
        # Each statement of a script has a frame of its own.
        if frame.f_code.co_name != "<module>":
            super().user_return(frame, return_value)

    def get_stack(self, f: Any, t: Any) -> tuple[list[tuple[FrameType, int]], int]:
        stack = [entry for entry in super().get_stack(f, t)[0] if _is_learners(entry[0])]
        return stack, len(stack) - 1

    def format_stack_entry(self, frame_lineno: tuple[FrameType, int], lprefix: str = ": ") -> str:
        return super().format_stack_entry(frame_lineno, lprefix).removeprefix(self.prefix)

    def setup(self, f: Any, tb: Any) -> None:
        print(self.greeting, end="")
        self.greeting = ""
        super().setup(f, tb)

    def do_quit(self, arg: str) -> NoReturn:
        """q(uit): end the run."""
        _leave()

    do_q = do_exit = do_EOF = do_quit


class _Foreground(ThisProcess):
    def __init__(self, order: Debug) -> None:
        self.order = order
        self.terminal = [os.dup(descriptor) for descriptor in (0, 1, 2)]
        self.streams = sys.stdin, sys.stdout, sys.stderr
        super().__init__(order.job, Path(order.course), None)
        self.keyboard = self.script.names.keyboard
        self.keyboard.prompt_marks = ("", "")

    def run_case(self) -> None:
        """The script is loaded as in a check: unseen, and with its training left out."""
        skipped: list[FrameType] = []
        self.keyboard.on_breakpoint = skipped.append
        self.load()
        self._take_terminal()
        if skipped:
            print("A breakpoint() that was reached while your file loaded was skipped.")
        forms, converting = self._forms(self.order.ask)
        calls = _Shown(self.script.names, forms, True, converting)
        calls.order, calls.debugger = self.order, self.debugger
        try:
            self._question(self.order.ask, calls, [])()
        except BaseException as error:
            self._report(error)

    def run_program(self) -> None:
        self._take_terminal()
        self.script.end_output = lambda: None
        self.debugger.runcall(self.load) if self.order.pdb else self.load()
        if self.script.error:
            self._report(self.script.error)

    def _take_terminal(self) -> None:
        typed = self.job.stdin is None  # otherwise standard input is the case's
        for descriptor in (0, 1, 2) if typed else (1, 2):
            os.dup2(self.terminal[descriptor], descriptor)
        sys.stdout = sys.__stdout__ = self.streams[1]  # type: ignore[misc,assignment]
        sys.stderr = self.streams[2]
        self.prints.passed_on = True
        if typed:
            sys.stdin = self.streams[0]
        self.clock.paused = True
        signal.signal(signal.SIGINT, signal.default_int_handler)
        self.debugger = _Debugger(self.root, None if typed else os.fdopen(self.terminal[0]))
        self.keyboard.on_breakpoint = self.debugger.set_trace

    def _report(self, error: BaseException) -> None:
        """Show where the learner's code raised, or where Ctrl-C found it."""
        own = [entry for entry in traceback.walk_tb(error.__traceback__) if _is_learners(entry[0])]
        if own and not isinstance(error, Failed | SystemExit):
            lines = traceback.StackSummary.extract(iter(own)).format() + traceback.format_exception_only(
                error
            )
            print("\nTraceback (most recent call last):")
            print("".join(lines).replace(self.debugger.prefix, ""), end="")
            if self.order.pdb:
                self.debugger.reset()
                self.debugger.interaction(None, error.__traceback__)
        if isinstance(error, KeyboardInterrupt):
            raise error


class _Shown(Calls):
    """Shows each call and its value as a Python prompt would, and ends after the last that matters."""

    order: Debug
    debugger: _Debugger
    count = 0

    def record(self, step: Step) -> None:
        calls = self.order.calls
        if 0 < len(calls) == self.count < MAX_STEPS:
            _leave()
        self.count += 1
        super().record(step)
        if self.count <= MAX_STEPS:
            print(f">>> {calls[self.count - 1] if calls else step.text}")

    def through_forms(
        self, step: Step, method: Method, args: tuple[Any, ...], options: dict[str, Any]
    ) -> Any:
        result = super().through_forms(step, method, args, options)
        if result is not None and not self.names.owns(type(result)) and self.count <= MAX_STEPS:
            print(brief(result))
        return result

    def invoke(self, name: str, target: Any, args: tuple[Any, ...], options: dict[str, Any]) -> Any:
        call: Callable[..., Any] = super().invoke
        if self.order.pdb and self.order.stop_at in (None, self.count - 1):
            return self.debugger.runcall(call, name, target, args, options)
        return call(name, target, args, options)
