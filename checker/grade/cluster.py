"""Grade on dask.distributed. The course and the submissions travel in messages, so no disk is shared."""

import logging
import shutil
import tempfile
import time
import weakref
from concurrent.futures import Future
from contextlib import ExitStack
from pathlib import Path
from threading import Lock
from typing import Any

from checker.course.layout import Course, Stage, load_course
from checker.errors import Fault, UsageError
from checker.grade.grader import Grader, Task
from checker.grade.store import Checked
from checker.run.launcher import Launcher

CONNECT_SECONDS = 10
PATIENCE_SECONDS = 60  # with no worker at all


class Cluster:
    def __init__(
        self, course: Course, stages: list[Stage], sandbox: bool, address: str, jobs: int | None
    ) -> None:
        try:
            import distributed
        except ImportError:
            raise UsageError("--cluster needs Dask. Run: pip install 'stagecheck[cluster]'") from None
        logging.getLogger("distributed").setLevel(logging.CRITICAL)  # what matters is raised
        dask: Any = distributed
        try:
            dask.comm.resolve_address(address)  # a Client given a malformed one hangs at exit
            self._client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise UsageError(f"No Dask scheduler answers at {address}: {error}") from None
        self._address = address
        self._most = jobs
        self._threads, self._counted, self._staffed = 0, 0.0, time.monotonic()
        self._executor = self._client.get_executor(pure=False)
        # As a task's result, it reaches each worker once, and goes when this client does, even by kill -9.
        packed = Packed(course.files(), course.versions(), [stage.number for stage in stages], sandbox)
        self._packed = self._client.submit(_hold, packed, pure=False)

    def jobs(self) -> int:
        """Workers come and go, so count them now and then."""
        now = time.monotonic()
        if now - self._counted > 1:
            try:
                self._threads, self._counted = sum(self._client.nthreads().values()), now
            except Exception as error:  # Dask has no one class for a lost connection
                raise self._lost(error) from None
        if self._threads:
            self._staffed = now
        elif now - self._staffed > PATIENCE_SECONDS:
            raise Fault(f"The cluster has had no worker for a minute. Run: dask worker {self._address}")
        return min(self._threads, self._most or self._threads) or 1

    def submit(self, task: Task) -> Future[Checked]:
        try:
            future: Future[Checked] = self._executor.submit(_grade, self._packed, task)
        except Exception as error:
            raise self._lost(error) from None
        return future

    def close(self) -> None:
        self._client.close(timeout=CONNECT_SECONDS)

    def _lost(self, error: Exception) -> Fault:
        return Fault(
            f"The scheduler at {self._address} was lost ({error}). Run the same command again to resume."
        )


class Packed:
    """A course on its travels. On a worker it unpacks itself at first use, and cleans up when dropped."""

    def __init__(
        self, files: dict[str, bytes], versions: dict[str, str], stages: list[int], sandbox: bool
    ) -> None:
        self._contents = files, versions, stages, sandbox
        self._lock = Lock()
        self._grader: Grader | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Packed, self._contents

    def grader(self) -> Grader:
        with self._lock:
            self._grader = self._grader or self._unpack()
            return self._grader

    def _unpack(self) -> Grader:
        from distributed import get_worker

        files, versions, stages, sandbox = self._contents
        worker = get_worker()
        with ExitStack() as stack:
            # Dask clears this folder, even after a worker that was killed.
            root = Path(tempfile.mkdtemp(prefix="course-", dir=worker.local_directory))
            stack.callback(shutil.rmtree, root, ignore_errors=True)
            for name, content in files.items():
                (root / name).parent.mkdir(parents=True, exist_ok=True)
                (root / name).write_bytes(content)
            course = load_course(root)
            for name, version in course.versions().items():
                if version != versions.get(name):
                    raise UsageError(
                        f"The worker at {worker.address} has {name} {version}, and this machine has "
                        f"{versions.get(name)}. Install the same on both, or grades could differ."
                    )
            private = [Path(worker.local_directory)]
            launcher = stack.enter_context(Launcher(course, sandbox=sandbox, private=private, warm=True))
            grader = Grader(course, [course.stage(number) for number in stages], launcher)
            weakref.finalize(self, stack.pop_all().close)
        return grader


def _hold(packed: Packed) -> Packed:
    return Packed(*packed._contents)  # the task's own argument may be kept for longer than its result


def _grade(packed: Packed, task: Task) -> Checked:
    return packed.grader().grade(task)
