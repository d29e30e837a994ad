"""Interrupt the learner's code when it runs out of time. The judge ends a worker that ignores this."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic, process_time, sleep
from types import FrameType
from typing import Literal

from checker.model.failure import Failed
from checker.system import process
from checker.worker.overtime import Overtime, Probe, may_be_in_while
from checker.worker.sleeping import Sleep

TICK = 0.05
LONGEST_WAIT = 40
LONGEST_GAP = 0.5

# An endless loop is looked for after this much CPU time, and again whenever that has grown by the factor.
FIRST_PROBE = 0.03
PROBE_FACTOR = 4


def overrun(limit: float, computed: float, elapsed: float) -> Literal["timeout", "waiting"] | None:
    """The limit is on CPU time. The clock is capped too, by so much that only code that sleeps meets the cap."""
    if computed > limit:
        return "timeout"
    return "waiting" if elapsed > min(5 * limit, LONGEST_WAIT) + 20 * computed else None


class Stopwatch:
    """Counts the time between frequent readings. A long gap means that the machine or the check was suspended."""

    def __init__(self) -> None:
        self.last, self.seconds = monotonic(), 0.0

    def read(self, counting: bool = True) -> float:
        before, self.last = self.last, monotonic()
        if counting:
            self.seconds += min(self.last - before, LONGEST_GAP)
        return self.seconds


class Clock:
    def __init__(self, leave: Callable[[int], object]) -> None:
        self.seconds: float | None = None
        self.overtime: Overtime | None = None
        self.probe: Probe | None = None
        self.pid = os.getpid()
        self.paused = False  # a person is at the keyboard
        self._restart()
        signal.signal(signal.SIGINT, self._interrupted)
        time.sleep = Sleep(self._before_sleep)
        threading.Thread(target=self._watch, args=(os.getppid(), leave), daemon=True).start()

    @contextmanager
    def limit(self, seconds: float) -> Iterator[None]:
        outer, self.seconds = self.seconds, seconds
        self._restart()
        try:
            yield
        finally:
            self.seconds = outer
            self._restart()

    def _restart(self) -> None:
        if self.overtime:
            self.overtime.end()
            self.overtime = None
        self._end_probe()
        self.next_probe = FIRST_PROBE
        self.started = process_time(), Stopwatch()

    def _end_probe(self) -> None:
        if self.probe:
            self.probe.end()
            self.probe = None

    def _overrun(self) -> Literal["timeout", "waiting"] | None:
        seconds, (cpu, wall) = self.seconds, self.started
        kind = overrun(seconds, process_time() - cpu, wall.read()) if seconds and not self.paused else None
        # It may be waiting for a pool that is at work. Only the judge can measure that.
        if kind == "waiting" and (os.times().children_user > 1 or process.descendants(os.getpid())):
            return None
        return kind

    def _watch(self, parent: int, leave: Callable[[int], object]) -> None:
        while os.getppid() == parent:
            sleep(TICK)
            if self._overrun() or self._probe_is_due():
                process.interrupt_main_thread()
        leave(1)

    def _interrupted(self, number: int, frame: FrameType | None) -> None:
        kind = self._overrun()
        self._end_probe()
        if kind and importing(frame):
            self._restart()
        elif kind == "timeout" and self.overtime:
            raise self.overtime.failure()
        elif kind == "timeout" and not sys.gettrace():
            self.overtime = Overtime(frame, f"{self.seconds:g}")  # until the next tick
        elif kind:
            raise Failed(kind, f"{self.seconds:g}")
        elif may_be_in_while(frame) and not sys.gettrace() and self._left_to_itself():
            self.probe = Probe(frame, f"{self.seconds:g}")

    def _probe_is_due(self) -> bool:
        computed = process_time() - self.started[0]
        # A handler of the learner's must not be called before the time is up.
        if (
            not self.seconds
            or computed < self.next_probe
            or signal.getsignal(signal.SIGINT) != self._interrupted
        ):
            return False
        if not may_be_in_while(sys._current_frames().get(threading.main_thread().ident or 0)):
            return False
        self.next_probe = PROBE_FACTOR * computed
        return True

    def _before_sleep(self, seconds: float, caller: FrameType) -> None:
        # Less a second, so that a sleep which ends close to the limit gets its chance.
        late = (
            self.seconds and overrun(self.seconds, process_time() - self.started[0], seconds - 1) == "waiting"
        )
        if late and not importing(caller) and self._left_to_itself():
            raise Failed("waiting", f"{self.seconds:g}")

    def _left_to_itself(self) -> bool:
        """Whether the code runs against a limit, with no thread, child or alarm that could end its wait."""
        alarm = sys.platform != "win32" and any(signal.getitimer(signal.ITIMER_REAL))
        alone = threading.active_count() == 2 and os.getpid() == self.pid  # the other thread is the clock's
        had_children = os.times().children_user > 1  # the judge allows time for their work
        if not self.seconds or self.paused or alarm or had_children or not alone:
            return False
        return not process.descendants(self.pid)


def importing(frame: FrameType | None) -> bool:
    """Whether this frame is part of a library's import, which is not the learner's doing."""
    while frame and not frame.f_globals.get("__submission__"):
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            return True
        frame = frame.f_back
    return False
