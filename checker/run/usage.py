"""Measure a worker from outside, where the learner's code cannot interfere."""

import contextlib
import itertools
import os
import sys
import time
from pathlib import Path

import psutil

from checker.course.settings import Limits
from checker.posix.process import descendants
from checker.submission.files import MAX_BYTES, MAX_FILES
from checker.worker.clock import LONGEST_WAIT, overrun
from checker.worker.messages import TroubleKind

MAX_PROCESSES = 64

# A worker that only sleeps uses less than this in the longest wait.
COMPUTING_SECONDS = 0.3

# Looking for deleted files costs ten times all the rest, so only one measure in this many does it.
THOROUGH_EVERY = 5


class Meter:
    """Counts from when it is made, over the worker and all its descendants."""

    def __init__(self, pid: int, folder: Path, limits: Limits) -> None:
        self.pid = pid
        self.folder = folder
        self.limits = limits
        self.started = time.monotonic()
        self.cpu_at_start: float | None = None
        self.last_computing = (self.started, 0.0)
        self.measures = itertools.count()

    def excess(self, seconds: float) -> TroubleKind | None:
        """Which limit the worker is past, if any."""
        try:
            worker = psutil.Process(self.pid)
            if worker.status() == psutil.STATUS_ZOMBIE:
                return "died"
            cpu, memory = sum(worker.cpu_times()[:4]), worker.memory_info().rss
        except psutil.NoSuchProcess:
            return "died"
        pids = descendants(self.pid, MAX_PROCESSES + 1)
        if len(pids) > MAX_PROCESSES:
            return "processes"
        for pid in pids:
            with contextlib.suppress(psutil.Error, OSError):
                child = psutil.Process(pid)
                if child.status() == psutil.STATUS_ZOMBIE and child.num_threads() > 1:
                    return "processes"  # with its main thread gone, its memory would not show
                cpu += sum(child.cpu_times()[:4])
                memory += _own_memory(child)
        if self.cpu_at_start is None:
            self.cpu_at_start = cpu
        # With a margin, so that the worker's own limit, which gives the better message, is met first.
        if memory > 1.1 * (self.limits.memory_mb << 20):
            return "memory"
        room = (self.limits.output_mb << 20) + MAX_BYTES - self._unlinked([self.pid, *pids])
        if _fuller_than(self.folder, room):
            return "output"
        if cpu > self.last_computing[1] + COMPUTING_SECONDS:
            self.last_computing = (time.monotonic(), cpu)
        if time.monotonic() - self.last_computing[0] > LONGEST_WAIT:
            return "waiting"
        return overrun(seconds, cpu - self.cpu_at_start, time.monotonic() - self.started)

    def _unlinked(self, pids: list[int]) -> int:
        if sys.platform != "linux" or next(self.measures) % THOROUGH_EVERY:
            return 0
        from checker.posix.unlinked import unlinked_files

        sizes: dict[int, int] = {}
        for pid in pids:
            sizes |= unlinked_files(pid, self.folder, self.limits.output_mb << 20)
        return sum(sizes.values())


def _own_memory(child: psutil.Process) -> int:
    """A forked child shares most of its pages with the worker."""
    try:
        if sys.platform != "linux":
            return int(child.memory_full_info().uss)
        from checker.posix.privileges import as_owner_of

        with as_owner_of(child.pid):  # its share, since pages that only children share are nobody's own
            return int(child.memory_full_info().pss)
    except psutil.AccessDenied:
        return int(child.memory_info().rss)


def _fuller_than(folder: Path, room: int) -> bool:
    folders, entries = [str(folder)], 0
    while folders and room >= 0 and entries <= 5 * MAX_FILES:
        try:
            for entry in os.scandir(folders.pop()):
                entries += 1
                room -= entry.stat(follow_symlinks=False).st_size
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            return True  # a folder that cannot be measured could hide anything
    return room < 0 or entries > 5 * MAX_FILES
