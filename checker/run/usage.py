"""Measure a worker from outside, where the learner's code cannot interfere."""

import contextlib
import errno
import os
import sys
import time
from pathlib import Path

import psutil

from checker.course.settings import Limits
from checker.model.errors import WorkerKilled
from checker.model.failure import FailureKind
from checker.submission.listing import MAX_FILES
from checker.system.process import MAX_TASKS, descendants
from checker.worker.clock import LONGEST_WAIT, Stopwatch, overrun

if sys.platform == "linux":
    from checker.system.privileges import as_owner_of
    from checker.system.unlinked import unlinked_files

# Room for libraries that are imported late. It also lets the worker's own limit, which is exact, be met first.
MEMORY_MARGIN = 256 << 20
DISK_MARGIN = 50 << 20

# A worker that only sleeps uses less than this in the longest wait.
COMPUTING_SECONDS = 0.3


class Meter:
    """Counts from when it is made, over the worker and all its descendants."""

    def __init__(self, pid: int, folder: Path, limits: Limits, given_memory: int, given_disk: int) -> None:
        """What the worker was given before the learner's code ran counts against no limit."""
        self.pid = pid
        self.worker: psutil.Process | None = None
        self.folder = folder
        self.limits = limits
        self.most_memory = given_memory + (limits.memory_mb << 20) + MEMORY_MARGIN
        self.most_disk = given_disk + (limits.output_mb << 20) + DISK_MARGIN
        self.running, self.stopped = Stopwatch(), Stopwatch()
        self.cpu_at_start: float | None = None
        self.most_cpu = 0.0
        self.last_computing = (0.0, 0.0)

    def excess(self, seconds: float, thorough: bool = False) -> FailureKind | None:
        """Which limit the worker is past, if any. Only a thorough measure counts deleted files."""
        try:
            worker = self.worker = self.worker or psutil.Process(self.pid)
            with worker.oneshot():
                if (status := worker.status()) == psutil.STATUS_ZOMBIE:
                    return "died"
                cpu, memory = sum(worker.cpu_times()[:4]), worker.memory_info().rss
        except psutil.NoSuchProcess:
            return "died"
        elapsed = self.running.read(counting=status != psutil.STATUS_STOPPED)
        if self.stopped.read(counting=status == psutil.STATUS_STOPPED) > LONGEST_WAIT:
            raise WorkerKilled("Something outside the check suspended a worker, and did not let it continue.")
        pids = descendants(self.pid, MAX_TASKS + 1)
        if len(pids) > MAX_TASKS:
            return "processes"
        if pids:
            with contextlib.suppress(psutil.Error, OSError):
                memory = _own_memory(worker)
        for pid in pids:
            with contextlib.suppress(psutil.Error, OSError):
                child = psutil.Process(pid)
                cpu += sum(child.cpu_times()[:4])
                if sys.platform == "linux" and child.status() == psutil.STATUS_ZOMBIE:
                    # With its main thread gone, its memory shows only in another thread.
                    child = psutil.Process(next((each.id for each in child.threads() if each.id != pid), pid))
                memory += _own_memory(child)
        # A child's time can vanish with it, which must not look like a wait.
        cpu = self.most_cpu = max(cpu, self.most_cpu)
        if self.cpu_at_start is None:
            self.cpu_at_start = cpu
        if memory > self.most_memory:
            return "memory"
        unlinked = self._unlinked([self.pid, *pids]) if thorough else 0
        if fuller_than(self.folder, self.most_disk - unlinked):
            return "output"
        if cpu > self.last_computing[1] + COMPUTING_SECONDS:
            self.last_computing = (elapsed, cpu)
        if elapsed - self.last_computing[0] > LONGEST_WAIT:
            return "waiting"
        return overrun(seconds, cpu - self.cpu_at_start, elapsed)

    def _unlinked(self, pids: list[int]) -> int:
        if sys.platform != "linux":
            return 0
        sizes: dict[int, int] = {}
        for pid in pids:
            sizes |= unlinked_files(pid, self.folder, self.limits.output_mb << 20)
        return sum(sizes.values())


def ends_by_itself(pid: int) -> bool:
    """Whether a silent worker is ending. It may only have closed its pipe, or ended its main thread."""
    waited = Stopwatch()
    with contextlib.suppress(psutil.NoSuchProcess):
        worker = psutil.Process(pid)
        while worker.status() != psutil.STATUS_ZOMBIE or worker.num_threads() > 1:
            if waited.read() > 1:
                return False
            time.sleep(0.005)
    return True


def _own_memory(child: psutil.Process) -> int:
    """A worker and its forked children share most of their pages."""
    try:
        if sys.platform != "linux":
            return int(child.memory_full_info().uss)
        with as_owner_of(child.pid):  # its share, since pages that only children share are nobody's own
            return int(child.memory_full_info().pss)
    except psutil.AccessDenied:
        return int(child.memory_info().rss)


def fuller_than(folder: Path, room: int) -> bool:
    folders, entries = [str(folder)], 0
    while folders and room >= 0 and entries <= 5 * MAX_FILES:
        try:
            for entry in os.scandir(folders.pop()):
                entries += 1
                # On Windows, entry.stat() has the size at which a file was last closed.
                room -= os.lstat(entry.path).st_size
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError as error:
            if error.errno in (errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.EIO):
                raise  # the machine's failure
            if sys.platform == "win32":
                continue  # it denies access to whatever is being deleted
            return True  # a folder that cannot be measured could hide anything
    return room < 0 or entries > 5 * MAX_FILES
