"""Where one `author` command runs the course's own code."""

import tempfile
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Self

from checker.course.fixtures import CaseFixture, Fixtures
from checker.course.layout import Course, Stage
from checker.judge.check import check, fixtures_of
from checker.judge.stage import Observer
from checker.posix.process import cores
from checker.result import Result
from checker.run.launcher import Launcher
from checker.run.session import Session
from checker.submission.model import Submission
from checker.worker.messages import Answer, Loaded


@dataclass
class Transcript:
    """What one submission has answered in one stage, so that a later session need not ask again."""

    loaded: Loaded | None = None
    answers: dict[tuple[bool, str, str], Answer] = field(default_factory=dict)


class Workshop:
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

    def session(
        self, submission: Submission, *stages: Fixtures, transcript: Transcript | None = None
    ) -> Session:
        kind = partial(_Transcribed, transcript) if transcript else Session
        return kind(self.launcher, submission, stages, memo=self.memo)

    def judge(
        self,
        submission: Submission,
        fixtures: Iterable[Fixtures],
        observer: Observer | None = None,
        transcript: Transcript | None = None,
    ) -> Result:
        """Check as for a learner, but against these fixtures, which need not be on disk."""
        given = {(each.stage, each.hidden): each for each in fixtures}
        stages = [stage for stage, hidden in given if not hidden]

        def read(stage: Stage, hidden: bool = False) -> Fixtures:
            return given.get((stage, hidden)) or fixtures_of(stage, hidden)

        kind = partial(_Transcribed, transcript, memo=self.memo) if transcript else Session
        return check(self.course, stages, submission, self.launcher, None, observer, read, kind)


class _Transcribed(Session):
    """Starts a worker only for a question that is new."""

    def __init__(self, transcript: Transcript, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.transcript = transcript

    def load(self) -> None:
        if not self.transcript.loaded:
            super().load()
            self.transcript.loaded = self.loaded
        self.loaded = self.transcript.loaded

    def ask(
        self, fixtures: Fixtures, case: CaseFixture, forms: dict[str, list[str]], haste: float = 1
    ) -> Answer:
        key = (fixtures.hidden, case.id, repr(forms))
        if key not in self.transcript.answers:
            super().load()
            self.transcript.answers[key] = super().ask(fixtures, case, forms, haste)
        return self.transcript.answers[key]
