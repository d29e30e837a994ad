"""Bring the store up to date: check each submission whose result it does not hold."""

from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack, closing
from typing import Protocol

from checker.grade.downloads import Entry
from checker.grade.grader import Task
from checker.grade.source import Source
from checker.grade.store import Checked, Store
from checker.model.errors import Fault, UsageError
from checker.model.failure import Failed
from checker.submission.listing import MAX_BYTES


class Pool(Protocol):
    def jobs(self) -> int: ...
    def submit(self, task: Task) -> Future[Checked]: ...
    def close(self) -> None: ...


class Checking:
    def __init__(self, store: Store, advance: Callable[[], None]) -> None:
        self.digests: dict[str, str] = {}  # by entry's key, where the store now has its result
        self.faults: dict[str, str] = {}  # and why, where it has not
        self.reused = 0
        self._store = store
        self._advance = advance
        self._running: dict[Future[Checked], tuple[str, str, int]] = {}

    def run(self, source: Source, conditions: str, regrade: bool, start: Callable[[], Pool]) -> None:
        """`conditions` is all that a result depends on besides the files. The pool starts only if needed."""
        pool = None
        with ExitStack() as stack:
            for entry in source.entries:
                if not (task := self._read(source, entry)):
                    self._advance()
                    continue
                digest = task.digest(conditions)
                if not regrade and self._store.get(digest):
                    self.digests[entry.key] = digest
                    self.reused += 1
                    self._advance()
                    continue
                pool = pool or stack.enter_context(closing(start()))
                self._running[pool.submit(task)] = entry.key, digest, sum(map(len, task.files.values()))
                while self._is_full(pool.jobs()):
                    self._collect()
            while pool and self._running and pool.jobs():
                self._collect()

    def _read(self, source: Source, entry: Entry) -> Task | None:
        try:
            return Task(entry.name, source.read(entry))
        except Failed as failure:
            return Task(entry.name, {}, str(failure))
        except Fault as fault:
            self.faults[entry.key] = str(fault)
            return None

    def _is_full(self, jobs: int) -> bool:
        """Keep a submission waiting behind each job, unless their files would weigh too much."""
        count = len(self._running)
        return count >= 2 * jobs or (
            count >= jobs and sum(size for *_, size in self._running.values()) > MAX_BYTES
        )

    def _collect(self) -> None:
        for future in wait(self._running, timeout=1, return_when=FIRST_COMPLETED).done:
            key, digest, _ = self._running.pop(future)
            try:
                checked = future.result()
            except UsageError:
                raise  # no sandbox, say: it would be the same for everyone
            except Fault as fault:
                self.faults[key] = str(fault)
            except Exception as error:  # a bug that one submission sets off must not stop the others
                self.faults[key] = f"The checker failed: {type(error).__name__}: {error}"
            else:
                self._store.put(digest, checked)
                self.digests[key] = digest
            self._advance()
