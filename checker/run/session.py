"""All the runs of one submission: the script for its classes, its program, and the cases."""

import contextlib
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path
from typing import Self, TypeVar

from checker.course.fixtures import CaseFixture, Fixtures
from checker.errors import WorkerKilled
from checker.run.launcher import Launcher
from checker.run.worker import Ended, Worker
from checker.submission.model import Submission
from checker.worker.messages import OUT_OF_TIME, Answer, Ask, Dropped, Job, Loaded, Trace, Trouble

MAX_RESTARTS = 4
MAX_PICTURES = 12

T = TypeVar("T")
Reply = TypeVar("Reply", Answer, Loaded)

# A stop of these kinds is the loader's doing, and the program by itself might have run on.
LOADERS_STOPS = ("training", *OUT_OF_TIME)


@dataclass
class ProgramRun:
    output: Path
    stop: Trouble | None
    objection: str | None
    failed_cells: list[Trouble]


def setup_of(fixtures: Fixtures) -> tuple[str, ...]:
    """Equal for program cases that one run can serve."""
    case = fixtures.program
    assert case
    assert case.program
    return (case.program.setup, *(fixtures.expected.tables[name].digest for name in case.tables))


class Session:
    """Asks about `stages`, which are all visible or all hidden. The script runs in the setup of `first`."""

    def __init__(
        self,
        launcher: Launcher,
        submission: Submission,
        stages: Sequence[Fixtures],
        first: Fixtures | None = None,
        cancel: threading.Event | None = None,
        pictures: bool = False,
        memo: Path | None = None,
    ) -> None:
        self.launcher = launcher
        self.settings = launcher.course.settings
        self.submission = submission
        self.stages = stages
        self.first = first
        self.cancel = cancel or threading.Event()
        self.pictures: list[bytes] | None = [] if pictures else None
        self.memo = memo
        self.seed = 0  # of the workers' random numbers
        self.tries = 2  # for a worker that something outside the check has killed
        self.closing = False
        self.workers: list[Worker] = []
        self.threads: list[threading.Thread] = []
        self.worker: Worker | None = None
        self.loaded = Loaded()
        self.fatal: list[Dropped] = []  # statements that ended a worker
        self.skip: list[tuple[str, int]] = []
        self.hopeless: Trouble | None = None
        self.traces: dict[str, Trace | None] = {}
        self.runs: dict[tuple[str, ...], Future[ProgramRun]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.closing = True
        for thread in self.threads:
            thread.join()
        with contextlib.ExitStack() as stack:
            for worker in self.workers:
                stack.callback(worker.close)

    def load(self) -> None:
        self._retried(self._load)

    def _retried(self, action: Callable[[], T]) -> T:
        for _ in range(self.tries - 1):
            with contextlib.suppress(WorkerKilled):
                return action()
        return action()

    def _load(self) -> None:
        """Have a worker ready for questions. A statement that kills one is left out of the next."""
        while not self.worker and not self.hopeless:
            worker = self._begin(self.first, whole=False)
            try:
                self.loaded = worker.exchange(None, Loaded, 15 * self.settings.limits.statement_seconds)
            except Ended as ended:
                self._leave_out(ended.trouble)
                continue
            self.worker = worker
            self.loaded.dropped += self.fatal
            stop = self.loaded.stop
            if self.first and not self.runs and not self.skip and not (stop and stop.kind in LOADERS_STOPS):
                run = self.runs[setup_of(self.first)] = Future()
                run.set_result(
                    ProgramRun(worker.output, stop, self.loaded.objection, self.loaded.failed_cells)
                )
                self._keep(self.loaded.pictures)

    def ask(
        self, fixtures: Fixtures, case: CaseFixture, forms: dict[str, list[str]], haste: float = 1
    ) -> Answer:
        seconds = (case.seconds or self.settings.limits.case_seconds) / haste
        question = Ask(fixtures.stage.name, case.id, forms, seconds)
        answer = self._retried(lambda: self._ask(question))
        if answer.trouble and answer.trouble.kind == "exception" and fixtures.expected.forms:
            # How far an error got decides between forms. Tracing is slow, so each error is traced once.
            key = repr((question.stage, case.id, answer.trouble))
            if key not in self.traces:
                question.trace = True
                self.traces[key] = self._retried(lambda: self._ask(question)).trace
            answer.trace = self.traces[key]
        return answer

    def _ask(self, question: Ask) -> Answer:
        self._load()
        if not self.worker:
            return Answer(trouble=self.hopeless)
        worker, self.worker = self.worker, None
        try:
            answer = self._exchange(worker, question, Answer, question.seconds)
        except Ended as ended:
            return Answer(trouble=ended.trouble)
        self.worker = worker
        self._keep(answer.pictures)
        return answer

    def dismiss(self) -> None:
        """End the worker that answers questions. What it printed stays."""
        if self.worker:
            self.worker.end()
            self.worker = None

    def program(self, fixtures: Fixtures) -> Future[ProgramRun]:
        """The program's run in this stage's setup, started beside the cases if there has been none."""
        setup = setup_of(fixtures)
        if setup not in self.runs:
            self.runs[setup] = Future()
            self.threads.append(threading.Thread(target=self._run_program, args=(fixtures, self.runs[setup])))
            self.threads[-1].start()
        return self.runs[setup]

    def _run_program(self, fixtures: Fixtures, run: Future[ProgramRun]) -> None:
        try:
            run.set_result(self._retried(lambda: self._run_once(fixtures)))
        except Exception as error:
            run.set_exception(error)

    def _run_once(self, fixtures: Fixtures) -> ProgramRun:
        worker = self._begin(fixtures, whole=True)
        try:
            loaded = self._exchange(worker, None, Loaded, self.settings.limits.program_seconds)
        except Ended as ended:
            loaded = Loaded(stop=ended.trouble)
        worker.end()
        self._keep(loaded.pictures)
        return ProgramRun(worker.output, loaded.stop, loaded.objection, loaded.failed_cells)

    def _exchange(self, worker: Worker, request: Ask | None, reply: type[Reply], seconds: float) -> Reply:
        # The worker stops itself at `seconds`, imports aside. This is for one that does not.
        try:
            return worker.exchange(request, reply, min(5 * seconds, seconds + 10))
        except Ended as ended:
            if ended.trouble.kind in OUT_OF_TIME:
                ended.trouble.text = f"{seconds:g}"
            raise

    def _begin(self, program: Fixtures | None, whole: bool) -> Worker:
        worker = Worker(self.launcher, self.submission, lambda: self.closing or self.cancel.is_set())
        self.workers.append(worker)
        stages = [program] if whole and program else [*self.stages, *filter(None, [program])]
        worker.begin(
            Job(
                folder=str(worker.folder),
                script=self.submission.script,
                cells=self.submission.cells,
                shown=self.submission.shown,
                libraries=[*self.settings.libraries, *self.settings.preload],
                seed=self.seed,
                module=stages[0].module,
                tables={fixtures.stage.name: fixtures.tables for fixtures in stages},
                program=(program.stage.name, program.program.id) if program and program.program else None,
                whole=whole,
                skip=self.skip,
                training=self.settings.training,
                limits=self.settings.limits,
                pictures=self.pictures is not None,
                memo=str(self.memo) if self.memo else None,
            )
        )
        # After the worker has imported them, so that a broken file is reported with its line.
        for fixtures in stages:
            fixtures.require_fresh()
        return worker

    def _leave_out(self, trouble: Trouble) -> None:
        statements = [(frame.file, frame.line) for frame in trouble.frames if frame.function == "<module>"]
        if not statements or statements[-1] in self.skip or len(self.skip) >= MAX_RESTARTS:
            self.hopeless = trouble
        self.skip += statements[-1:]
        self.fatal.append(Dropped([], trouble))

    def _keep(self, pictures: list[bytes]) -> None:
        if self.pictures is not None:
            self.pictures += [
                png for png in pictures if png.startswith(b"\x89PNG\r\n") and png not in self.pictures
            ]
            del self.pictures[MAX_PICTURES:]
