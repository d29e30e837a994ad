"""Where there is no fork: interpreters that do their imports before a worker is needed.

A spare is told nothing until it becomes a worker, and is used once.
"""

import contextlib
from collections.abc import Callable

from checker.system.process import cores
from checker.system.spawning import Interpreter

# Each one holds the libraries in its own memory.
MOST_RESERVED = 4
# For what follows a verdict: one worker to search for the faulty line, and one to confirm it.
UNRESERVED = 2


class Spares:
    """The caller holds a lock around each call."""

    def __init__(self, spawn: Callable[[], Interpreter]) -> None:
        self.spawn = spawn
        self.waiting = [spawn()]  # the oldest first, which is the likeliest to be ready
        self.wanted = 0
        self.reserved = 0  # the oldest, which only a verdict may take
        self.for_verdict: int | None = None  # how many the verdict under way has taken

    def take(self) -> Interpreter:
        self._discard([spare for spare in self.waiting if spare.poll() is not None])
        self._fill(self.wanted + 1)
        if self.for_verdict is None:
            return self.waiting.pop(self.reserved)
        self.for_verdict += 1
        return self.waiting.pop(0)

    def begin_verdict(self) -> None:
        self.for_verdict = 0

    def end_verdict(self) -> None:
        """The next verdict will probably need as many workers as this one."""
        self.reserved = min(max(self.for_verdict or 1, self.reserved - 1), MOST_RESERVED)
        self.wanted, self.for_verdict = self.reserved + UNRESERVED, None
        with contextlib.suppress(OSError):  # reported when a worker is needed
            self._fill(self.wanted)

    def expect_deaths(self) -> None:
        """Code that has ended one worker will probably end more, so the idle cores prepare them."""
        self.wanted = max(self.wanted, min(cores() - 1, MOST_RESERVED))

    def close(self) -> None:
        self._discard(list(self.waiting))

    def _discard(self, spares: list[Interpreter]) -> None:
        for spare in spares:
            self.waiting.remove(spare)
            with spare:  # which closes its pipes
                spare.end()

    def _fill(self, count: int) -> None:
        while len(self.waiting) < count:
            self.waiting.append(self.spawn())
