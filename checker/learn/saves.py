"""Follow a submission on disk. An event only prompts a look: what counts is whether its content changed."""

import threading
from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from typing import Self

from checker.course.layout import Course
from checker.model.errors import UsageError
from checker.submission.find import read_submission, refused
from checker.submission.model import Submission

# An editor's save is several events. It is over once none has come for this long.
QUIET_MS = 8
# Even with events, look this often: a network drive or a container's mount may never send one.
FALLBACK_MS = 1000
POLL_SECONDS = 0.2
# Some editors move the file away before they write the new one.
MISSING_SECONDS = 0.1


class Saves:
    def __init__(self, path: Path, course: Course, poll: bool, trusted: bool = True) -> None:
        self.path = path
        self.course = course
        self.poll = poll
        self.trusted = trusted
        self.latest = read_submission(path, course, trusted)
        self.outdated = threading.Event()  # what `take` last gave is no longer wanted
        self.stopped = threading.Event()
        self._lock = threading.Lock()
        self._thread = threading.Thread(target=self._follow, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()
        self._thread.join()

    def stop(self) -> None:
        with self._lock:
            self.stopped.set()
            self.outdated.set()

    def take(self) -> Submission | None:
        """The submission as it is now, or None once stopped."""
        with self._lock:
            if self.stopped.is_set():
                return None
            self.outdated.clear()
            return self.latest

    def look(self) -> None:
        with self._lock:
            submission = self._read()
            if submission != self.latest:
                self.latest = submission
                self.outdated.set()

    def _read(self) -> Submission:
        if not self.path.exists():
            self.stopped.wait(MISSING_SECONDS)
        try:
            return read_submission(self.path, self.course, self.trusted)
        except UsageError as error:
            return refused(self.path.name, str(error))

    def _follow(self) -> None:
        while not self.stopped.is_set():
            folders = self._folders()
            with closing(self._prompts(folders)) as prompts:
                for _ in prompts:
                    self.look()
                    if self._folders() != folders:
                        break

    def _folders(self) -> set[Path]:
        """Folders and not files, to see a save by rename; and not whole trees, which may hold an environment."""
        root = self.path if self.path.is_dir() else self.path.parent
        folders = {root, self.path.resolve().parent, *((root / name).parent for name in self.latest.files)}
        return {folder.resolve() for folder in folders if folder.is_dir()}

    def _prompts(self, folders: set[Path]) -> Generator[object]:
        if folders and not self.poll:
            try:
                from watchfiles import watch

                yield None  # for a save made while that was imported
                yield from watch(
                    *folders,
                    watch_filter=None,
                    recursive=False,
                    debounce=10 * QUIET_MS,
                    step=QUIET_MS,
                    rust_timeout=FALLBACK_MS,
                    yield_on_timeout=True,
                    stop_event=self.stopped,
                )
            except (ImportError, OSError, RuntimeError):  # such as the system's limit on watches
                self.poll = True
        elif not self.stopped.wait(POLL_SECONDS):
            yield None
