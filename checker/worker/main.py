"""A worker's life: take the job, shut itself in, run the script, and answer questions."""

import contextlib
import errno
import faulthandler
import io
import os
import sys
import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import IO, Any, NoReturn

import msgspec

from checker.cases import Wrong
from checker.course.modules import import_from_course
from checker.model.errors import Fault
from checker.model.failure import Failed, Failure
from checker.system import process
from checker.worker import pictures, uniform
from checker.worker.calls import Calls, TopLevel
from checker.worker.clock import Clock
from checker.worker.failures import describe
from checker.worker.messages import Answer, Ask, Job, Loaded, Ready, receive, send
from checker.worker.plain import plain, text
from checker.worker.script import Script
from checker.worker.tracing import Tracer

if sys.platform == "linux":
    from checker.system import memory

MAX_TRACED_LINES = 50_000

_leave = os._exit


def work(
    requests: IO[bytes], replies: IO[bytes], course: Path, confine: Callable[[Path], None] | None
) -> NoReturn:
    try:
        job = msgspec.json.decode(receive(requests) or b"", type=Job)
        try:
            worker = _ThisProcess(job, course, confine)
        except Exception as error:
            send(
                replies,
                Ready(str(error) if isinstance(error, Fault) else f"A worker could not start: {error!r}"),
            )
            raise
        send(replies, Ready())
        reply: Loaded | Answer = worker.load()
        # A child that the learner's code forked comes back here too, and must not speak for the worker.
        while os.getpid() == worker.pid:
            send(replies, reply)
            reply = worker.answer(msgspec.json.decode(receive(requests) or b"", type=Ask))
    finally:
        _leave(0)


class _ThisProcess:
    def __init__(self, job: Job, course: Path, confine: Callable[[Path], None] | None) -> None:
        self.job = job
        self.pid = os.getpid()
        folder = Path(job.folder)
        self.root = folder / "work"
        self.stages: dict[str, ModuleType] = {
            stage: import_from_course(course, f"{stage}.{job.module}") for stage in job.tables
        }
        # Hidden cases are called in the forms that the visible ones accept.
        self.forms = {
            stage: getattr(import_from_course(course, f"{stage}.cases"), "FORMS", {}) for stage in job.tables
        }
        self.nowhere = os.open(os.devnull, os.O_RDWR)
        self.stack = (folder / "stack").open("w")
        self._redirect(folder / "output")
        os.chdir((self.root / job.script).parent)
        tempfile.tempdir = str(self.root)
        os.environ["TMPDIR"] = str(self.root)
        sys.dont_write_bytecode = True
        warnings.simplefilter("ignore")
        process.adopt_orphans()
        process.limit(job.limits.output_mb << 20)
        if sys.platform == "linux":
            memory.limit(job.limits.memory_mb << 20, self.root)
        if confine:
            os.environ["HOME"] = str(self.root)
            confine(self.root)
        faulthandler.enable(self.stack)
        os._exit = self._leave_a_trace
        self.clock = Clock(_leave)
        uniform.install(self.root)
        self.script = Script(job, self.root, self.clock, self._end_output)
        self.recorder = pictures.FigureRecorder() if job.pictures else None

    def load(self) -> Loaded:
        loaded = Loaded()
        try:
            with self._setup():
                self.script.run()
        except Wrong as wrong:
            loaded.setup_failure = Failure("wrong", text(str(wrong)))
        pictures.saving = True
        loaded.stop, loaded.abandoned = self.script.stop, self.script.abandoned
        loaded.failed_cells = self.script.failed_cells
        loaded.pictures = self._pictures()
        if not self.job.whole:
            loaded.functions, loaded.data = self.script.names.functions(), self.script.names.data()
        return loaded

    def answer(self, ask: Ask) -> Answer:
        case = getattr(self.stages[ask.stage], ask.case)
        tables = self._tables(ask.stage, case.tables)
        calls = Calls(
            self.script.names, {name: self._forms(ask.stage, name, ask.forms[name]) for name in ask.forms}
        )
        self.script.seeds.reset()
        answer = Answer(steps=calls.steps, changed=calls.changed)
        tracer = Tracer(self.root, MAX_TRACED_LINES)
        try:
            with self.clock.limit(ask.seconds), tracer.following() if ask.trace else contextlib.nullcontext():
                answer.value = plain(case.ask(TopLevel(calls), *tables))
        except BaseException as error:
            answer.failure = describe(error, self.root)
        answer.trace = tracer.trace() if ask.trace else None
        answer.pictures = self._pictures()
        return answer

    def _forms(self, stage: str, method: str, names: list[str]) -> list[Any]:
        return [form for kind in self.forms[stage][method] for form in kind if form.__name__ in names]

    def _setup(self) -> contextlib.AbstractContextManager[None]:
        stage, name = self.job.program or ("", "")
        program: Any = getattr(self.stages.get(stage), name, None)
        if program and program.setup:
            return program.setup(*self._tables(stage, program.tables))  # type: ignore[no-any-return]
        return contextlib.nullcontext()

    def _tables(self, stage: str, names: list[str]) -> list[Any]:
        if not names:
            return []
        import pandas as pd

        return [pd.DataFrame(self.job.tables[stage][name]) for name in names]

    def _pictures(self) -> list[bytes]:
        taken = self.recorder.take() if self.recorder else []
        pictures.forget()
        return taken

    def _redirect(self, output: Path) -> None:
        with output.open("wb") as file:
            os.dup2(file.fileno(), 1)
        os.dup2(self.nowhere, 0)
        os.dup2(self.nowhere, 2)
        self._open_streams()

    def _open_streams(self) -> None:
        self.stdout = open(1, "w", encoding="utf-8", errors="backslashreplace", closefd=False)  # noqa: SIM115
        sys.stdout = sys.__stdout__ = self.stdout  # type: ignore[misc]
        sys.stdin = _NoInput()

    def _end_output(self) -> None:
        """What is printed from here on is no part of the program's output."""
        pictures.saving = False
        self._flush()
        os.dup2(self.nowhere, 1)
        self._open_streams()

    def _flush(self) -> None:
        for stream in (sys.stdout, self.stdout):
            try:
                stream.flush()
            except Exception as error:
                if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
                    _leave(errno.ENOSPC)  # output has been lost, so the judge must look at the disk

    def _leave_a_trace(self, status: int) -> NoReturn:
        if os.getpid() == self.pid:
            self._flush()
            faulthandler.dump_traceback(self.stack, all_threads=False)
        _leave(status)


class _NoInput(io.StringIO):
    def read(self, size: int | None = -1) -> str:
        raise Failed("prompt")

    readline = read  # type: ignore[assignment]
