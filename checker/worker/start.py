"""The entry point of a fresh interpreter: it becomes one worker, or a server that forks many."""

import gc
import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import IO, NoReturn

import msgspec

from checker.model.errors import Fault
from checker.system import process
from checker.system.forks import serve
from checker.system.sandbox import Sandbox
from checker.worker.libraries import Libraries
from checker.worker.main import work
from checker.worker.messages import Ready, Start, receive, send


def main() -> None:
    start = msgspec.json.decode(sys.argv[1], type=Start)
    process.reset_signals()
    leave_course_off_path()
    libraries = Libraries(Path(start.course), start.preload)
    try:
        libraries.load()
        run = partial(work, course=Path(start.course), confine=_sandbox(start), libraries=libraries)
    except Fault as fault:
        run = partial(_refuse, str(fault))
    # The libraries' objects live for good; leaving them out of collections also keeps forked pages shared.
    gc.freeze()
    gc.enable()
    if start.control is None:
        run(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
    else:
        serve(start.control, run, libraries.add, Path(start.folder))


def leave_course_off_path() -> None:
    """An editable install puts the course's root on the path, and a learner could import its reference."""
    sys.path[:] = [entry for entry in sys.path if not Path(entry, "stages", "course.toml").exists()]


def _sandbox(start: Start) -> Callable[[Path], None] | None:
    if start.private is None:
        return None
    try:
        return Sandbox([Path(path) for path in start.private], Path(start.folder), start.shared).enter
    except Exception as error:
        raise Fault(f"The sandbox could not be set up: {error}") from None


def _refuse(fault: str, requests: IO[bytes], replies: IO[bytes]) -> NoReturn:
    receive(requests)
    send(replies, Ready(fault))
    os._exit(0)
