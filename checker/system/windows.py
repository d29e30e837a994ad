"""What Windows has in place of process groups, resource limits and signals. Only it can import this.

A worker's Job Object and event are named after its process id, which is not reused while the judge holds the worker.
"""

import ctypes
import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_int64, c_size_t, c_uint32, c_void_p

assert sys.platform == "win32"

# From winnt.h.
_PROCESS_IDS, _EXTENDED_LIMITS = 3, 9
_ACTIVE_PROCESSES, _PROCESS_MEMORY, _NO_CRASH_DIALOG, _KILL_ON_CLOSE = 0x8, 0x100, 0x400, 0x2000
_JOB_QUERY, _EVENT_MODIFY, _PROCESS_TERMINATE, _PROCESS_SET_QUOTA = 0x4, 0x2, 0x1, 0x100
_FOR_EVER, _ONLY_ONCE = 0xFFFF_FFFF, 0x8

_MOST_LISTED = 1024


class _Handle(c_void_p):
    """ctypes would turn a plain pointer into an int, and pass that on as 32 bits."""


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION"""

    _fields_ = (
        ("times", c_int64 * 2),
        ("flags", c_uint32),
        ("working_set", c_size_t * 2),
        ("processes", c_uint32),
        ("affinity", c_size_t),
        ("priorities", c_uint32 * 2),
        ("io_counters", c_int64 * 6),
        ("process_memory", c_size_t),
        ("other_memory", c_size_t * 3),
    )


class _Members(ctypes.Structure):
    """JOBOBJECT_BASIC_PROCESS_ID_LIST"""

    _fields_ = (("assigned", c_uint32), ("listed", c_uint32), ("pids", c_size_t * _MOST_LISTED))


_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
for _name in ("CreateJobObjectW", "OpenJobObjectW", "OpenProcess", "CreateEventW", "OpenEventW"):
    getattr(_kernel, _name).restype = _Handle


class JobObject:
    """Holds a process and all that it starts. Windows ends them when this process ends, in whatever way."""

    def __init__(self, pid: int, processes: int, memory: int) -> None:
        self.pid = pid
        self.handle = _kernel.CreateJobObjectW(None, f"stagecheck-job-{pid}")
        flags = _ACTIVE_PROCESSES | _PROCESS_MEMORY | _NO_CRASH_DIALOG | _KILL_ON_CLOSE
        limits = _Limits(flags=flags, processes=processes, process_memory=memory)
        size = ctypes.sizeof(limits)
        with _closing(_kernel.OpenProcess(_PROCESS_TERMINATE | _PROCESS_SET_QUOTA, False, pid)) as process:
            if not (
                _kernel.SetInformationJobObject(self.handle, _EXTENDED_LIMITS, ctypes.byref(limits), size)
                and _kernel.AssignProcessToJobObject(self.handle, process)
            ):
                with _closing(self.handle):
                    raise ctypes.WinError(ctypes.get_last_error())

    def end(self) -> None:
        with _closing(self.handle):
            _kernel.TerminateJobObject(self.handle, 1)
            # Their folder cannot be removed until they have gone.
            for _ in range(200):
                if not others_in_job(self.pid):
                    break
                time.sleep(0.01)


def others_in_job(pid: int) -> list[int]:
    """What a worker has started. Parents' ids would mislead: Windows keeps them after it has reused them."""
    members = _Members()
    with _closing(_kernel.OpenJobObjectW(_JOB_QUERY, False, f"stagecheck-job-{pid}")) as job:
        if job:
            size = ctypes.sizeof(members)
            _kernel.QueryInformationJobObject(job, _PROCESS_IDS, ctypes.byref(members), size, None)
    return [member for member in members.pids[: members.listed] if member != pid]


def listen_for_abort() -> None:
    """Let `abort` raise SIGABRT here. No Python is involved, so it works while the interpreter is stuck."""
    event = _kernel.CreateEventW(None, True, False, f"stagecheck-abort-{os.getpid()}")
    raise_signal, number = ctypes.CDLL("ucrtbase")["raise"], c_void_p(signal.SIGABRT)
    wait = ctypes.byref(_Handle())
    _kernel.RegisterWaitForSingleObject(wait, event, raise_signal, number, c_uint32(_FOR_EVER), _ONLY_ONCE)


def abort(pid: int) -> None:
    with _closing(_kernel.OpenEventW(_EVENT_MODIFY, False, f"stagecheck-abort-{pid}")) as event:
        if event:
            _kernel.SetEvent(event)


@contextmanager
def _closing(handle: _Handle) -> Iterator[_Handle]:
    try:
        yield handle
    finally:
        if handle:
            _kernel.CloseHandle(handle)
