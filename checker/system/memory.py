"""Limit the memory that the learner's code takes, whichever libraries were loaded before it. Linux only."""

import contextlib
import importlib
import resource
import threading
from importlib.machinery import ModuleSpec
from pathlib import Path
from typing import Any

from checker.system import process


def limit(size: int, scratch: Path) -> None:
    """Allow `size` bytes more than now. An import from outside `scratch` adds what it takes to that."""
    process.set_limit(resource.RLIMIT_DATA, _in_use() + size, spare=process.LATE_IMPORTS)
    # Every import passes through this function, and no public hook surrounds one.
    machinery: Any = importlib._bootstrap
    load, importing = machinery._load_unlocked, threading.Lock()

    def load_outside_limit(spec: ModuleSpec) -> Any:
        if str(spec.origin).startswith(str(scratch)) or not importing.acquire(blocking=False):
            return load(spec)
        before, (soft, hard) = _in_use(), resource.getrlimit(resource.RLIMIT_DATA)
        try:
            resource.setrlimit(resource.RLIMIT_DATA, (hard, hard))
            return load(spec)
        finally:
            importing.release()
            resource.setrlimit(resource.RLIMIT_DATA, (min(soft + _in_use() - before, hard), hard))

    machinery._load_unlocked = load_outside_limit


def _in_use() -> int:
    with contextlib.suppress(OSError):  # in the sandbox, a child of the worker cannot read this
        return int(Path("/proc/self/statm").read_bytes().split()[5]) * resource.getpagesize()
    return 0
