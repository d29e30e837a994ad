"""Where one `author` command runs the course's own code."""

import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Self

from checker.author.memo import memoised
from checker.course.fixtures import Fixtures
from checker.course.layout import Course
from checker.run.launcher import Launcher
from checker.run.session import Session
from checker.submission.model import Submission
from checker.system.process import cores


class AuthorRunner:
    """Warm workers, threads to drive them, and the memo of the reference's training."""

    def __init__(self, course: Course) -> None:
        self.course = course

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            self.memo = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="stagecheck-")))
            self.threads = ThreadPoolExecutor(cores())
            stack.callback(self.threads.shutdown, cancel_futures=True)
            self.launcher = stack.enter_context(Launcher(self.course, warm=True))
            self.stack = stack.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stack.close()

    def session(self, submission: Submission, *stages: Fixtures) -> Session:
        if any(fixtures.program for fixtures in stages):
            submission = memoised(submission, self.course.settings.training, self.memo)
        return Session(self.launcher, submission, stages)
