"""One worker, as the judge sees it: a process that may answer, overstep, lie or die."""

import contextlib
import math
import os
import queue
import re
import signal
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from checker.errors import Cancelled, Fault
from checker.posix import process
from checker.run.launcher import Launcher
from checker.submission.model import Submission
from checker.worker.messages import MAX_BYTES, Frame, Job, Ready, Trouble, TroubleKind, receive, send

TICK = 0.02
TICKS_PER_MEASURE = 5
START_SECONDS = 120  # for a first import of the libraries, with no bytecode cached

STACK_LINE = re.compile(r'  File "(.*)", line (\d+) in (.*)')

T = TypeVar("T")


class Ended(Exception):
    def __init__(self, trouble: Trouble) -> None:
        self.trouble = trouble


class Worker:
    def __init__(self, launcher: Launcher, submission: Submission, cancelled: Callable[[], bool]) -> None:
        self.launcher = launcher
        self.submission = submission
        self.cancelled = cancelled
        self.folder = Path(tempfile.mkdtemp(dir=launcher.folder))
        launcher.let_through(self.folder)
        self.output = self.folder / "output"
        for name, content in submission.files.items():
            path = self.folder / "work" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        self.process = launcher.start()
        self.exit_code: int | None = None
        self.idle_excess: TroubleKind | None = None
        self.inbox: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self.wanted: queue.SimpleQueue[Struct | bool] = queue.SimpleQueue()  # a request, or whether to listen
        # A thread, because Windows cannot wait on a pipe with a time limit.
        threading.Thread(target=self._read, daemon=True).start()

    def begin(self, job: Job) -> None:
        try:
            fault = self.exchange(job, Ready, START_SECONDS).fault
        except Ended as ended:
            fault = f"A worker could not start ({ended.trouble.kind} {ended.trouble.text}). {self.launcher.complaint()}"
        if fault:
            raise Fault(fault)

    def exchange(self, request: Struct | None, reply: type[T], seconds: float) -> T:
        """Send a request, if any, and wait for the reply. Raises Ended, with the worker gone, if none comes."""
        self.wanted.put(request or True)
        body = self._wait(seconds)
        if body is None:
            raise self._ended("died")
        try:
            return msgspec.json.decode(body, type=reply)
        except (ValueError, msgspec.DecodeError, RecursionError):
            raise self._ended("died") from None

    def end(self) -> None:
        if self.exit_code is None:
            self.exit_code = -1
            self.wanted.put(False)
            try:
                self.exit_code = self.process.end()
            finally:
                with contextlib.suppress(OSError):
                    self.process.requests.close()

    def close(self) -> None:
        try:
            self.end()
        finally:
            process.remove_tree(self.folder)

    def _read(self) -> None:
        # One message for each request, so that a flood of them fills no memory here.
        with self.process.replies as replies:
            while wanted := self._reply_wanted():
                if isinstance(wanted, Struct):
                    # Sent from here, so that a worker that will not read cannot hold up the judge.
                    with contextlib.suppress(OSError, ValueError):
                        send(self.process.requests, wanted)
                self.inbox.put(receive(replies, MAX_BYTES))

    def _reply_wanted(self) -> Struct | bool:
        """Untrusted code is measured between requests too, for a thread or a child of its may be at work."""
        while self.launcher.private is not None and not self.idle_excess:
            with contextlib.suppress(queue.Empty):
                return self.wanted.get(timeout=TICK * TICKS_PER_MEASURE)
            from checker.run.usage import Meter

            kind = Meter(self.process.pid, self.folder, self.launcher.course.settings.limits).excess(math.inf)
            if kind and self.exit_code is None:
                self.idle_excess = kind
                process.kill_group(self.process.pid)
        return self.wanted.get()

    def _wait(self, seconds: float) -> bytes | None:
        meter: Any = None
        while True:
            for _ in range(TICKS_PER_MEASURE):
                if self.cancelled():
                    raise Cancelled
                with contextlib.suppress(queue.Empty):
                    return self.inbox.get(timeout=TICK)
            from checker.run.usage import Meter  # most replies come before it is needed

            meter = meter or Meter(self.process.pid, self.folder, self.launcher.course.settings.limits)
            if kind := meter.excess(seconds):
                if kind != "died":
                    process.abort(self.process.pid)
                with contextlib.suppress(queue.Empty):
                    last_words = self.inbox.get(timeout=0.5)
                    if kind == "died":
                        return last_words  # it may have replied just before it died
                raise self._ended(kind, f"{seconds:g}")

    def _ended(self, kind: TroubleKind, text: str = "") -> Ended:
        self.end()
        kind = self.idle_excess or kind
        if kind == "died":
            code = self.exit_code or 0
            text = (signal.strsignal(-code) or f"signal {-code}") if code < 0 else f"exit code {code}"
        return Ended(Trouble(kind, text, frames=self._last_frames()))

    def _last_frames(self) -> list[Frame]:
        """The learner's frames, from the stack that a dying worker writes down."""
        try:
            with (self.folder / "stack").open(errors="replace") as file:
                stack = file.read(2**16)
        except OSError:
            return []
        # faulthandler writes names with escapes for all but ASCII.
        root = str(self.folder / "work") + os.sep
        files = {_escaped(root + name.replace("/", os.sep)): name for name in self.submission.files}
        found = STACK_LINE.findall(stack)
        return [
            Frame(files[file], int(line[:9]), name) for file, line, name in reversed(found) if file in files
        ]


def _escaped(name: str) -> str:
    return name.encode("ascii", "backslashreplace").decode()
