"""Grade on dask.distributed. The course and the submissions travel in messages, so no disk is shared."""

import logging
import time
import uuid
from concurrent.futures import Future
from functools import partial
from typing import Any

from checker.grade.bundle import CourseBundle
from checker.grade.grader import Task
from checker.grade.store import Checked
from checker.model.errors import Fault, UsageError

CONNECT_SECONDS = 10
PATIENCE_SECONDS = 60  # with no worker at all


class Cluster:
    def __init__(
        self, bundle: CourseBundle, versions: dict[str, str], address: str, jobs: int | None
    ) -> None:
        try:
            import distributed

            from checker.grade import remote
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
        key = f"course-{uuid.uuid4()}"
        self._grade = partial(
            self._client.get_executor(pure=False).submit,
            remote.grade,
            self._client.submit(remote.hold, (key, bundle, versions), key=key),
        )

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
            future: Future[Checked] = self._grade(task)
        except Exception as error:
            raise self._lost(error) from None
        return future

    def close(self) -> None:
        self._client.close(timeout=CONNECT_SECONDS)

    def _lost(self, error: Exception) -> Fault:
        return Fault(
            f"The scheduler at {self._address} was lost ({error}). Run the same command again to resume."
        )
