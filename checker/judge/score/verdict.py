"""Score one stage's record."""

from dataclasses import dataclass
from functools import lru_cache

from checker.course.fixtures import Fixtures
from checker.judge.score import printed
from checker.judge.score.attempt import Attempt
from checker.judge.score.choice import best_variants
from checker.judge.score.compare import cannot_be_guessed
from checker.judge.score.record import Printout, Record
from checker.model.failure import OUT_OF_TIME
from checker.model.result import Status
from checker.worker.messages import Answer


@dataclass(frozen=True)
class CaseVerdict:
    attempt: Attempt
    variant: str  # the way of being right that it was held to
    status: Status
    earned: bool
    redrawn: Attempt | None = None  # set if `attempt` is right, and this one on the hidden draw is not


@dataclass(frozen=True)
class Verdict:
    fixtures: Fixtures
    record: Record
    calls: list[CaseVerdict]
    program: CaseVerdict | None
    hidden: list[CaseVerdict]
    keys: dict[str, CaseVerdict]  # of the program's dict, if it printed one and each key is judged

    @property
    def cases(self) -> list[CaseVerdict]:
        return [*self.calls, *filter(None, [self.program]), *self.hidden]

    @property
    def final(self) -> bool:
        return bool(self.program or not self.fixtures.program)

    @property
    def passed(self) -> bool:
        return self.final and bool(self.cases) and _all_earned(self.cases)

    @property
    def calls_passed(self) -> bool:
        return _all_earned(self.calls)

    @property
    def score(self) -> int:
        """Rounded down, so that only a pass earns all the points."""
        earned = [case.attempt for case in self.cases if case.earned and not case.attempt.case.advice]
        if not self.passed:
            # Code that does nothing passes a guard, so another case must show that what it runs works.
            working = {name for attempt in earned if not attempt.case.guard for name in _ran(attempt)}
            earned = [each for each in earned if not each.case.guard or (working and _ran(each) <= working)]
        total = sum(case.attempt.case.weight for case in self.cases)
        shares = len(self.keys) or 1
        weight = shares * sum(attempt.case.weight for attempt in earned) + self._shares_of_keys
        return int(self.fixtures.stage.points * weight // (shares * total or 1))

    @property
    def _shares_of_keys(self) -> int:
        """What a partly right dict earns. A key that a guess could hit counts only beside more that are right."""
        if not self.program or self.program.earned:
            return 0
        case = self.program.attempt.case
        right = [each.attempt.case.expected for each in self.keys.values() if each.earned]
        guessed = cannot_be_guessed(case.expected) and not cannot_be_guessed(right)
        return 0 if guessed else case.weight * len(right)


def score(record: Record, fixtures: Fixtures) -> Verdict:
    """One variant must explain the whole stage, so each group of cases narrows the choice for the next."""
    attempts = [Attempt(case, record.answers[case.id]) for case in fixtures.calls]
    variants = best_variants(attempts, fixtures, fixtures.expected.variants)
    calls = [_judged(attempt, variants[0]) for attempt in attempts]
    if draw := fixtures.hidden_draw:
        attempts = [
            Attempt(case, record.redrawn[case.id]) for case in draw.calls if case.id in record.redrawn
        ]
        variant = best_variants(attempts, draw, variants)[0]
        wrong = {attempt.case.id: attempt for attempt in attempts if not attempt.right(variant)}
        calls = [_unless_wrong_again(case, wrong.get(case.attempt.case.id)) for case in calls]
    program, keys = None, {}
    if record.printout:
        program, variants = _program(record.printout, fixtures, variants, _all_earned(calls))
        if program.status != "skipped" and program.attempt.answer.value:
            keys = _by_key(program)
        if draw and record.redrawn_printout:
            again, _ = _program(record.redrawn_printout, draw, variants, calls_passed=False)
            program = _unless_wrong_again(program, None if again.earned else again.attempt)
            wrong = {key: each.attempt for key, each in _by_key(again).items() if not each.earned}
            keys = {key: _unless_wrong_again(each, wrong.get(key)) for key, each in keys.items()}
    hidden = []
    if record.hidden and (part := fixtures.hidden_part):
        attempts = [Attempt(case, record.hidden[case.id]) for case in part.calls]
        variant = best_variants(attempts, part, variants)[0]
        hidden = [_judged(attempt, variant, hidden=True) for attempt in attempts]
    return Verdict(fixtures, record, calls, program, hidden, keys)


def is_right_result(result: str | None, fixtures: Fixtures) -> bool:
    """Whether a printed text is the result of this stage's program, under any variant."""
    return any(map(printed_attempt(result, fixtures).right, fixtures.expected.variants))


def is_partly_right(result: str | None, fixtures: Fixtures) -> bool:
    """Whether a printed text is the result, or has a right key where each is judged."""
    attempt = printed_attempt(result, fixtures)
    wholes = [_judged(attempt, variant) for variant in fixtures.expected.variants]
    return any(each.earned for whole in wholes for each in (whole, *_by_key(whole).values()))


def _by_key(whole: CaseVerdict) -> dict[str, CaseVerdict]:
    return {key: _judged(attempt, whole.variant) for key, attempt in whole.attempt.by_key.items()}


def _program(
    printout: Printout, fixtures: Fixtures, variants: list[str], calls_passed: bool
) -> tuple[CaseVerdict, list[str]]:
    attempt = printed_attempt(printout.result, fixtures)
    if printout.stuck_in:
        return CaseVerdict(attempt, variants[0], "skipped", earned=False), variants
    if printout.failure:
        answer = Answer(failure=printout.failure, printed=printout.ending)
        return _judged(Attempt(attempt.case, answer), variants[0]), variants
    later = [other for other in fixtures.later if other.stage.number in printout.later]
    if any(is_right_result(printout.later[other.stage.number], other) for other in later):
        return CaseVerdict(attempt, variants[0], "skipped", earned=calls_passed), variants
    if not printout.result:
        return CaseVerdict(
            attempt, variants[0], "error" if printout.failed_cells else "failed", False
        ), variants
    variants = best_variants([attempt], fixtures, variants)
    return _judged(attempt, variants[0]), variants


@lru_cache(maxsize=32)
def printed_attempt(result: str | None, fixtures: Fixtures) -> Attempt:
    """A result may have thousands of numbers, and each earlier stage asks whether it is right."""
    case = fixtures.program
    assert case
    return Attempt(case, Answer(printed.parse(result, case.expected) if result else None))


def _judged(attempt: Attempt, variant: str, hidden: bool = False) -> CaseVerdict:
    status: Status = "error"
    if attempt.right(variant):
        status = "passed"
    elif attempt.case.advice:
        status = "advice"
    # How a hidden case failed is the learner's to choose, so it could carry an input out.
    elif hidden or not attempt.failure or attempt.stopped_by("missing", "signature", "wrong", "forbidden"):
        status = "failed"
    elif attempt.stopped_by(*OUT_OF_TIME):
        status = "timeout"
    return CaseVerdict(attempt, variant, status, earned=status in ("passed", "advice"))


def _unless_wrong_again(verdict: CaseVerdict, wrong: Attempt | None) -> CaseVerdict:
    if wrong and verdict.status == "passed":
        return CaseVerdict(verdict.attempt, verdict.variant, "failed", earned=False, redrawn=wrong)
    return verdict


def _ran(attempt: Attempt) -> set[str]:
    """A program with input counts as one more function, which all such cases call."""
    return {"<program>"} if attempt.case.run else attempt.called


def _all_earned(cases: list[CaseVerdict]) -> bool:
    return all(case.earned for case in cases)
