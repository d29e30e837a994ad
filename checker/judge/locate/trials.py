"""Try edits in a worker, within a budget, and tell what each does to a case's answer."""

import ast
import time
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import msgspec

from checker.course.fixtures import CaseFixture, Fixtures
from checker.edits.scope import Scope, variable
from checker.edits.text import Edit, Splice, last_line
from checker.judge.score import printed
from checker.judge.score.attempt import Attempt
from checker.judge.score.compare import cannot_be_guessed
from checker.judge.score.record import Forms
from checker.judge.score.verdict import printed_attempt
from checker.model.failure import RUNAWAY, Failure
from checker.run.session import Session
from checker.worker.messages import (
    NO_VALUE,
    OBSERVE,
    Answer,
    Ask,
    Look,
    Looked,
    Patch,
    Preview,
    Site,
    Trace,
    Tried,
    Try,
)
from checker.worker.statements import first_line
from checker.worker.tracing import MAX_FOLLOWED

# The budget for a stage. It is counted in candidates, so that the result is repeatable, with a cap on CPU time.
MAX_CANDIDATES = 6000
MAX_SECONDS = 1.2
RIVAL_SECONDS = 0.3  # more, to see if another line would do
OVERTIME = 2  # times that, to finish testing a candidate that has passed one case
RESTART_SECONDS = 0.05
MAX_WAIT = 10  # seconds on the clock for each second of the budget

# A case that needs more than this is too slow to be tried many times.
CASE_SECONDS = 0.4
MAX_SLOW_CASES = 2
PROGRAM_SECONDS = 5

# What a candidate may run of a case that never ended.
ENDLESS_LINES = 3000

Outcome = Literal["right", "same", "different", "error", "fatal"]


class Change(NamedTuple):
    """An edit, with the file and the function that it is in."""

    file: str
    scope: Scope
    edit: Edit
    delay: float = 0  # added to its cost, in the order of trials

    @property
    def cost(self) -> float:
        return self.edit.cost + self.delay


# One change, or a few that are made together.
Candidate = tuple[Change, ...]


class Trials:
    def __init__(self, session: Session, fixtures: Fixtures, forms: Forms) -> None:
        self.session = session
        self.fixtures = fixtures
        self.forms = {name: form.names for name, form in forms.items()}
        self.candidates = 0
        self.seconds = 0.0
        # Of the code as it is, by case.
        self.answers: dict[str, Answer] = {}
        self.traces: dict[str, Trace] = {}
        self._outcomes: dict[tuple[str, bytes], Outcome] = {}

    @property
    def exhausted(self) -> bool:
        return self.candidates >= MAX_CANDIDATES or self.seconds >= MAX_SECONDS

    @property
    def in_overtime(self) -> bool:
        return self.seconds >= MAX_SECONDS + RIVAL_SECONDS

    def trace(self, cases: list[CaseFixture], endless: bool = False) -> list[CaseFixture]:
        """Find what each case runs of the code as it is. Gives those that are quick enough, the quickest first."""
        slow = 0
        for case in cases:
            if case.program and not endless and not self._warm_up(case):
                continue
            question = self._question(case, ENDLESS_LINES if endless else None)
            answer = self.session.request(question, Answer, question.seconds)
            trace = answer.trace if isinstance(answer, Answer) else None
            # A case that was stopped by the clock, and not by counting lines, would cost that time in each trial.
            if (
                isinstance(answer, Answer)
                and trace
                and (not _ran_away(answer) or (endless and trace.lines_run > ENDLESS_LINES))
            ):
                self.answers[case.id], self.traces[case.id] = answer, trace
            elif endless or (slow := slow + 1) == MAX_SLOW_CASES:
                break
        return sorted((case for case in cases if case.id in self.traces), key=self._effort)

    def work(self, case: CaseFixture) -> int:
        """How long a case takes, in a measure that is the same in each run. A unit is about a microsecond."""
        trace = self.traces[case.id]
        return 300 + trace.lines_run + trace.library_calls

    def wrong_parts(self, case: CaseFixture) -> dict[str, Any]:
        """By key, what is wrong in the answer of the code as it is."""
        answer = self.answers.get(case.id)
        attempt = self._attempt(case, answer.value) if answer and not answer.failure else None
        return min(map(attempt.wrong_parts, self.fixtures.expected.variants), key=len) if attempt else {}

    def observe(self, case: CaseFixture, scopes: dict[Scope, str]) -> None:
        """Give these scopes the shapes that their values have in a case."""
        nodes = [(scope, node) for scope in scopes for node in scope.values if node not in scope.shapes]
        changes = [
            Change(scopes[scope], scope, _observed(scope, node, at)) for at, (scope, node) in enumerate(nodes)
        ]
        if runs_script(case) or not changes or not (tried := self._try(case, [tuple(changes)])):
            return
        for at, (scope, node) in enumerate(nodes):
            if shape := tried.shapes.get(at):
                scope.shapes[node] = shape
                parent = scope.values[node]
                name = variable(parent.targets[0] if isinstance(parent, ast.Assign) else node) or ""
                for other in scopes if name.startswith("self.") else ():
                    other.attribute_shapes[name] = shape

    def preview(self, case: CaseFixture, sites: list[Site]) -> list[list[Preview]]:
        if not sites or _ran_away(self.answers[case.id]):
            return []
        looked = self._charged(Look(self._question(case, None), sites), Looked)
        return looked.previews if looked else []

    def outcomes(self, case: CaseFixture, candidates: Sequence[Candidate]) -> list[Outcome]:
        """Of the candidates that there was time for."""
        if tried := self._try(case, candidates):
            return [self._outcome(case, bytes(value)) for value in tried.values]
        # One of them ended the worker or spoiled it, which must not cost the edits of other lines their turn.
        by_line = defaultdict(list)
        for candidate in candidates:
            by_line[candidate[-1].file, candidate[-1].edit.line].append(candidate)
        found: dict[Candidate, Outcome] = {}
        for group in by_line.values() if len(by_line) > 1 and not self.exhausted else ():
            found.update(zip(group, self.outcomes(case, group), strict=False))
        return [found.get(candidate, "fatal") for candidate in candidates]

    def passing(self, case: CaseFixture, candidates: Sequence[Candidate]) -> list[Candidate]:
        outcomes = zip(candidates, self.outcomes(case, candidates), strict=False)
        return [candidate for candidate, outcome in outcomes if outcome == "right"]

    def _effort(self, case: CaseFixture) -> int:
        """Wrong edits pass a case that can be guessed, and each must then be tried on the others."""
        return self.work(case) * (1 if cannot_be_guessed(case.expected) else 2)

    def _warm_up(self, case: CaseFixture) -> bool:
        """A program's first run does its training, for all later runs to use."""
        question = Ask(self.fixtures.stage.name, case.id, {}, PROGRAM_SECONDS)
        answer = self.session.request(question, Answer, question.seconds)
        return isinstance(answer, Answer) and not _ran_away(answer)

    def _attempt(self, case: CaseFixture, value: Any) -> Attempt:
        if case.program:
            result = next(printed.results_in(str(value).encode(errors="replace"), case.expected), None)
            return printed_attempt(result, self.fixtures)
        return Attempt(case, Answer(value))

    def _try(self, case: CaseFixture, candidates: Sequence[Candidate]) -> Tried | None:
        if not candidates or self.seconds >= OVERTIME * MAX_SECONDS:
            return None
        patches = [
            _script(each, bool(case.run)) if runs_script(case) else _functions(each) for each in candidates
        ]
        limit = self._line_limit(case, any("while " in patch.text for each in patches for patch in each))
        tried = self._charged(Try(self._question(case, limit), patches, MAX_SECONDS / 2), Tried)
        if tried and tried.spoiled:
            self.session.end_worker()
            self.seconds += RESTART_SECONDS
            return None
        return tried

    def _charged[Reply: (Tried, Looked)](self, request: Try | Look, reply: type[Reply]) -> Reply | None:
        """The worker reports its CPU time. Code that sleeps, or that forges the report, pays for the wait."""
        started = time.monotonic()
        answer = self.session.request(request, reply, MAX_SECONDS / 2)
        waited = (time.monotonic() - started) / MAX_WAIT
        self.seconds += max(RESTART_SECONDS if isinstance(answer, Failure) else answer.seconds, waited)
        return None if isinstance(answer, Failure) else answer

    def _question(self, case: CaseFixture, line_limit: int | None) -> Ask:
        stage = self.fixtures.stage.name
        return Ask(stage, case.id, self.forms, CASE_SECONDS, trace=True, line_limit=line_limit)

    def _line_limit(self, case: CaseFixture, edits_a_while: bool) -> int | None:
        """What a candidate may run before it counts as endless.

        Counting lines slows a library, so time may do. But many edits near a `while` make it endless.
        """
        answer, trace = self.answers[case.id], self.traces[case.id]
        if _ran_away(answer):
            return ENDLESS_LINES
        mostly_library = trace.library_calls > 5 * trace.lines_run + 100
        if trace.lines_run > MAX_FOLLOWED or (mostly_library and not edits_a_while):
            return None
        # Code that failed early tells little about what right code needs.
        return 20 * trace.lines_run + (
            MAX_FOLLOWED if answer.failure and trace.library_calls > 100 else ENDLESS_LINES
        )

    def _outcome(self, case: CaseFixture, value: bytes) -> Outcome:
        # Most edits give one of a few answers.
        if (case.id, value) not in self._outcomes:
            self._outcomes[case.id, value] = self._judged(case, value)
        return self._outcomes[case.id, value]

    def _judged(self, case: CaseFixture, value: bytes) -> Outcome:
        before = self.answers[case.id]
        if value == NO_VALUE:
            return "same" if before.failure else "error"
        try:
            answer = msgspec.json.decode(value)
        except (msgspec.DecodeError, ValueError, RecursionError):
            return "error"
        right = any(map(self._attempt(case, answer).right, self.fixtures.expected.variants))
        return "right" if right else "same" if answer == before.value and not before.failure else "different"


def runs_script(case: CaseFixture) -> bool:
    return bool(case.program or case.run)


def _ran_away(answer: Answer) -> bool:
    return answer.failure is not None and answer.failure.kind in RUNAWAY


def _observed(scope: Scope, node: ast.expr, number: int) -> Edit:
    # Where two start at one place, the outer comes first: it has the smaller number, and splices sort by text.
    start, end = scope.file.span(node)
    return Edit(
        0, node.lineno, (Splice(start, start, f"({OBSERVE}(0x{number:06x}, ("), Splice(end, end, ")))"))
    )


def _functions(candidate: Candidate) -> list[Patch]:
    """The whole text of each function that is changed."""
    patches = []
    for scope, name in {change.scope: change.file for change in candidate}.items():
        file, function = scope.file, scope.function
        assert function
        edits = [change.edit for change in candidate if change.scope is scope]
        text = file.edited(edits, file.line_start(function.lineno), file.line_start(last_line(function) + 1))
        patches.append(Patch(name, first_line(function), text, scope.owner.name if scope.owner else ""))
    return patches


def _script(candidate: Candidate, whole: bool) -> list[Patch]:
    """The script from the first top-level statement that is changed. One that reads input must start again."""
    file, edits = candidate[0].scope.file, [change.edit for change in candidate]
    start = min(splice.start for edit in edits for splice in edit.splices)
    statements: list[ast.stmt] = [] if whole else file.tree.body
    line = max((at for at in map(first_line, statements) if file.line_start(at) <= start), default=0)
    return [Patch(candidate[0].file, line, file.edited(edits, file.line_start(line)))]
