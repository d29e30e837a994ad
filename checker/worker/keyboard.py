"""What the learner's code gets when it asks for input."""

import contextlib
import io
import sys
from collections.abc import Callable, Iterator
from types import FrameType
from typing import NoReturn

from checker.imports import when_imported
from checker.model.failure import BREAKPOINT, Failed
from checker.worker.messages import PROMPT_END, PROMPT_START

# Code that asks this often in vain is retrying in a loop, under an `except` that catches everything.
MAX_REFUSALS = 1000


class Keyboard:
    def __init__(self, has_input: bool) -> None:
        self.has_input = has_input
        self.refusals = 0
        self.prompt_marks = PROMPT_START, PROMPT_END
        self.on_breakpoint: Callable[[FrameType], None] = _refuse_breakpoint
        when_imported("pdb")(lambda pdb: setattr(pdb, "set_trace", self.breakpoint))

    def input(self, prompt: object = "", /) -> str:
        if not self.has_input:
            self._refuse(Failed("prompt"))
        if str(prompt):
            print(str(prompt).join(self.prompt_marks), end="")
        if not (line := sys.stdin.readline()):
            self._refuse(EOFError("EOF when reading a line"))
        return str(line).removesuffix("\n")

    def breakpoint(self, *args: object, **options: object) -> None:
        self.on_breakpoint(sys._getframe(1))

    @contextlib.contextmanager
    def typing(self, text: str | None) -> Iterator[None]:
        """Give this input to code that runs again in a worker that has loaded."""
        before = sys.stdin, self.has_input
        if text is not None:
            sys.stdin, self.has_input, self.refusals = io.StringIO(text, newline=None), True, 0
        try:
            yield
        finally:
            sys.stdin, self.has_input = before

    def _refuse(self, error: BaseException) -> NoReturn:
        self.refusals += 1
        if self.refusals > MAX_REFUSALS:
            self.refusals, error = 0, Failed("prompt")
            _raise_again_once_caught(error)
        raise error


class NoInput(io.StringIO):
    def read(self, size: int | None = -1) -> str:
        raise Failed("prompt")

    readline = read  # type: ignore[assignment]


def _refuse_breakpoint(frame: FrameType) -> NoReturn:
    raise Failed("prompt", BREAKPOINT)


def _raise_again_once_caught(error: BaseException) -> None:
    def at_next_line(frame: FrameType, event: str, argument: object) -> object:
        if event == "line":
            raise error  # which also ends the tracing
        return at_next_line

    frame: FrameType | None = sys._getframe()
    while frame:
        if frame.f_globals.get("__submission__"):
            frame.f_trace = at_next_line
        frame = frame.f_back
    sys.settrace(lambda *event: None)
