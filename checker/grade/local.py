"""Grade on this machine."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from checker.course.layout import Course
from checker.grade.bundle import CourseBundle
from checker.grade.grader import Grader, Task
from checker.grade.store import Checked
from checker.model.errors import UsageError
from checker.run.launcher import Launcher
from checker.run.preloading import for_grading


class Local:
    """Threads around one fork server. The work is done in its workers, so the threads mostly wait."""

    def __init__(self, bundle: CourseBundle, course: Course, jobs: int) -> None:
        try:
            private = [*map(Path, bundle.private)]
            launcher = Launcher(course, for_grading(course, bundle.stages), bundle.sandbox, private)
        except UsageError as error:
            raise UsageError(f"{error}\nIf you trust every submission, give --no-sandbox.") from None
        self._stack = ExitStack()
        self._stack.enter_context(launcher)
        self._grader = Grader(bundle, course, launcher)
        self._threads = ThreadPoolExecutor(jobs)
        self._jobs = jobs

    def jobs(self) -> int:
        return self._jobs

    def submit(self, task: Task) -> Future[Checked]:
        return self._threads.submit(self._grader.grade, task)

    def close(self) -> None:
        with self._stack:
            self._grader.cancel.set()
            self._threads.shutdown(cancel_futures=True)
