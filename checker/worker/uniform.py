"""Make every worker look the same to honest code, on any machine and with or without the sandbox.

What the sandbox refuses fails here too, so that learners find out on their own computers. None of this
confines anything: that is the sandbox's job.
"""

import errno
import os
import signal
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from checker.imports import when_imported
from checker.model.failure import Failed
from checker.system import process

if sys.platform == "linux":
    from checker.system import pools

# A pool starts a process for each core, and a grading machine may have more cores than a worker may have processes.
CORES = 4


def install(scratch: Path) -> None:
    os.cpu_count = os.process_cpu_count = lambda: CORES
    _adjust_files(os)
    _limit_tasks(os.getpid())
    when_imported("socket")(_refuse_network)
    when_imported("multiprocessing.pool")(_pass_stops_on)
    when_imported("multiprocessing.managers")(_never_wait_for_managers)
    _abort_on_own_signals(os.getpid(), os.getppid())
    if sys.platform == "linux":
        pools.install(scratch)


def _forbidden(reason: str) -> Callable[..., NoReturn]:
    def refuse(*args: Any, **options: Any) -> NoReturn:
        raise PermissionError(errno.EPERM, reason)

    return refuse


def _adjust_files(module: Any) -> None:
    set_times = module.utime

    def only_touch(path: Any, times: Any = None, **options: Any) -> None:
        if times is None and not options.get("ns"):
            set_times(path, **options)  # Path.touch makes the file when this fails

    module.link = module.symlink = _forbidden("Links cannot be made during a check")
    module.chmod, module.utime = lambda *args, **options: None, only_touch


def _refuse_network(socket: Any) -> None:
    refuse = _forbidden("There is no network during a check. Keep the data in a file beside your code")
    socket.getaddrinfo = socket.gethostbyname = refuse
    if sys.platform != "win32":  # where asyncio connects to itself
        socket.socket.connect = socket.socket.connect_ex = socket.socket.bind = socket.socket.sendto = refuse


def _pass_stops_on(pool: Any) -> None:
    """A pool hands its caller only what it catches as Exception, and would wait for ever after Failed."""
    pool.Exception = (Exception, Failed)


def _never_wait_for_managers(managers: Any) -> None:
    """Python shuts a manager down before it waits for a program's children. A worker waits for all but daemons."""
    start = managers.BaseManager.start

    def start_as_daemon(manager: Any, *args: Any, **options: Any) -> None:
        start(manager, *args, **options)
        manager._process._config["daemon"] = True

    managers.BaseManager.start = start_as_daemon


def _limit_tasks(worker: int) -> None:
    def limited(start: Callable[..., Any]) -> Callable[..., Any]:
        def start_if_allowed(*args: Any) -> Any:
            # Only Linux lists processes quickly. Elsewhere they are left to the judge.
            processes = process.descendants(worker) if sys.platform == "linux" else []
            if threading.active_count() + len(processes) >= process.MAX_TASKS:
                raise OSError(
                    errno.EAGAIN, f"A check allows {process.MAX_TASKS} processes and threads at once"
                )
            return start(*args)

        return start_if_allowed

    threading.Thread.start = limited(threading.Thread.start)  # type: ignore[method-assign]
    if sys.platform != "win32":
        os.fork = limited(os.fork)


def _abort_on_own_signals(worker: int, parent: int) -> None:
    """The judge blames some signals on the machine. Code that sends one to its own worker aborts it instead."""
    if sys.platform == "win32":
        return
    kill, kill_thread, raise_signal = os.kill, signal.pthread_kill, signal.raise_signal

    def replace(number: int) -> int:
        return signal.SIGABRT if number in process.OUTSIDE_SIGNALS and os.getpid() == worker else number

    def send(pid: int, number: int) -> None:
        if number in process.OUTSIDE_SIGNALS and abs(pid) in (0, worker, parent):
            pid, number = worker, signal.SIGABRT
        kill(pid, number)

    os.kill, os.killpg = send, lambda group, number: send(-group, number)
    signal.pthread_kill = lambda thread, number: kill_thread(thread, replace(number))
    signal.raise_signal = lambda number: raise_signal(replace(number))
