"""Try edits in a worker, within a budget, and tell which of them give the right answer to a case."""

import ast
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from checker.course.fixtures import CaseFixture, Fixtures
from checker.edits.scope import Scope
from checker.edits.text import Edit, last_line
from checker.judge.score import printed
from checker.judge.score.attempt import Attempt
from checker.judge.score.record import Forms
from checker.judge.score.verdict import is_right_result
from checker.model.failure import RUNAWAY, Failure
from checker.run.session import Session
from checker.worker.messages import Answer, Ask, Patch, Trace, Tried, Try
from checker.worker.statements import first_line

# The budget for a stage. It is counted in candidates, so that the result is repeatable, with a cap on CPU time.
MAX_CANDIDATES = 6000
MAX_SECONDS = 1.2
OVERTIME = 2.5  # times that, to finish testing a candidate that has passed one case
RESTART_SECONDS = 0.05

# A case that needs more than this is too slow to be tried many times.
CASE_SECONDS = 0.6
MAX_LINES = 100_000
MAX_SLOW_CASES = 2


class Change(NamedTuple):
    """An edit, with the file and the function that it is in."""

    file: str
    scope: Scope
    edit: Edit


# One change, or a few that are made together.
Candidate = tuple[Change, ...]


class Trials:
    def __init__(self, session: Session, fixtures: Fixtures, forms: Forms) -> None:
        self.session = session
        self.fixtures = fixtures
        self.forms = forms
        self.candidates = 0
        self.seconds = 0.0
        self.answers: dict[str, Answer] = {}  # of the code as it is, by case
        self._judged: dict[tuple[str, bytes], bool] = {}

    @property
    def exhausted(self) -> bool:
        return self.candidates >= MAX_CANDIDATES or self.seconds >= MAX_SECONDS

    def trace(self, cases: list[CaseFixture]) -> dict[str, Trace]:
        """What each case runs of the code as it is. One that is too slow to be tried is left out."""
        traces, slow = {}, 0
        for case in cases:
            question = self._question(case, MAX_LINES)
            answer = self.session.request(question, Answer, question.seconds)
            if isinstance(answer, Failure) or not answer.trace or self._is_slow(answer):
                if (slow := slow + 1) == MAX_SLOW_CASES:
                    break
            else:
                self.answers[case.id], traces[case.id] = answer, answer.trace
        return traces

    def passing(self, case: CaseFixture, candidates: Sequence[Candidate]) -> list[Candidate]:
        """Those that get a case right."""
        if not candidates or self.seconds >= OVERTIME * MAX_SECONDS:
            return []
        patches = [(_from_statement if case.program else _functions)(candidate) for candidate in candidates]
        question = self._question(case, self._line_limit(self.answers[case.id]))
        tried = self.session.request(Try(question, patches, MAX_SECONDS / 2), Tried, MAX_SECONDS / 4)
        if isinstance(tried, Failure) or tried.spoiled:
            self.session.end_worker()
            self.seconds += RESTART_SECONDS
        if isinstance(tried, Failure):
            return []
        self.seconds += max(tried.seconds, 0)
        values = map(bytes, tried.values)
        return [each for each, value in zip(candidates, values, strict=False) if self._is_right(case, value)]

    def _question(self, case: CaseFixture, line_limit: int) -> Ask:
        forms = {name: form.names for name, form in self.forms.items()}
        return Ask(self.fixtures.stage.name, case.id, forms, CASE_SECONDS, trace=True, line_limit=line_limit)

    def _is_slow(self, answer: Answer) -> bool:
        endless = answer.trace and answer.trace.lines_run > MAX_LINES
        return answer.failure is not None and answer.failure.kind in RUNAWAY and not endless

    def _line_limit(self, answer: Answer) -> int:
        """What a candidate may run before it counts as endless. Code that failed early tells little about that."""
        lines = answer.trace.lines_run if answer.trace else 0
        if lines > MAX_LINES:
            return MAX_LINES // 20
        return min(20 * lines + (MAX_LINES // 20 if answer.failure else 500), MAX_LINES)

    def _is_right(self, case: CaseFixture, value: bytes) -> bool:
        # Most edits give one of a few answers.
        if (case.id, value) not in self._judged:
            try:
                answer = msgspec.json.decode(value)
            except (msgspec.DecodeError, ValueError, RecursionError):
                return False
            if case.program:
                results = printed.results_in(str(answer).encode(errors="replace"), case.expected)
                right = is_right_result(next(results, None), self.fixtures)
            else:
                right = any(map(Attempt(case, Answer(answer)).right, self.fixtures.expected.variants))
            self._judged[case.id, value] = right
        return self._judged[case.id, value]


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


def _from_statement(candidate: Candidate) -> list[Patch]:
    """The script from the first top-level statement that is changed."""
    file, edits = candidate[0].scope.file, [change.edit for change in candidate]
    start = min(splice.start for edit in edits for splice in edit.splices)
    statements: list[ast.stmt] = file.tree.body
    line = max((at for at in map(first_line, statements) if file.line_start(at) <= start), default=1)
    return [Patch(candidate[0].file, line, file.edited(edits, file.line_start(line)))]
