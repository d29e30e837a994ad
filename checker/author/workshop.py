"""Where one `author` command runs the course's own code."""

import os
import tempfile
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Self

from checker.course.fixtures import Fixtures
from checker.course.layout import Course, Stage
from checker.judge.check import check, fixtures_of
from checker.judge.stage import Observer
from checker.result import Result
from checker.run.launcher import Launcher
from checker.run.session import Session
from checker.submission.model import Submission


class Workshop:
    """Warm workers, threads to drive them, and the memo of the reference's training."""

    def __init__(self, course: Course) -> None:
        self.course = course

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            self.memo = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="stagecheck-")))
            self.threads = ThreadPoolExecutor(os.cpu_count())
            stack.callback(self.threads.shutdown, cancel_futures=True)
            self.launcher = stack.enter_context(Launcher(self.course, warm=True))
            self.stack = stack.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stack.close()

    def session(self, submission: Submission, *stages: Fixtures) -> Session:
        return Session(self.launcher, submission, stages, memo=self.memo)

    def judge(
        self,
        submission: Submission,
        fixtures: Iterable[Fixtures],
        observer: Observer | None = None,
        remember: bool = False,
    ) -> Result:
        """Check as for a learner, but against these fixtures, which need not be on disk."""
        given = {(each.stage, each.hidden): each for each in fixtures}
        stages = [stage for stage, hidden in given if not hidden]

        def read(stage: Stage, hidden: bool = False) -> Fixtures:
            return given.get((stage, hidden)) or fixtures_of(stage, hidden)

        memo = self.memo if remember else None
        return check(self.course, stages, submission, self.launcher, None, observer, memo, read)
