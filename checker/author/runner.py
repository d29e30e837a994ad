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
from checker.run.preloading import for_many
from checker.run.session import Session
from checker.submission.model import Submission
from checker.system.process import cores


class AuthorRunner:
    """Warm workers, threads to drive them, and the memo of the reference's training."""

    def __init__(self, course: Course, sandbox: bool = False) -> None:
        self.course = course
        self.sandbox = sandbox

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            outer = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="stagecheck-")))
            self.memo = Path(tempfile.mkdtemp(dir=outer))
            if self.sandbox:  # a worker may be another user. Nobody else can list the folder's name
                outer.chmod(0o711)
                self.memo.chmod(0o777)
            self.threads = ThreadPoolExecutor(cores())
            stack.callback(self.threads.shutdown, cancel_futures=True)
            self.launcher = stack.enter_context(
                Launcher(self.course, for_many(self.course), self.sandbox, shared=self.memo)
            )
            self.stack = stack.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stack.close()

    def session(self, submission: Submission, *stages: Fixtures) -> Session:
        if any(fixtures.program for fixtures in stages):
            submission = memoised(submission, self.course.settings.training, self.memo)
        return Session(self.launcher, submission, stages)
