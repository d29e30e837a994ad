"""What runs on a Dask worker: it unpacks the course once, and clears it away when the run is over."""

import shutil
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from threading import Lock, Thread
from typing import Any

from distributed import get_worker
from msgspec import Struct

from checker.course.layout import load_course
from checker.errors import UsageError
from checker.grade.grader import Grader, Task
from checker.grade.store import Checked
from checker.run.launcher import Launcher

_graders: dict[str, Grader] = {}
_lock = Lock()


class Parcel(Struct):
    """All that a worker needs besides the submissions."""

    key: str  # under which Dask holds it
    files: dict[str, bytes]
    versions: dict[str, str]
    stages: list[int]
    sandbox: bool
    private: list[Path]


def hold(parcel: Parcel) -> Parcel:
    """As a task's result, a parcel reaches each worker once, and is made again if its holder dies."""
    return parcel


def grade(parcel: Parcel, task: Task) -> Checked:
    with _lock:
        if parcel.key not in _graders:
            _graders[parcel.key] = _unpack(parcel, get_worker())
        grader = _graders[parcel.key]
    return grader.grade(task)


def _unpack(parcel: Parcel, worker: Any) -> Grader:
    with ExitStack() as stack:
        # Dask clears its own folder, even after a worker that was killed.
        root = Path(tempfile.mkdtemp(prefix="course-", dir=worker.local_directory))
        stack.callback(shutil.rmtree, root, ignore_errors=True)
        for name, content in parcel.files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(content)
        course = load_course(root)
        for name, version in course.versions().items():
            if version != parcel.versions.get(name):
                raise UsageError(
                    f"The worker at {worker.address} has {name} {version}, and this machine has "
                    f"{parcel.versions.get(name)}. Install the same on both, or grades could differ."
                )
        private = [*parcel.private, Path(worker.local_directory)]  # the disk may be shared after all
        launcher = stack.enter_context(Launcher(course, sandbox=parcel.sandbox, private=private, warm=True))
        grader = Grader(course, [course.stage(number) for number in parcel.stages], launcher)
        Thread(target=_clear_away, args=(parcel.key, worker, stack.pop_all()), daemon=True).start()
    return grader


def _clear_away(key: str, worker: Any, stack: ExitStack) -> None:
    """Dask drops the parcel when the client goes, even by kill -9."""
    with stack:
        while True:
            time.sleep(1)
            with _lock:
                if key not in worker.data:
                    _graders.pop(key).cancel.set()
                    return
