"""Read each stage's result from as few runs of the learner's program as possible."""

from collections import defaultdict
from concurrent.futures import Future
from functools import cache
from typing import Any

from checker.course.fixtures import Fixtures
from checker.judge.score import printed
from checker.judge.score.compare import cannot_be_guessed
from checker.judge.score.record import Printout, Record
from checker.judge.score.verdict import is_right_result, score
from checker.model.failure import OUT_OF_TIME, Failure
from checker.run.session import ProgramRun, Session
from checker.worker.messages import Loaded


class Programs:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.first = _likeliest(session)
        self._result = cache(_result_in)
        self._endless: set[str] = set()

    def start(self) -> Future[ProgramRun]:
        assert self.first
        return self.session.program(self.first)

    def read(self, fixtures: Fixtures, record: Record) -> Printout:
        if endless := self._stuck_in(record):
            return Printout(stuck_in=endless)
        run = self.start().result()
        # A run on other data shows what the program prints, but not whether the values are right.
        inconclusive = run.loaded.failed_cells or self._result(run, fixtures) or _cut_short(run)
        excuse = self._excuse(run, fixtures, record)
        if inconclusive and not excuse and not _timed_out_in(run.loaded.stop):
            run = self.session.program(fixtures).result()
        result, stop = self._result(run, fixtures), run.loaded.stop
        right = is_right_result(result, fixtures)
        later = [] if right else excuse or [other for other in fixtures.later if self._result(run, other)]
        # Ending with sys.exit(0) is no cause of a missing result, but a prompt may well be.
        if _cut_short(run) or (stop and stop.kind != "exit" and not (result or later)):
            return Printout(failure=stop, ending=run.last_printed())
        if run.loaded.setup_failure and (result or later):
            return Printout(failure=run.loaded.setup_failure)
        if use := broken_ban(run.loaded, fixtures):
            return Printout(failure=use)
        printout = Printout(result=result, failed_cells=run.loaded.failed_cells)
        for other in later:
            own = self.session.program(other).result()
            if not _cut_short(own) and not own.loaded.setup_failure and (text := self._result(own, other)):
                printout.later[other.stage.number] = text
        if not result:
            printout.ending = printed.ending(run.output)
        return printout

    def _excuse(self, run: ProgramRun, fixtures: Fixtures, record: Record) -> list[Fixtures]:
        """The later stages whose right result in this run earns all that a run of this stage's own could."""
        if run.loaded.failed_cells or run.loaded.setup_failure or _cut_short(run):
            return []
        later = [
            other
            for other in fixtures.later
            if self.first and other.setup == self.first.setup and not other.hidden_draw
            if is_right_result(self._result(run, other), other)
        ]
        return later if later and score(record, fixtures).calls_passed else []

    def _stuck_in(self, record: Record) -> str | None:
        """A function that keeps the program from finishing: it ran out of time whenever a case called it."""
        outcomes: dict[str, set[bool]] = defaultdict(set)
        for answer in record.answers.values():
            stuck = _timed_out_in(answer.failure)
            for name in {step.member for step in answer.steps} | set(stuck[:1]):
                outcomes[name].add(name in stuck)
        endless = sorted(name for name in outcomes if outcomes[name] == {True})
        self._endless.update(endless)
        # One that an earlier stage showed counts only if the script was seen to be stuck in it too.
        endless += [name for name in _timed_out_in(record.loaded.stop) if name in self._endless]
        return endless[0][:80] if endless else None


def broken_ban(loaded: Loaded, fixtures: Fixtures) -> Failure | None:
    """A ban for every stage leaves the script free, if the tasks ask for functions for it to cover instead."""
    stage = fixtures.stage
    uses = [use for use in loaded.banned if use.text in fixtures.program_bans]
    so_far = [each for each in stage.course.stages if each.number <= stage.number] if uses else []
    asked = {name for each in so_far for name in each.functions}
    own = stage.course.settings.forbid.get(stage.slug, [])
    for use in uses:
        if use.text in own or not asked or any(frame.function in asked for frame in use.frames):
            return use
    return None


def _likeliest(session: Session) -> Fixtures | None:
    """The stage whose setup to run the program in first: the latest whose keys the code mentions."""
    programs = [fixtures for fixtures in session.stages if fixtures.program]
    code = session.submission.text(session.submission.script)
    for fixtures in reversed([programs[0], *programs[0].later] if programs else []):
        expected = fixtures.program and fixtures.program.expected
        if isinstance(expected, dict) and any(key in code for key in expected):
            return next((own for own in programs if own.setup == fixtures.setup), fixtures)
    return next(iter(programs), None)


def _result_in(run: ProgramRun, fixtures: Fixtures) -> str | None:
    """The right result, if it was printed and could not be guessed; else the last value of its shape."""
    like: Any = fixtures.program and fixtures.program.expected
    results = printed.results(run.output, like)
    last = next(results, None)
    if last is None and fixtures.program and fixtures.program.by_key:
        return printed.fullest_dict(run.output, like)
    if last and not is_right_result(last, fixtures) and cannot_be_guessed(like):
        return next((result for result in results if is_right_result(result, fixtures)), last)
    return last


def _timed_out_in(failure: Failure | None) -> list[str]:
    return [frame.function for frame in failure.frames] if failure and failure.kind in OUT_OF_TIME else []


def _cut_short(run: ProgramRun) -> bool:
    """Whether it ended in a way that is not harmless, even once the result is out."""
    stop = run.loaded.stop
    endings = (("exit", ""), ("died", "exit code 0"))
    return stop is not None and stop.kind != "prompt" and (stop.kind, stop.text) not in endings
