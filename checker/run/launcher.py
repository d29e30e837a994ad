"""Start worker processes: forked from a clean server on Linux, spawned ahead of need elsewhere."""

import contextlib
import os
import subprocess
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import IO, Any, NamedTuple, Self

import msgspec

from checker.course.layout import FOLDERS, PACKAGE_PARENT, SHIPPED, Course
from checker.model.errors import Fault, UsageError
from checker.run.preloading import for_spare, named_by
from checker.run.spares import Spares
from checker.submission.model import Submission
from checker.system import process
from checker.system.forks import Forks
from checker.system.sandbox import why_unavailable
from checker.system.spawning import Interpreter
from checker.worker.messages import Preload, Start

# What Python and the libraries need to start. No other variable of the judge's reaches a worker.
PASSED_ON = (
    "PATH", "HOME", "USERPROFILE", "SYSTEMROOT", "APPDATA", "LOCALAPPDATA", "PYTHONHOME", "PYTHONPATH",
    "PYTHONUSERBASE", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE",
    "MPLCONFIGDIR", "XDG_CACHE_HOME",
)  # fmt: skip
SETTINGS = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "MPLBACKEND": "agg",
    # pandas may load pyarrow, whose own allocators reserve a gigabyte and start a thread.
    "ARROW_DEFAULT_MEMORY_POOL": "system",
    "JE_ARROW_MALLOC_CONF": "background_thread:false",
    # The sandbox has no /dev/shm for joblib's locks and no list of users. It must change no verdict.
    "JOBLIB_MULTIPROCESSING": "0",
    "USER": "learner",
    # Threads cost more than they give on arrays this small, and a fork server must have none.
    **dict.fromkeys(
        ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
    ),
}

# Collecting garbage while the libraries load finds none, and takes a tenth of the time.
BOOT = "import gc, sys; gc.disable(); sys.path.append(sys.argv[2]); from checker.worker.start import main; main()"


class Process(NamedTuple):
    pid: int
    requests: IO[bytes]
    replies: IO[bytes]
    end: Callable[[], int]  # kills it and its descendants, and returns its exit code


class Launcher:
    """Leaves nothing running, and no folder, once its `with` block ends. Threads may share one.

    `preload` comes from `preloading`. Sandboxed workers may all write in `shared`, so that is only for the
    course's own code.
    """

    def __init__(
        self,
        course: Course,
        preload: Preload,
        sandbox: bool = False,
        private: Sequence[Path] = (),
        shared: Path | None = None,
    ) -> None:
        self.course = course
        self.preload = self.first_preload = preload
        self.shared = shared
        self.put_off: list[str] = []  # what the fork server has yet to load
        self.private = _private(course, private) if sandbox else None
        self.server: subprocess.Popen[bytes] | None = None
        self.spares: Spares | None = None
        self.used = False
        self.lock = threading.Lock()

    def __enter__(self) -> Self:
        try:
            self._open()
        except OSError as error:
            raise Fault(f"Workers cannot be started on this machine: {error}") from None
        return self

    def __exit__(self, *exception: object) -> None:
        self._close()

    @cached_property
    def examples(self) -> dict[str, bytes]:
        return {path.name: path.read_bytes() for path in self.course.examples()}

    def new_folder(self) -> Path:
        """A folder for one worker. If the server was killed, or a cleaner took our folder, both are replaced."""
        with self.lock:
            if (self.server and not self.forks.is_open()) or not self.folder.exists():
                self._close()
                self._open()
            return self._make_traversable(tempfile.mkdtemp(dir=self.folder))

    def start(self, submission: Submission) -> Process:
        self.used = True
        if self.server:
            waiting = [module for module in self.course.settings.preload if module in self.put_off]
            self._load(named_by(submission, waiting))
            forks = self.forks
            pid, requests, replies = forks.fork()
            return Process(pid, requests, replies, lambda: forks.end(pid))
        with self.lock:
            assert self.spares
            self.preload = for_spare(self.course, self.first_preload, submission)
            worker = self.spares.take()
        assert worker.stdin
        assert worker.stdout
        return Process(worker.pid, worker.stdin, worker.stdout, worker.end)

    @contextlib.contextmanager
    def verdict(self) -> Iterator[None]:
        """Someone waits for the workers of this block. From its end on, spares are reserved for the next one."""
        self._tell_spares(Spares.begin_verdict)
        try:
            yield
        finally:
            self._tell_spares(Spares.end_verdict)

    def note_death(self) -> None:
        self._tell_spares(Spares.expect_deaths)

    def note_late_import(self) -> None:
        self._load(self.put_off)

    def last_error(self) -> str:
        """The last thing that an interpreter said before it failed to start."""
        try:
            return "".join((self.folder / "log").read_text(errors="replace").strip().splitlines()[-1:])
        except OSError:
            return ""

    def _load(self, modules: list[str]) -> None:
        with self.lock:
            for module in [each for each in self.put_off if each in modules]:
                self.forks.load(module)
                self.put_off.remove(module)

    def _tell_spares(self, tell: Callable[[Spares], None]) -> None:
        with self.lock:
            if self.spares:
                tell(self.spares)

    def _open(self) -> None:
        self.folder = self._make_traversable(tempfile.mkdtemp(prefix="stagecheck-"))
        if process.can_fork():
            self.forks, self.put_off = Forks(), list(self.preload.put_off)
            with self.forks.far_end as far_end:
                control = far_end.fileno()
                self.server = self._interpreter(control, subprocess.DEVNULL, pass_fds=[control])
        else:
            self.spares = Spares(lambda: self._interpreter(None, subprocess.PIPE))

    def _close(self) -> None:
        if self.server:
            self.forks.close()
            if not self.used:
                self.server.kill()  # it may still be importing
            self.server.wait()
        if self.spares:
            self.spares.close()
        process.remove_tree(self.folder)

    def _make_traversable(self, name: str) -> Path:
        """A sandboxed worker may be another user, who must pass through this folder to reach its own."""
        folder = Path(name).resolve()
        if self.private is not None:
            folder.chmod(0o711)
        return folder

    def _interpreter(self, control: int | None, streams: int, **options: Any) -> Interpreter:
        start = Start(
            course=str(self.course.root),
            folder=str(self.folder),
            preload=self.preload,
            private=self.private,
            shared=str(self.shared) if self.shared else None,
            control=control,
        )
        with (self.folder / "log").open("ab") as log:
            interpreter = Interpreter(
                ["-P", "-c", BOOT, msgspec.json.encode(start).decode(), str(PACKAGE_PARENT)],
                env=environment(),
                cwd=self.folder,
                stdin=streams,
                stdout=streams,
                stderr=log,
                **options,
            )
        if control is None:  # a fork server clears up after a killed judge by itself
            interpreter.tie_to_judge(self.folder, self.course.settings.limits.memory_mb << 20)
        return interpreter


def environment() -> dict[str, str]:
    return {name: os.environ[name] for name in PASSED_ON if name in os.environ} | SETTINGS


def _private(course: Course, others: Sequence[Path]) -> list[str]:
    if reason := why_unavailable():
        raise UsageError(f"There is no sandbox on this machine: {reason}")
    # A course may be a copy of the shipped one, so that is hidden too.
    parts = [root / part for root in (course.root, *SHIPPED) for part in FOLDERS]
    return [str(path.resolve()) for path in (*filter(Path.exists, parts), *others)]
