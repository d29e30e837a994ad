"""Follow code for a moment, to tell whether it is slow or stuck."""

import ast
import linecache
import sys
import threading
from collections import ChainMap
from collections.abc import Iterator
from functools import cache
from types import FrameType
from typing import Any

from checker.model.failure import Failed, Pace
from checker.worker import loops
from checker.worker.loops import LOOPS
from checker.worker.statements import lines_of

# Where a case or a script is started from.
STARTS = ("checker.worker.main", "checker.worker.script")

# What a probe may follow, since the time counts against the code.
PROBE_LINES = 3000
PROBE_ROUNDS = 12


class Overtime:
    """Code is slow if at some line every loop around it must end. It is stuck if a `while` repeats itself exactly."""

    def __init__(self, frame: FrameType | None, limit: str) -> None:
        self.limit = limit
        self.shown: Pace | None = None
        self.states: dict[tuple[FrameType, ast.While], set[tuple[int, bytes]]] = {}
        self.nodes = cache(loops.nodes_of)
        self.at_line = cache(self._at_line)
        for each in filter(_is_learners, _stack(frame)):
            each.f_trace = self._stepped
        sys.settrace(lambda frame, *_: self._stepped if _is_learners(frame) else None)

    def failure(self) -> Failed:
        return Failed("timeout", self.limit, pace=self.shown)

    def end(self) -> None:
        sys.settrace(None)
        self.states.clear()

    def _stepped(self, frame: FrameType, event: str, argument: object) -> Any:
        if event == "line" and self.shown != "slow":
            if self._repeats(frame):
                self.shown = "stuck"
                raise self.failure()  # here, so that the line is the loop's first
            if all(map(self._must_end, _stack(frame))):
                self.shown = "slow"
        return self._stepped

    def _must_end(self, frame: FrameType) -> bool:
        function, module = frame.f_code.co_name, str(frame.f_globals.get("__name__"))
        if module.startswith("checker."):
            return True
        # A library, or Python itself, could call the learner's code back for ever.
        if not (_is_learners(frame) or module.startswith("stages.")) or function in (
            "__next__",
            "__getitem__",
        ):
            return False
        around = self._around(frame)
        return bool(around) and all(
            loops.must_end(each, _scope(frame)) for each in around if isinstance(each, LOOPS)
        )

    def _repeats(self, frame: FrameType) -> bool:
        around = self._around(frame)
        for left in [key for key in self.states if key[0] is frame and key[1] not in around]:
            del self.states[left]
        loop = next((each for each in reversed(around) if isinstance(each, LOOPS)), None)
        if not isinstance(loop, ast.While) or loop.lineno != frame.f_lineno:
            return False
        # An error could end the loop by design, and a thread other than the clock's could change anything.
        if any(isinstance(each, ast.Try) for each in around) or threading.active_count() > 2:
            return False
        if not (state := self._state(loop, frame)):
            return False
        seen = self.states.setdefault((frame, loop), set())
        repeated = (frame.f_lasti, state) in seen
        seen.add((frame.f_lasti, state))
        return repeated

    def _state(self, loop: ast.While, frame: FrameType) -> bytes | None:
        return loops.deciding_state(loop, _scope(frame))

    def _around(self, frame: FrameType) -> list[ast.AST]:
        """The statements and comprehensions that hold the frame's line, outermost first."""
        return self.at_line(frame.f_code.co_filename, frame.f_lineno)

    def _at_line(self, file: str, line: int) -> list[ast.AST]:
        return [node for node in self.nodes(file) if line in lines_of(node)]


class Probe(Overtime):
    """Stops a loop before its time is up, but only on proof that nothing could end it."""

    def __init__(self, frame: FrameType | None, limit: str) -> None:
        self.lines_left, self.rounds_left = PROBE_LINES, PROBE_ROUNDS
        super().__init__(frame, limit)

    def _stepped(self, frame: FrameType, event: str, argument: object) -> Any:
        self.lines_left -= 1
        if self.lines_left <= 0 or self.rounds_left <= 0:
            self.end()
            return None
        if event == "line" and self._repeats(frame):
            self.shown = "stuck"
            raise self.failure()
        return self._stepped

    def _state(self, loop: ast.While, frame: FrameType) -> bytes | None:
        state = loops.deciding_state(loop, _scope(frame), whole=True)
        self.rounds_left = self.rounds_left - 1 if state else 0
        return state


def may_be_in_while(frame: FrameType | None) -> bool:
    """A quick test on the text, which spares most code a probe."""
    if not frame or not _is_learners(frame):
        return False
    lines = linecache.getlines(frame.f_code.co_filename)
    return any("while" in line for line in lines[max(frame.f_code.co_firstlineno - 1, 0) : frame.f_lineno])


def _scope(frame: FrameType) -> loops.Scope:
    return ChainMap(dict(frame.f_locals), frame.f_globals)


def _stack(frame: FrameType | None) -> Iterator[FrameType]:
    while frame and frame.f_globals.get("__name__") not in STARTS:
        yield frame
        frame = frame.f_back


def _is_learners(frame: FrameType) -> bool:
    return bool(frame.f_globals.get("__submission__"))
