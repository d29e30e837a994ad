"""All the runs of one submission: the script for its classes, its program, and the cases."""

import contextlib
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from checker.course.fixtures import CaseFixture, Fixtures, FormFixture
from checker.model.errors import WorkerKilled
from checker.model.failure import OUT_OF_TIME, Failure
from checker.run.launcher import Launcher
from checker.run.worker import Worker
from checker.submission.model import Submission
from checker.worker.messages import MAX_PRINTED, Answer, Ask, Job, Loaded, Look, Trace, Try

MAX_RESTARTS = 4
MAX_PICTURES = 12
MAX_OUTPUT = 2**20  # bytes, of a program with input

# A stop of these kinds is the loader's doing, and the program by itself might have run on.
LOADERS_STOPS = ("training", *OUT_OF_TIME)


@dataclass(eq=False)
class ProgramRun:
    output: Path
    loaded: Loaded

    def last_printed(self) -> str:
        with self.output.open("rb") as file:
            file.seek(max(file.seek(0, 2) - MAX_PRINTED, 0))
            return file.read(MAX_PRINTED).decode(errors="replace")


class Session:
    """Asks about `stages`, which are all visible or all hidden.

    Workers start when they are needed, and end with the `with` block. The answers are kept, also for a second block.
    """

    def __init__(
        self,
        launcher: Launcher,
        submission: Submission,
        stages: Sequence[Fixtures],
        cancel: threading.Event | None = None,
        pictures: bool = False,
    ) -> None:
        self.launcher = launcher
        self.settings = launcher.course.settings
        self.submission = submission
        self.stages = stages
        self.cancel = cancel or threading.Event()
        self.pictures: list[bytes] | None = [] if pictures else None
        self.seed = 0  # of the workers' random numbers
        self.with_bans = True
        self.skips_breakpoints = False
        self.tries = 2  # for a worker that something outside the check has killed
        self.loaded = Loaded()
        self.answers: dict[str, Answer] = {}
        self.worker: Worker | None = None
        self._setup: Fixtures | None = None  # the stage whose program setup the script is loaded in
        self._load_error = submission.failure
        self._fatal: list[Failure] = []  # of statements that ended a worker
        self._skip: list[tuple[str, int]] = []
        self._traces: dict[str, Trace | None] = {}

    def __enter__(self) -> Self:
        self.threads = ThreadPoolExecutor()
        self._closing = False
        self._workers: list[Worker] = []
        self._runs: dict[tuple[str, ...], Future[ProgramRun]] = {}
        return self

    def __exit__(self, *exception: object) -> None:
        self._closing, self.worker = True, None
        with contextlib.ExitStack() as stack:
            self.threads.shutdown()
            for worker in self._workers:
                stack.callback(worker.close)

    def load(self, setup: Fixtures | None = None) -> None:
        """Run the script for its classes. If nothing has to be left out, that is the program's run too."""
        if not self.answers:
            self._setup = setup
            self._retried(self._load)

    def ask(
        self, fixtures: Fixtures, case: CaseFixture, forms: Mapping[str, FormFixture], time_divisor: float = 1
    ) -> Answer:
        question = self._question(fixtures, case, forms)
        question.seconds /= time_divisor
        if case.run:
            return self._ask_program(fixtures, case, question.seconds)
        key = repr((question.stage, question.case, question.forms))
        if key not in self.answers:
            self.answers[key] = self._retried(lambda: self._ask(question))
        return self.answers[key]

    def trace(
        self, fixtures: Fixtures, case: CaseFixture, forms: Mapping[str, FormFixture], error: Failure
    ) -> Trace | None:
        """What a case ran before this error. Tracing is slow, so each error is traced once, in whichever forms."""
        key = repr((fixtures.stage.name, case.id, replace(error, in_course="")))
        if key not in self._traces:
            question = replace(self._question(fixtures, case, forms), trace=True)
            self._traces[key] = self._retried(lambda: self._ask(question)).trace
        return self._traces[key]

    def request[T](self, request: Ask | Try | Look, reply: type[T], seconds: float) -> T | Failure:
        self._load()
        if not self.worker:
            assert self._load_error
            return self._load_error
        worker, self.worker = self.worker, None  # it is put back only if it replies
        answer = worker.exchange(request, reply, _deadline(seconds))
        if isinstance(answer, Failure):
            self.launcher.note_death()
        else:
            self.worker = worker
        return answer

    def program(self, fixtures: Fixtures) -> Future[ProgramRun]:
        """The program's run in this stage's setup, started beside the cases if there has been none."""
        if fixtures.setup not in self._runs:
            self._runs[fixtures.setup] = self.threads.submit(
                self._retried,
                lambda: self._run_program(fixtures, fixtures.program, self.settings.limits.program_seconds),
            )
        return self._runs[fixtures.setup]

    def job(self, program: Fixtures | None, case: CaseFixture | None, seconds: float | None = None) -> Job:
        """A worker's job, less its folder. With `seconds`, the script is run whole, as the program of this case."""
        whole, run, limits = seconds is not None, case.run if case else None, self.settings.limits
        stages = self._stages_of(program, whole)
        return Job(
            folder="",
            script=self.submission.script,
            cells=self.submission.cells,
            shown=self.submission.shown,
            libraries=[*self.settings.libraries, *self.settings.preload],
            seed=self.seed,
            module=stages[0].module,
            tables={fixtures.stage.name: fixtures.given_tables for fixtures in stages},
            program=(program.stage.name, case.id) if program and case else None,
            stdin=(run.stdin or "") if run else None,
            whole=whole,
            skip=self._skip,
            training=self.settings.training,
            bans={each.stage.name: each.stage.bans for each in self.stages if self.with_bans and not whole},
            script_bans=self._script_bans(program if run else None),
            limits=limits if seconds is None else replace(limits, program_seconds=seconds),
            pictures=self.pictures is not None,
            skips_breakpoints=self.skips_breakpoints,
        )

    def end_worker(self) -> None:
        """End the worker that answers questions. What it printed stays. Nobody waits for it to go."""
        if self.worker:
            self.threads.submit(self.worker.end)
            self.worker = None

    def _retried[T](self, action: Callable[[], T]) -> T:
        for _ in range(self.tries - 1):
            with contextlib.suppress(WorkerKilled):
                return action()
        return action()

    def _load(self) -> None:
        """Have a worker ready for questions. A statement that kills one is left out of the next."""
        while not self.worker and not self._load_error:
            worker = self._begin(self._setup, self._setup.program if self._setup else None)
            loaded = worker.exchange(None, Loaded, 15 * self.settings.limits.statement_seconds)
            if isinstance(loaded, Failure):
                self._leave_out(loaded)
                continue
            self.worker, self.loaded = worker, loaded
            loaded.abandoned += self._fatal
            whole = not self._skip and not (loaded.stop and loaded.stop.kind in LOADERS_STOPS)
            if whole and self._setup and not self._runs:
                run = self._runs[self._setup.setup] = Future()
                run.set_result(ProgramRun(worker.output, loaded))
                self._keep(loaded.pictures)

    def _question(self, fixtures: Fixtures, case: CaseFixture, forms: Mapping[str, FormFixture]) -> Ask:
        names = {method: form.names for method, form in forms.items()}
        return Ask(fixtures.stage.name, case.id, names, case.seconds or self.settings.limits.case_seconds)

    def _ask(self, question: Ask) -> Answer:
        answer = self.request(question, Answer, question.seconds)
        if isinstance(answer, Failure):
            return Answer(failure=answer)
        self._keep(answer.pictures)
        return answer

    def _ask_program(self, fixtures: Fixtures, case: CaseFixture, seconds: float) -> Answer:
        """A program with input runs in a worker of its own. Its answer is all that it printed."""
        key = repr((fixtures.stage.name, case.id))
        if key not in self.answers:
            run = self._retried(lambda: self._run_program(fixtures, case, seconds))
            self.answers[key] = _answer_of(run)
        return self.answers[key]

    def _run_program(self, fixtures: Fixtures, case: CaseFixture | None, seconds: float) -> ProgramRun:
        worker = self._begin(fixtures, case, seconds)
        reply = worker.exchange(None, Loaded, _deadline(seconds))
        loaded = Loaded(stop=reply) if isinstance(reply, Failure) else reply
        worker.end()
        self._keep(loaded.pictures)
        return ProgramRun(worker.output, loaded)

    def _begin(
        self, program: Fixtures | None, case: CaseFixture | None, seconds: float | None = None
    ) -> Worker:
        worker = Worker(self.launcher, self.submission, lambda: self._closing or self.cancel.is_set())
        self._workers.append(worker)
        worker.begin(replace(self.job(program, case, seconds), folder=str(worker.folder)))
        # After the worker has imported them, so that a broken file is reported with its line.
        for fixtures in self._stages_of(program, seconds is not None):
            fixtures.require_fresh()
        return worker

    def _stages_of(self, program: Fixtures | None, whole: bool) -> list[Fixtures]:
        return [*([] if whole else self.stages), *([program] if program else [])]

    def _script_bans(self, with_input: Fixtures | None) -> list[str]:
        """One run of the long program may serve any of the stages, so it looks out for the bans of them all."""
        if not self.with_bans:
            return []
        return (
            with_input.stage.bans
            if with_input
            else [name for each in self.stages for name in each.program_bans]
        )

    def _leave_out(self, failure: Failure) -> None:
        statements = [(frame.file, frame.line) for frame in failure.frames if frame.function == "<module>"]
        if not statements or statements[-1] in self._skip or len(self._skip) >= MAX_RESTARTS:
            self._load_error = failure
        self._skip += statements[-1:]
        self._fatal.append(failure)
        self.launcher.note_death()

    def _keep(self, pictures: list[bytes]) -> None:
        if self.pictures is not None:
            self.pictures += [
                png for png in pictures if png.startswith(b"\x89PNG\r\n") and png not in self.pictures
            ]
            del self.pictures[MAX_PICTURES:]


def _answer_of(run: ProgramRun) -> Answer:
    """The exit status is not compared, so a program may end by any kind of exit."""
    loaded, stop = run.loaded, run.loaded.stop
    if stop and (stop.kind == "exit" or (stop.kind == "died" and stop.text == "exit code 0")):
        stop = None
    cells = [failure for failure in loaded.failed_cells if failure.kind != "exit"]
    if failure := next(filter(None, [*loaded.banned, *cells, stop, loaded.setup_failure]), None):
        return Answer(failure=failure, printed=run.last_printed())
    with run.output.open("rb") as file:
        output = file.read(MAX_OUTPUT + 1)
    if len(output) > MAX_OUTPUT:
        return Answer(failure=Failure("wrong", f"It printed more than {MAX_OUTPUT >> 20} MB."))
    return Answer(output.decode(errors="replace").replace("\r\n", "\n"))


def _deadline(seconds: float) -> float:
    """A worker stops itself at its limit, imports aside. This is for one that does not."""
    return min(5 * seconds, seconds + 10)
