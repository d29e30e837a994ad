"""Follow the lines of the learner's code that a case runs."""

import os
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType
from typing import Any

from checker.model.failure import Failed
from checker.worker.failures import relative
from checker.worker.messages import Trace

MAX_FOLLOWED = 50_000


class Tracer:
    """Stops the code after `limit` lines. With no limit, it stops following a long run, so as not to slow it."""

    def __init__(self, root: Path, limit: int | None) -> None:
        self.root = root
        self.prefix = f"{root}{os.sep}"
        self.limit = limit
        self.lines: dict[str, set[int]] = defaultdict(set)
        self.lines_run = 0
        self.library_calls = 0
        self.last_instruction = 0

    @contextmanager
    def following(self) -> Iterator[None]:
        sys.settrace(self._entered)
        try:
            yield
        finally:
            sys.settrace(None)

    def trace(self) -> Trace:
        lines = {relative(file, self.root): sorted(numbers) for file, numbers in self.lines.items()}
        return Trace(lines, self.lines_run, self.last_instruction, self.library_calls)

    def _entered(self, frame: FrameType, event: str, argument: object) -> Any:
        if frame.f_code.co_filename.startswith(self.prefix):
            return self._stepped
        self.library_calls += 1
        return None

    def _stepped(self, frame: FrameType, event: str, argument: object) -> Any:
        if event == "exception":
            self.last_instruction = self.last_instruction or frame.f_lasti
        elif event == "line":
            self.lines[frame.f_code.co_filename].add(frame.f_lineno)
            self.lines_run += 1
            self.last_instruction = 0
            if self.limit and self.lines_run > self.limit:
                raise Failed("timeout")
            if not self.limit and self.lines_run > MAX_FOLLOWED:
                sys.settrace(None)
        return self._stepped


@contextmanager
def at_most(lines: int | None, root: Path) -> Iterator[None]:
    """Stop the learner's code after so many lines. It keeps no record, and so is quicker than a Tracer."""
    left, prefix = lines or 0, f"{root}{os.sep}"

    def stepped(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal left
        if (left := left - 1) < 0:
            raise Failed("timeout")
        return stepped

    if lines:
        sys.settrace(lambda frame, *_: stepped if frame.f_code.co_filename.startswith(prefix) else None)
    try:
        yield
    finally:
        sys.settrace(None)
