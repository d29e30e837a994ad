"""Measure processes: how long they take, and the memory that they hold."""

import contextlib
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import psutil

from checker.system.process import children

ENV = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"} | {
    "MPLBACKEND": "agg"
}

Command = Sequence[str | Path]


def seconds(command: Command, folder: Path, exit_code: int = 0) -> float:
    started = time.perf_counter()
    done = subprocess.run(
        command, cwd=folder, env=ENV, stdin=subprocess.DEVNULL, capture_output=True, check=False
    )
    taken = time.perf_counter() - started
    assert done.returncode == exit_code, (command, done.stdout, done.stderr)
    return taken


def computing(folder: Path) -> float:
    """What a program takes under plain Python, with its imports left out."""
    timer = (
        "import contextlib, io, runpy, time\n"
        "import matplotlib.pyplot, pandas, sklearn.datasets, sklearn.linear_model\n"
        "started = time.perf_counter()\n"
        "with contextlib.suppress(EOFError, SystemExit), contextlib.redirect_stdout(io.StringIO()):\n"
        "    runpy.run_path('logistic.py', run_name='__main__')\n"
        "open('seconds', 'w').write(str(time.perf_counter() - started))"
    )
    seconds([sys.executable, "-c", timer], folder)
    return float((folder / "seconds").read_text())


def paused(process: psutil.Process, meanwhile: Callable[[], None]) -> float:
    """Suspend a process and its descendants. Returns how long they all stood still."""
    tree = [process]
    for each in tree:  # which grows meanwhile. A suspended parent starts no more children
        with contextlib.suppress(psutil.NoSuchProcess):
            each.suspend()
            tree += map(psutil.Process, children(each.pid))
    started = time.perf_counter()
    try:
        meanwhile()
        return time.perf_counter() - started
    finally:
        for each in reversed(tree):
            with contextlib.suppress(psutil.NoSuchProcess):
                each.resume()


def resident(process: psutil.Process) -> int:
    try:
        return int(process.memory_info().rss)
    except psutil.NoSuchProcess:
        return 0
