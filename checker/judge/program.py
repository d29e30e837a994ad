"""Decide what a program's run shows about one stage."""

from collections import defaultdict
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

from checker.course.fixtures import CaseFixture, Fixtures
from checker.judge import printed
from checker.judge.attempt import Attempt
from checker.judge.compare import difference, is_telling
from checker.run.session import ProgramRun, Session, setup_of
from checker.worker.messages import OUT_OF_TIME, Answer, Trouble


@dataclass
class Printout:
    answer: Answer
    moved_on: bool = False
    notes: list[str] | None = None  # what was printed instead, if no value had the right shape
    failed_cells: list[Trouble] = field(default_factory=list)


class Programs:
    """Reads each stage's value from as few runs of the program as can be."""

    def __init__(self, session: Session, later: list[Fixtures]) -> None:
        self.session = session
        self.later = later  # every stage of the course that has a program case
        self._values: dict[tuple[Any, int], Any] = {}
        self._endless: set[str] = set()

    def stuck_in(self, attempts: list[Attempt]) -> str | None:
        """A function that keeps the program from finishing: it ran out of time whenever a case called it."""
        outcomes: dict[str, set[bool]] = defaultdict(set)
        for attempt in attempts:
            stuck = _timed_out_in(attempt.trouble)
            for name in attempt.touched | set(stuck[:1]):
                outcomes[name].add(name in stuck)
        endless = sorted(name for name in outcomes if outcomes[name] == {True})
        self._endless.update(endless)
        # One that an earlier stage showed counts only if the script was seen to be stuck in it too.
        endless += [name for name in _timed_out_in(self.session.loaded.stop) if name in self._endless]
        return endless[0][:80] if endless else None

    def first_run(self, fixtures: Fixtures) -> Future[ProgramRun]:
        return self.session.program(self.session.first or fixtures)

    def printout(self, fixtures: Fixtures) -> Printout:
        run = self.first_run(fixtures).result()
        if setup_of(fixtures) != setup_of(self.session.first or fixtures) and self._needs_own_run(
            run, fixtures
        ):
            run = self.session.program(fixtures).result()
        value = self._value(run, fixtures)
        later = [
            other
            for other in self.later
            if other.stage.number > fixtures.stage.number
            and not _is_right(fixtures, value)
            and self._value(run, other) is not None
        ]
        silent = value is None and not later
        # Ending with sys.exit(0) is no cause of a missing result; a prompt may well be.
        finished = not run.stop or (_is_an_ending(run.stop) and (not silent or run.stop.kind == "exit"))
        if not finished:
            return Printout(Answer(trouble=run.stop))
        if run.objection and not silent:
            return Printout(Answer(trouble=Trouble("wrong", run.objection)))
        if any(map(self._passes, reversed(later))):
            return Printout(Answer(), moved_on=True, failed_cells=run.failed_cells)
        if value is None and run.failed_cells:
            return Printout(Answer(trouble=run.failed_cells[0]))
        if value is None:
            return Printout(Answer(trouble=Trouble("wrong")), notes=_nothing_printed(run, _case(fixtures)))
        return Printout(Answer(value), failed_cells=run.failed_cells)

    def _needs_own_run(self, run: ProgramRun, fixtures: Fixtures) -> bool:
        """A run on other data shows what shapes the program prints, but not whether its values are right."""
        if run.stop and not _is_an_ending(run.stop):
            return run.stop.kind not in OUT_OF_TIME
        return bool(run.failed_cells) or self._value(run, fixtures) is not None

    def _passes(self, fixtures: Fixtures) -> bool:
        run = self.session.program(fixtures).result()
        finished = not run.stop or _is_an_ending(run.stop)
        return finished and not run.objection and _is_right(fixtures, self._value(run, fixtures))

    def _value(self, run: ProgramRun, fixtures: Fixtures) -> Any:
        """The right value if it was printed and cannot be guessed; else the last one of its shape."""
        key, like = (run.output, fixtures.stage.number), _case(fixtures).expected
        if key not in self._values:
            values = (printed.parse(text, like) for text in printed.results(run.output, like))
            last = next(values, None)
            if is_telling(like) and not _is_right(fixtures, last):
                last = next((value for value in values if _is_right(fixtures, value)), last)
            self._values[key] = last
        return self._values[key]


def likeliest(stages: list[Fixtures], later: list[Fixtures], code: str) -> Fixtures | None:
    """The stage whose setup to run the program in first: the latest whose keys the code mentions."""
    programs = [fixtures for fixtures in stages if fixtures.program]
    for fixtures in reversed(later if programs else []):
        expected = _case(fixtures).expected
        mentioned = isinstance(expected, dict) and any(key in code for key in expected)
        if mentioned and fixtures.stage.number >= programs[0].stage.number:
            return next((own for own in programs if setup_of(own) == setup_of(fixtures)), fixtures)
    return programs[0] if programs else None


def _is_right(fixtures: Fixtures, value: Any) -> bool:
    case = _case(fixtures)
    return any(not difference(case, case.answer(variant), value) for variant in fixtures.expected.variants)


def _timed_out_in(trouble: Trouble | None) -> list[str]:
    return [frame.function for frame in trouble.frames] if trouble and trouble.kind in OUT_OF_TIME else []


def _case(fixtures: Fixtures) -> CaseFixture:
    assert fixtures.program
    return fixtures.program


def _is_an_ending(stop: Trouble) -> bool:
    """Whether this is a harmless way to finish, once the result is out."""
    return stop.kind == "prompt" or (stop.kind, stop.text) in (("exit", ""), ("died", "exit code 0"))


def _nothing_printed(run: ProgramRun, case: CaseFixture) -> list[str]:
    like = case.expected
    if isinstance(like, dict):
        wanted = f"a dict with the keys {', '.join(map(repr, like))}"
    else:
        wanted = f"a list of {len(like)} numbers" if isinstance(like, list) else "a number"
    lines = [line for line in printed.ending(run.output)[-4096:].splitlines() if line.strip()][-3:]
    if not lines:
        return [f"Your program printed nothing. It should print {wanted}."]
    notes = [f"Your program should print {wanted}."]
    near = printed.nearest_miss(printed.ending(run.output), like)
    if near and isinstance(near, dict):
        notes.append(
            f"The last dict that it printed lacks {', '.join(repr(key) for key in like if key not in near)}."
        )
    elif near and isinstance(like, list):
        notes.append(f"The last list that it printed has {len(near)}.")
    return [*notes, "Its output ends with:", *(f"    {line[:100]}" for line in lines)]
