"""The entry point of a fresh interpreter: it becomes one worker, or a server that forks many."""

import contextlib
import gc
import importlib
import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import IO, NoReturn

import msgspec

from checker.course.modules import import_from_course
from checker.model.errors import Fault
from checker.system import process
from checker.system.forks import serve
from checker.system.sandbox import Sandbox
from checker.worker import pictures
from checker.worker.deferring import deferring
from checker.worker.main import work
from checker.worker.messages import Ready, Start, receive, send


def main() -> None:
    start = msgspec.json.decode(sys.argv[1], type=Start)
    course = Path(start.course)
    process.reset_signals()
    leave_course_off_path()
    try:
        run = partial(work, course=course, confine=_prepare(start, course))
    except Fault as fault:
        run = partial(_refuse, str(fault))
    # The libraries' objects live for good; leaving them out of collections also keeps forked pages shared.
    gc.freeze()
    gc.enable()
    if start.control is None:
        run(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
    else:
        serve(start.control, run, Path(start.folder))


def leave_course_off_path() -> None:
    """An editable install puts the course's root on the path, and a learner could import its reference."""
    sys.path[:] = [entry for entry in sys.path if not Path(entry, "stages", "course.toml").exists()]


def import_rules(course: Path) -> ModuleType | None:
    return import_from_course(course, "rules") if (course / "stages" / "rules.py").exists() else None


def _prepare(start: Start, course: Path) -> Callable[[Path], None] | None:
    pictures.install()
    rules = import_rules(course)
    with deferring(start.defer):
        for name in start.preload:
            with contextlib.suppress(ImportError):  # a submission that needs it will be told
                importlib.import_module(name)
    if start.warm:
        for folder in sorted((course / "stages").glob("*/cases.py")):
            with contextlib.suppress(Fault):  # reported by the worker that needs this stage
                import_from_course(course, f"{folder.parent.name}.cases")
        getattr(rules, "warm_up", lambda: None)()
    if start.private is None:
        return None
    try:
        return Sandbox([Path(path) for path in start.private], start.shared).enter
    except Exception as error:
        raise Fault(f"The sandbox could not be set up: {error}") from None


def _refuse(fault: str, requests: IO[bytes], replies: IO[bytes]) -> NoReturn:
    receive(requests)
    send(replies, Ready(fault))
    os._exit(0)
