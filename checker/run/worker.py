"""One worker, as the judge sees it: a process that may answer, overstep, lie or die."""

import contextlib
import errno
import itertools
import math
import os
import queue
import re
import shutil
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct

from checker.model.errors import Cancelled, Fault, UsageError, WorkerKilled
from checker.model.failure import Failure, FailureKind, Frame
from checker.run.launcher import Launcher
from checker.submission.data import working_files
from checker.submission.model import Submission
from checker.system import process
from checker.system.disk import write_files
from checker.worker.messages import MAX_BYTES, Answer, Job, Loaded, Ready, receive, send

if TYPE_CHECKING:
    from checker.run.usage import Meter

TICK = 0.02
TICKS_PER_MEASURE = 5
# Looking for deleted files costs ten times all the rest, so only every fifth measure of a worker does it.
THOROUGH = (False, False, False, False, True)
START_SECONDS = 120  # for a first import of the libraries, with no bytecode cached

STACK_LINE = re.compile(r'  File "(.*)", line (\d+) in (.*)')
NO_SPACE = re.compile(rb"\[Errno (%d|%d)\]" % (errno.ENOSPC, errno.EDQUOT))


class Worker:
    def __init__(self, launcher: Launcher, submission: Submission, cancelled: Callable[[], bool]) -> None:
        self.launcher = launcher
        self.submission = submission
        self.cancelled = cancelled
        self.limits = launcher.course.settings.limits
        self.exit_code: int | None = None
        self.idle_excess: FailureKind | None = None
        self.inbox: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self.wanted: queue.SimpleQueue[Struct | bool] = queue.SimpleQueue()  # a request, or whether to listen
        self.begun = False
        self.thorough = itertools.cycle(THOROUGH)
        self.given_memory = sys.maxsize  # until it has loaded its libraries
        with _machine_errors(), contextlib.ExitStack() as undo:
            self.folder = launcher.new_folder()
            undo.callback(process.remove_tree, self.folder)
            self.output = self.folder / "output"
            self.given_disk = self._write_files()
            self.process = launcher.start(submission)
            undo.callback(self.end)
            # A thread, because Windows cannot wait on a pipe with a time limit.
            threading.Thread(target=self._read, daemon=True).start()
            undo.pop_all()

    def begin(self, job: Job) -> None:
        ready = self.exchange(job, Ready, START_SECONDS)
        if isinstance(ready, Failure):
            raise Fault(f"A worker could not start ({ready.kind} {ready.text}). {self.launcher.last_error()}")
        if ready.no_sandbox:
            raise UsageError(ready.no_sandbox)
        if ready.fault:
            raise Fault(ready.fault)
        self.begun, self.given_memory = True, process.resident(self.process.pid)

    def exchange[T](self, request: Struct | None, reply: type[T], seconds: float) -> T | Failure:
        """Send a request, if any, and wait for the reply. If none comes, end the worker and say why.

        Raises WorkerKilled if the machine is to blame, even where there is a reply.
        """
        self.wanted.put(request or True)
        with _machine_errors():
            body = self._wait(seconds)
            if not isinstance(body, bytes):
                return body or self._died()
            if self.begun:
                self._require_scratch(complained=bool(NO_SPACE.search(body)))
            try:
                message = msgspec.json.decode(body, type=reply)
            except (ValueError, msgspec.DecodeError, RecursionError):
                return self._ended("died")
        if isinstance(message, Loaded | Answer) and message.imported_late:
            self.launcher.note_late_import()
        return message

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
        with contextlib.suppress(WorkerKilled):  # the server has gone, and the worker with it
            self.end()
        process.remove_tree(self.folder)

    def _write_files(self) -> int:
        """Write the submission's files and the course's. Returns their size."""
        files = working_files(self.submission, self.launcher.examples, self.launcher.course.data)
        write_files(self.folder / "work", files)
        return sum(map(len, files.values()))

    def _meter(self) -> "Meter":
        from checker.run.usage import Meter  # most replies come before it is needed

        return Meter(self.process.pid, self.folder, self.limits, self.given_memory, self.given_disk)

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
            with contextlib.suppress(OSError):
                kind = self._meter().excess(math.inf, next(self.thorough))
                if kind not in (None, "died") and self.exit_code is None:
                    self.idle_excess = kind
                    process.kill_group(self.process.pid)
        return self.wanted.get()

    def _wait(self, seconds: float) -> bytes | Failure | None:
        meter = None
        while True:
            for _ in range(TICKS_PER_MEASURE):
                if self.cancelled():
                    raise Cancelled
                with contextlib.suppress(queue.Empty):
                    return self.inbox.get(timeout=TICK)
            meter = meter or self._meter()
            if kind := meter.excess(seconds, next(self.thorough)):
                if kind != "died":
                    process.abort(self.process.pid)
                final_reply = None
                with contextlib.suppress(queue.Empty):
                    final_reply = self.inbox.get(timeout=0.5)
                if kind == "died":
                    return final_reply  # it may have replied just before it died
                return self._ended(kind)

    def _died(self) -> Failure:
        from checker.run.usage import ends_by_itself

        # Otherwise the signal that ends it is ours.
        by_itself = ends_by_itself(self.process.pid)
        self.end()
        number = -(self.exit_code or 0)
        if by_itself and number in process.OUTSIDE_SIGNALS and not self.idle_excess:
            raise WorkerKilled(
                f"Something outside the check ended a worker with {signal.Signals(number).name}. "
                f"If the machine is short of memory, note that each worker may use {self.limits.memory_mb} MB."
            )
        return self._ended("died")

    def _ended(self, kind: FailureKind) -> Failure:
        self.end()
        kind, code = self.idle_excess or kind, self.exit_code or 0
        if self.begun:
            self._require_scratch(complained=code == errno.ENOSPC)
        text = ""
        if kind == "died":
            text = (signal.strsignal(-code) or f"signal {-code}") if code < 0 else f"exit code {code}"
        return Failure(kind, text, frames=self._last_frames())

    def _require_scratch(self, complained: bool) -> None:
        """Raise WorkerKilled if the worker's folder failed it. A complaint can be forged, so the disk must agree."""
        if not self.output.exists():
            raise WorkerKilled(f"Something deleted files in {self.folder.parent} during the check.")
        allowed, disk = self.limits.output_mb << 20, shutil.disk_usage(self.folder)
        # Since a complaint, this worker or another may have deleted what filled the disk.
        low = disk.total > 0 and disk.free < (2 * allowed if complained else 1)
        if low or (complained and not _can_write(self.folder)):
            from checker.run.usage import fuller_than

            if not fuller_than(self.folder, self.given_disk + allowed - 1):
                raise WorkerKilled(_disk_is_full())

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


@contextlib.contextmanager
def _machine_errors() -> Iterator[None]:
    """The machine may run out of disk, descriptors, processes or threads. That is never the learner's doing."""
    try:
        yield
    except (OSError, RuntimeError) as error:
        if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
            raise WorkerKilled(_disk_is_full()) from None
        raise WorkerKilled(f"This machine could not run a worker: {error}") from None


def _can_write(folder: Path) -> bool:
    """Free space says nothing of a quota, or of a limit on the number of files."""
    with contextlib.suppress(OSError), tempfile.TemporaryFile(dir=folder, buffering=0) as file:
        return file.write(bytes(2**16)) == 2**16
    return False


def _disk_is_full() -> str:
    return f"The disk that holds {tempfile.gettempdir()} is full. Free some space, or set TMPDIR to another folder."


def _escaped(name: str) -> str:
    return name.encode("ascii", "backslashreplace").decode()
