"""Stand in for `time.sleep`, so that nobody waits for a sleep that is sure to outlast the time limit."""

import ast
import functools
import math
import sys
import time
from collections.abc import Callable
from types import FrameType
from typing import Any

from checker.worker import loops


class Sleep:
    """An object and not a function, because the real one does not become a method when a class holds it."""

    def __init__(self, before: Callable[[float, FrameType], None]) -> None:
        self._before = before
        self._sleep = time.sleep
        functools.update_wrapper(self, time.sleep)

    def __call__(self, seconds: Any, /) -> None:
        if isinstance(seconds, int | float) and seconds > 0:
            caller = sys._getframe(1)
            self._before(math.inf if _repeated_for_ever(caller) else seconds, caller)
        self._sleep(seconds)

    def __reduce__(self) -> str:
        return "sleep"  # by name, for a pool


def _repeated_for_ever(caller: FrameType) -> bool:
    if not caller.f_globals.get("__submission__"):
        return False
    return caller.f_lineno in _lines_repeated_for_ever(caller.f_code.co_filename)


@functools.cache
def _lines_repeated_for_ever(file: str) -> set[int]:
    """The lines with a call to sleep that is all of a `while True`."""
    lines = set()
    for node in loops.nodes_of(file):
        match node:
            case ast.While(
                test=ast.Constant(value=always), body=[ast.Expr(ast.Call(called, [ast.Constant()]))]
            ):
                if always and ast.unparse(called) in ("time.sleep", "sleep"):
                    lines.add(called.lineno)
    return lines
