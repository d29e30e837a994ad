"""A worker's life: take the job, shut itself in, run the script, and answer questions."""

import contextlib
import errno
import faulthandler
import os
import sys
import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import IO, Any, NoReturn

import msgspec

from checker.cases import Program, Wrong
from checker.course.modules import import_from_course
from checker.model.errors import Fault, UsageError
from checker.model.failure import Failure
from checker.system import process
from checker.worker import pictures, uniform
from checker.worker.calls import Calls, TopLevel
from checker.worker.clock import Clock
from checker.worker.failures import describe
from checker.worker.forms import Form, forms_named
from checker.worker.keyboard import NoInput
from checker.worker.libraries import Libraries
from checker.worker.messages import (
    Answer,
    Ask,
    Job,
    Loaded,
    Look,
    Patch,
    Ready,
    Try,
    receive,
    send,
)
from checker.worker.patching import Functions, Reruns
from checker.worker.plain import plain, text
from checker.worker.prints import Prints
from checker.worker.script import Script
from checker.worker.tracing import Tracer
from checker.worker.trying import Trier

if sys.platform == "linux":
    from checker.system import memory

_real_exit = os._exit

# Made here, so that a fork server does it once for all its workers.
_jobs = msgspec.json.Decoder(Job)
_requests = msgspec.json.Decoder(Ask | Try | Look)


def work(
    requests: IO[bytes],
    replies: IO[bytes],
    course: Path,
    confine: Callable[[Path], None] | None,
    libraries: Libraries,
) -> NoReturn:
    try:
        job = _jobs.decode(receive(requests) or b"")
        try:
            worker = ThisProcess(job, course, confine)
        except UsageError as error:
            send(replies, Ready(no_sandbox=str(error)))
            raise
        except Exception as error:
            send(
                replies,
                Ready(str(error) if isinstance(error, Fault) else f"A worker could not start: {error!r}"),
            )
            raise
        send(replies, Ready())
        reply: msgspec.Struct = worker.load()
        # A child that the learner's code forked comes back here too, and must not speak for the worker.
        while os.getpid() == worker.pid:
            if isinstance(reply, Loaded | Answer):
                reply.imported_late = libraries.imported_late()
            send(replies, reply)
            match _requests.decode(receive(requests) or b""):
                case Try() as request:
                    reply = worker.trier.try_candidates(request)
                case Look() as request:
                    reply = worker.trier.look(request)
                case request:
                    reply = worker.answer(request)
    finally:
        _real_exit(0)


class ThisProcess:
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
        self.prints = Prints()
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
        os._exit = self._exit_with_stack
        self.clock = Clock(_real_exit)
        uniform.install(self.root)
        self.script = Script(job, self.root, self.clock, self._end_output)
        if job.skips_breakpoints:
            self.script.names.keyboard.on_breakpoint = lambda frame: None
        self.recorder = pictures.FigureRecorder() if job.pictures else None
        self.frames: dict[tuple[str, str], Any] = {}
        self.functions = Functions(self.root)
        self.reruns = Reruns(self.root / job.script, self.script.names, job.training)
        self.trier = Trier(self._patched, self.functions, self.clock, self.root)

    def load(self) -> Loaded:
        loaded = Loaded()
        try:
            with self._setup(*self.job.program or ()):
                self.script.run()
        except Wrong as wrong:
            loaded.setup_failure = Failure("wrong", text(str(wrong)))
        pictures.saving = True
        loaded.stop, loaded.abandoned = self.script.stop, self.script.abandoned
        loaded.failed_cells = self.script.failed_cells
        loaded.banned = list(self.script.names.bans.uses.values())
        loaded.pictures = self._pictures()
        if not self.job.whole:
            loaded.functions, loaded.data = self.script.names.functions(), self.script.names.data()
        return loaded

    def answer(self, ask: Ask) -> Answer:
        tracer = Tracer(self.root, ask.line_limit)
        calls = self._calls(ask)
        calls.take_printed = self.prints.take
        answer = Answer(steps=calls.steps, changed=calls.changed)
        run = self._question(ask, calls, [])
        try:
            with self.clock.limit(ask.seconds), tracer.following() if ask.trace else contextlib.nullcontext():
                answer.value = run()
        except BaseException as error:
            answer.failure = describe(error, self.root)
        calls.end_step()
        answer.trace = tracer.trace() if ask.trace else None
        answer.pictures = self._pictures()
        return answer

    def _patched(self, ask: Ask, patches: list[Patch]) -> Any:
        return self._question(ask, self._calls(ask, recording=False), patches)()

    def _calls(self, ask: Ask, recording: bool = True) -> Calls:
        forms, converting = self._forms(ask)
        if not ask.transcript:
            return Calls(self.script.names, forms, recording, converting)
        from checker.worker.transcript import Transcript  # no check needs it

        return Transcript(self.script.names, forms, recording, converting)

    def _forms(self, ask: Ask) -> tuple[dict[str, list[Form]], bool]:
        """Each method's forms, and whether default forms may change this case's containers."""
        converting = not getattr(getattr(self.stages[ask.stage], ask.case, None), "types", False)
        forms = {
            method: forms_named(names, self.forms[ask.stage].get(method, []), converting)
            for method, names in ask.forms.items()
        }
        return forms, converting

    def _question(self, ask: Ask, calls: Calls, patches: list[Patch]) -> Callable[[], Any]:
        """The case, ready to be run on the code with these patches. The program's case gives the output."""
        case = getattr(self.stages[ask.stage], ask.case)
        self.script.seeds.reset()
        if isinstance(case, Program):
            return lambda: self.reruns.output(patches, self._setup(ask.stage, ask.case), case.stdin)
        tables = self._tables(ask.stage, case.tables)

        def run() -> Any:
            with (
                self.functions.patched(patches),
                self.script.names.bans.enforced(self.job.bans.get(ask.stage, ())),
            ):
                return plain(case.ask(TopLevel(calls), *tables), case.types)

        return run

    def _setup(self, stage: str = "", name: str = "") -> contextlib.AbstractContextManager[None]:
        program: Any = getattr(self.stages.get(stage), name, None)
        if program and program.setup:
            return program.setup(*self._tables(stage, program.tables))  # type: ignore[no-any-return]
        return contextlib.nullcontext()

    def _tables(self, stage: str, names: list[str]) -> list[Any]:
        if not names:
            return []
        import pandas as pd

        for name in set(names) - {name for known, name in self.frames if known == stage}:
            self.frames[stage, name] = pd.DataFrame(self.job.tables[stage][name])
        return [self.frames[stage, name].copy() for name in names]

    def _pictures(self) -> list[bytes]:
        taken = self.recorder.take() if self.recorder else []
        pictures.forget()
        return taken

    def _redirect(self, output: Path) -> None:
        with output.open("wb") as file:
            os.dup2(file.fileno(), 1)
        os.dup2(self.nowhere, 0)
        os.dup2(self.nowhere, 2)
        self.stdout = open(1, "w", encoding="utf-8", errors="backslashreplace", newline="\n", closefd=False)  # noqa: SIM115
        sys.stdout = sys.__stdout__ = self.stdout  # type: ignore[misc]
        sys.stdin, sys.stderr = NoInput(), self.prints.errors
        if self.job.stdin is not None:
            # A real file, for `open(0)` and `sys.stdin.buffer`.
            with tempfile.TemporaryFile(dir=self.root) as given:
                given.write(self.job.stdin.encode())
                given.seek(0)
                os.dup2(given.fileno(), 0)
            sys.stdin = sys.__stdin__ = open(0, encoding="utf-8", closefd=False)  # type: ignore[misc]  # noqa: SIM115

    def _end_output(self) -> None:
        """What is printed from here on is no part of the program's output."""
        pictures.saving = False
        self._flush()
        os.dup2(self.nowhere, 1)
        self.prints.open()
        sys.stdin = NoInput()

    def _flush(self) -> None:
        for stream in (sys.stdout, self.stdout):
            try:
                stream.flush()
            except Exception as error:
                if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
                    _real_exit(errno.ENOSPC)  # output has been lost, so the judge must look at the disk

    def _exit_with_stack(self, status: int) -> NoReturn:
        if os.getpid() == self.pid:
            self._flush()
            faulthandler.dump_traceback(self.stack, all_threads=False)
        _real_exit(status)
