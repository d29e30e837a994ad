"""What runs on a Dask worker: it unpacks the course once, and clears it away when the run is over."""

import time
from contextlib import ExitStack
from threading import Lock, Thread
from typing import Any

from distributed import get_worker

from checker.grade.bundle import CourseBundle, conditions
from checker.grade.grader import Grader, Task
from checker.grade.store import Checked
from checker.model.errors import UsageError

_graders: dict[str, Grader] = {}
_lock = Lock()

# The key under which Dask holds it, the course, and the versions that a worker must have.
Held = tuple[str, CourseBundle, dict[str, str]]


def hold(held: Held) -> Held:
    """As a task's result, the course reaches each worker once, and is sent again if its holder dies."""
    return held


def grade(held: Held, task: Task) -> Checked:
    key, bundle, versions = held
    with _lock:
        if key not in _graders:
            _graders[key] = _unpack(key, bundle, versions, get_worker())
        grader = _graders[key]
    return grader.grade(task)


def _unpack(key: str, bundle: CourseBundle, versions: dict[str, str], worker: Any) -> Grader:
    with ExitStack() as stack:
        # Dask clears its own folder, even after a worker that was killed.
        course = stack.enter_context(bundle.unpacked(worker.local_directory))
        for name, version in conditions(course).items():
            if version != versions.get(name):
                raise UsageError(
                    f"The worker at {worker.address} has {name} {version}, and this machine has "
                    f"{versions.get(name)}. Install the same on both, or grades could differ."
                )
        # The disk may be shared after all.
        launcher = stack.enter_context(bundle.launcher(course, worker.local_directory))
        grader = Grader(bundle, course, launcher)
        Thread(target=_release_course, args=(key, worker, stack.pop_all()), daemon=True).start()
    return grader


def _release_course(key: str, worker: Any, stack: ExitStack) -> None:
    """Dask drops the course when the client goes, even by kill -9."""
    with stack:
        while True:
            time.sleep(1)
            with _lock:
                if key not in worker.data:
                    _graders.pop(key).cancel.set()
                    return
