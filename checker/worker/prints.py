"""Keep the end of what the learner's code prints during a case."""

import contextlib
import io
import os
import sys
from typing import Any

from checker.worker.messages import MAX_PRINTED


class Prints:
    def __init__(self) -> None:
        self.end = b""
        self.passed_on = False  # to the real descriptor, in `check debug`
        # One that a logging handler can hold on to from the start.
        self.errors = self.stream = self._stream(2, line_buffering=True)

    def open(self) -> None:
        """Both streams are one, so that their lines stay in order. It is buffered, so that `print` stays fast."""
        self.stream = self._stream(1, line_buffering=False)
        sys.stdout = sys.__stdout__ = sys.stderr = self.stream  # type: ignore[misc]

    def take(self) -> str:
        """What was printed since the last call."""
        with contextlib.suppress(ValueError):  # the learner may have closed it
            self.stream.flush()
        end, self.end = self.end, b""
        return end.decode(errors="replace")

    def _stream(self, descriptor: int, line_buffering: bool) -> io.TextIOWrapper:
        """Lines end alike on every system."""
        sink = io.BufferedWriter(_Sink(self, descriptor))
        return io.TextIOWrapper(sink, "utf-8", "backslashreplace", "\n", line_buffering)


class _Sink(io.RawIOBase):
    def __init__(self, prints: Prints, descriptor: int) -> None:
        self.prints = prints
        self.descriptor = descriptor

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self.descriptor

    def write(self, data: Any) -> int:
        if self.prints.passed_on:
            return os.write(self.descriptor, data)
        self.prints.end = (self.prints.end + bytes(data[-MAX_PRINTED:]))[-MAX_PRINTED:]
        return len(data)
