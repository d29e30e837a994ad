"""Grade on this machine."""

from concurrent.futures import Future, ThreadPoolExecutor

from checker.grade.grader import Grader, Task
from checker.grade.prepared import Prepared
from checker.grade.store import Checked


class Local:
    """Threads around one fork server. The work is done in its workers, so the threads mostly wait."""

    def __init__(self, prepared: Prepared, jobs: int) -> None:
        self._grader = Grader(prepared.bundle, prepared.course, prepared.launcher())
        self._threads = ThreadPoolExecutor(jobs)
        self._jobs = jobs

    def jobs(self) -> int:
        return self._jobs

    def submit(self, task: Task) -> Future[Checked]:
        return self._threads.submit(self._grader.grade, task)

    def close(self) -> None:
        self._grader.cancel.set()
        self._threads.shutdown(cancel_futures=True)
