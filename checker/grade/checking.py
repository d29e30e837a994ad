"""Bring the store up to date: check each submission whose result it does not hold, and search those that fail."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing
from typing import Protocol

from msgspec.structs import replace

from checker.grade.downloads import Entry
from checker.grade.grader import Task
from checker.grade.source import Source
from checker.grade.store import Checked, Store
from checker.judge.locate.location import is_worth_a_search
from checker.model.errors import Fault, UsageError
from checker.model.failure import Failed
from checker.submission.listing import MAX_BYTES


class Pool(Protocol):
    def jobs(self) -> int: ...
    def submit(self, task: Task) -> Future[Checked]: ...
    def close(self) -> None: ...


class Checking:
    """`start` makes a pool, and is called only if there is something to run."""

    def __init__(self, store: Store, source: Source, start: Callable[[], Pool]) -> None:
        self.digests: dict[str, str] = {}  # by entry's key, where the store now has its result
        self.faults: dict[str, str] = {}  # and why, where it has not
        self.work: dict[str, str] = {}  # by entry's key, a digest of what its files hold
        self.reused = 0
        self._store = store
        self._source = source
        self._start = start

    def check(self, conditions: str, regrade: bool, advance: Callable[[], None]) -> None:
        """`conditions` is all that a result depends on besides the files."""

        def tasks() -> Iterator[tuple[tuple[str, str], Task]]:
            for entry in self._source.entries:
                task = self._read(entry)
                digest = task.digest(conditions) if task else ""
                if task:
                    self.work[entry.key] = task.work()
                if task and (regrade or not self._store.get(digest)):
                    yield (entry.key, digest), task
                    continue
                if task:
                    self.digests[entry.key] = digest
                    self.reused += 1
                advance()

        for (key, digest), checked in self._run(tasks()):
            if isinstance(checked, str):
                self.faults[key] = checked
            else:
                self._store.put(digest, checked)
                self.digests[key] = digest
            advance()

    def unsearched(self) -> list[list[Entry]]:
        """The submissions whose faulty lines are still to be searched for, with identical ones together."""
        groups = defaultdict(list)
        for entry in self._source.entries:
            checked = self._store.get(self.digests.get(entry.key, ""))
            searchable = checked and checked.locations is None and not checked.result.obstacle
            if checked and searchable and any(map(is_worth_a_search, checked.result.stages)):
                groups[checked.exact].append(entry)
        return list(groups.values())

    def locate(self, groups: list[list[Entry]], conditions: str, advance: Callable[[], None]) -> None:
        def tasks() -> Iterator[tuple[list[Entry], Task]]:
            for group in groups:
                task, digest = self._read(group[0]), self.digests[group[0].key]
                if task and task.digest(conditions) == digest:  # the files may have changed since
                    yield group, replace(task, checked=self._store.get(digest))

        for group, searched in self._run(tasks()):
            for digest in (self.digests[entry.key] for entry in group):
                if not isinstance(searched, str) and (checked := self._store.get(digest)):
                    self._store.put(digest, replace(checked, locations=searched.locations))
            advance()

    def _run[T](self, tasks: Iterator[tuple[T, Task]]) -> Iterator[tuple[T, Checked | str]]:
        """Each task's result as it comes, or the fault that it met."""
        running: dict[Future[Checked], tuple[T, int]] = {}
        if not (first := next(tasks, None)):
            return
        with closing(self._start()) as pool:
            for label, task in itertools.chain([first], tasks):
                running[pool.submit(task)] = label, sum(map(len, task.files.values()))
                while _is_full([size for _, size in running.values()], pool.jobs()):
                    yield from _finished(running)
            while running and pool.jobs():
                yield from _finished(running)

    def _read(self, entry: Entry) -> Task | None:
        try:
            return Task(entry.name, self._source.read(entry))
        except Failed as failure:
            return Task(entry.name, {}, str(failure))
        except Fault as fault:
            self.faults[entry.key] = str(fault)
            return None


def _is_full(sizes: list[int], jobs: int) -> bool:
    """Keep a submission waiting behind each job, unless their files would weigh too much."""
    return len(sizes) >= 2 * jobs or (len(sizes) >= jobs and sum(sizes) > MAX_BYTES)


def _finished[T](running: dict[Future[Checked], tuple[T, int]]) -> Iterator[tuple[T, Checked | str]]:
    for future in wait(running, timeout=1, return_when=FIRST_COMPLETED).done:
        outcome: Checked | str
        try:
            outcome = future.result()
        except UsageError:
            raise  # no sandbox, say: it would be the same for everyone
        except Fault as fault:
            outcome = str(fault)
        except Exception as error:  # a bug that one submission sets off must not stop the others
            outcome = f"The checker failed: {type(error).__name__}: {error}"
        yield running.pop(future)[0], outcome
