"""Start a Python of its own for a worker, and see that neither it nor a folder outlives the judge."""

import contextlib
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from checker.system import process


class Interpreter(subprocess.Popen[bytes]):
    """It is in a group of its own, because Ctrl-C is for the judge, which then ends the workers."""

    def __init__(self, arguments: list[str], env: dict[str, str], **options: Any) -> None:
        python = sys.executable
        if sys.platform == "win32":
            # A virtual environment's python.exe only starts the real one. Go round it, as multiprocessing does.
            python, env = vars(sys)["_base_executable"], env | {"__PYVENV_LAUNCHER__": python}
            options["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP
        super().__init__([python, *arguments], env=env, start_new_session=True, **options)

    def tie_to_judge(self, folder: Path, memory: int) -> None:
        """If the judge is killed, this is too. Windows also holds it to `memory`; others then remove `folder`."""
        try:
            self._end_group = _group(self.pid, folder, memory)
        except OSError:
            with self:
                self.kill()
            raise

    def end(self) -> int:
        """Kill a tied interpreter and its descendants, and return its exit code."""
        self._end_group()
        self.kill()
        return self.wait()


def removing(folder: Path) -> contextlib.AbstractContextManager[object]:
    """Remove a folder at the end of the block, even if the judge is killed. On Windows this does nothing."""
    return contextlib.nullcontext() if sys.platform == "win32" else _once_judge_ends('rm -rf -- "$1"', folder)


def _group(pid: int, folder: Path, memory: int) -> Callable[[], None]:
    if sys.platform == "win32":
        from checker.system.windows import JobObject

        return JobObject(pid, process.MAX_TASKS, memory + process.LATE_IMPORTS).end
    # No thread in the worker could do this, for the learner's code may hold the interpreter; and Linux's
    # own signal comes when the judge's *thread* ends.
    watcher = _once_judge_ends('kill -s KILL -- "-$1"; rm -rf -- "$2"', str(pid), folder)

    def end() -> None:
        import psutil

        for descendant in process.descendants(pid):  # some may have left the group
            with contextlib.suppress(psutil.Error):
                psutil.Process(descendant).kill()
        process.kill_group(pid)
        with watcher:
            watcher.kill()

    return end


def _once_judge_ends(script: str, *arguments: str | Path) -> subprocess.Popen[bytes]:
    """A shell that waits for the judge's end of a pipe to close."""
    return subprocess.Popen(
        ["/bin/sh", "-c", f"read -r _; {script}", "sh", *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
