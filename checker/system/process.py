"""Limits and signals for one process, with the nearest thing where Windows has none."""

import contextlib
import os
import re
import shlex
import shutil
import signal
import sys
import threading
from pathlib import Path

if sys.platform != "win32":
    import resource

    # How the out-of-memory killer, an administrator or a shutdown ends or stops a process.
    OUTSIDE_SIGNALS = (signal.SIGKILL, signal.SIGTERM, signal.SIGHUP, signal.SIGSTOP)
else:
    from checker.system import windows

    OUTSIDE_SIGNALS = ()

MAX_TASKS = 64  # processes and threads at one time
MAX_OPEN_FILES = 256
# The most memory that libraries may take, or reserve, when they are imported after the limit is set.
LATE_IMPORTS = 1 << 30

PR_SET_PDEATHSIG = 1
PR_SET_CHILD_SUBREAPER = 36


def can_fork() -> bool:
    """macOS has fork, but its system libraries are not safe after one."""
    return sys.platform == "linux" and not os.environ.get("STAGECHECK_SPAWN")


def limit(file_size: int) -> None:
    """Limit this process's files. The judge also measures them, for systems that ignore this."""
    if sys.platform == "win32":
        return
    set_limit(resource.RLIMIT_FSIZE, file_size)
    set_limit(resource.RLIMIT_NOFILE, MAX_OPEN_FILES)
    set_limit(resource.RLIMIT_CORE, 0)
    # If the machine runs out of memory, Linux should kill this process and not the judge.
    with contextlib.suppress(OSError):
        Path("/proc/self/oom_score_adj").write_bytes(b"1000")


def set_limit(kind: int, most: int, spare: int = 0) -> None:
    """Set a resource limit, which this process can later raise by no more than `spare`."""
    _, ceiling = resource.getrlimit(kind)
    hard = most + spare if ceiling == resource.RLIM_INFINITY else min(most + spare, ceiling)
    resource.setrlimit(kind, (min(most, hard), hard))


def resident(pid: int) -> int:
    """The bytes of memory that a process has now, or 0 once it has gone."""
    with contextlib.suppress(Exception):
        if sys.platform == "linux":  # a quick check never imports psutil
            return int(Path(f"/proc/{pid}/statm").read_bytes().split()[1]) * resource.getpagesize()
        import psutil

        return int(psutil.Process(pid).memory_info().rss)
    return 0


def reset_signals() -> None:
    """Whatever started the judge may have blocked or ignored signals, and a new process inherits that."""
    if sys.platform == "win32":
        windows.listen_for_abort()  # where no signal reaches another process
        return
    signal.pthread_sigmask(signal.SIG_SETMASK, [])
    for number in (signal.SIGCHLD, signal.SIGTERM, signal.SIGALRM):
        signal.signal(number, signal.SIG_DFL)


def adopt_orphans() -> None:
    """Keep every descendant below this process, even one that starts a session of its own."""
    _prctl(PR_SET_CHILD_SUBREAPER, 1)


def die_with_parent() -> None:
    if sys.platform == "linux":
        _prctl(PR_SET_PDEATHSIG, signal.SIGKILL)


def _prctl(option: int, value: int) -> None:
    if sys.platform == "linux":
        import ctypes

        ctypes.pythonapi.prctl(option, ctypes.c_ulong(value), 0, 0, 0)


def interrupt_main_thread() -> None:
    """With a real signal, because `_thread.interrupt_main` does not end a sleep."""
    if sys.platform == "win32":
        signal.raise_signal(signal.SIGINT)
    else:
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)


def abort(pid: int) -> None:
    """End a worker in the way that makes it write down its stack first."""
    if sys.platform == "win32":
        windows.abort(pid)
        return
    with contextlib.suppress(OSError):
        os.kill(pid, signal.SIGABRT)


def kill_group(leader: int) -> None:
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            os.killpg(leader, signal.SIGKILL)


def children(pid: int) -> set[int]:
    """The processes directly below one. Linux lists them, which is far quicker than reading every process."""
    if not Path("/proc/thread-self/children").exists():
        import psutil

        with contextlib.suppress(psutil.Error, OSError):
            return {child.pid for child in psutil.Process(pid).children()}
        return set()
    found: set[int] = set()
    with contextlib.suppress(OSError):
        for thread in Path(f"/proc/{pid}/task").iterdir():
            with contextlib.suppress(OSError):
                found.update(map(int, (thread / "children").read_bytes().split()))
    return found


def descendants(pid: int, most: int = 10_000) -> list[int]:
    """All that a worker has started."""
    if sys.platform == "win32":
        return windows.others_in_job(pid)
    found = [pid]
    for parent in found:  # which grows meanwhile
        if len(found) <= most:
            found += children(parent).difference(found)
    return found[1:]


def remove_tree(folder: Path) -> None:
    """Remove a scratch folder, however deep or locked its owner left it."""
    shutil.rmtree(folder, ignore_errors=True)
    if sys.platform != "win32" and folder.exists():
        import subprocess

        for command in (["chmod", "-R", "u+rwx"], ["rm", "-rf"]):
            subprocess.run([*command, str(folder)], check=False, stderr=subprocess.DEVNULL)


def command_line(words: list[str]) -> str:
    """The command as a person types it on this system."""
    if sys.platform != "win32":
        return shlex.join(words)
    return " ".join(word if re.fullmatch(r"[\w.:\\/-]+", word) else f'"{word}"' for word in words)


def cores() -> int:
    return os.process_cpu_count() or 1
