"""Ask the cases that call the learner's code, and find for each method the calling form that suits it best."""

from checker.course.fixtures import Fixtures
from checker.judge.score.attempt import Attempt
from checker.judge.score.choice import distance, merit, worth_another_form
from checker.judge.score.record import Forms
from checker.model.failure import OUT_OF_TIME, RUNAWAY
from checker.run.session import Session

# Once one case has run out of time the stage is failed, and the others' limits are divided by this.
TIME_DIVISOR = 4


def ask_all(session: Session, fixtures: Fixtures, forms: Forms) -> list[Attempt]:
    attempts: list[Attempt] = []
    for case in fixtures.calls:
        slow = any(attempt.stopped_by(*OUT_OF_TIME) and not attempt.case.advice for attempt in attempts)
        attempts.append(Attempt(case, session.ask(fixtures, case, forms, TIME_DIVISOR if slow else 1)))
    return attempts


def ask_in_best_forms(session: Session, fixtures: Fixtures) -> tuple[list[Attempt], Forms]:
    """One form serves all of a method's cases, so that a wrong method cannot pass by mixing them."""
    chosen: Forms = {}
    best = ask_all(session, fixtures, chosen)
    for method, forms in fixtures.expected.forms.items():
        probe = worth_another_form(best, method, fixtures)
        for form in forms:
            if not probe:
                break
            trying = chosen | {method: form}
            if not _gets_further(Attempt(probe.case, session.ask(fixtures, probe.case, trying)), probe):
                continue
            trial = _ask_again(session, fixtures, best, method, trying)
            if trial and merit(trial, fixtures) > merit(best, fixtures):
                best, chosen = trial, trying
                probe = worth_another_form(best, method, fixtures)
    return best, chosen


def _gets_further(again: Attempt, before: Attempt) -> bool:
    """Most forms make no difference, or make things worse, and one question shows it."""
    if again.failure:
        further = distance(again.answer) > distance(before.answer)
        return further and bool(before.failure) and not again.stopped_by(*RUNAWAY)
    if isinstance(again.answer.value, dict) != isinstance(before.case.expected, dict):
        return False  # a table where an array is wanted tells the learner less than their error does
    return bool(before.failure) or again.answer.value != before.answer.value


def _ask_again(
    session: Session, fixtures: Fixtures, attempts: list[Attempt], method: str, forms: Forms
) -> list[Attempt] | None:
    """Ask the cases that reach a method. A form that breaks a right answer is given up at once."""
    trial = []
    for attempt in attempts:
        if method in attempt.touched:
            was_right = not attempt.case.advice and any(map(attempt.right, fixtures.expected.variants))
            attempt = Attempt(attempt.case, session.ask(fixtures, attempt.case, forms))
            if attempt.stopped_by(*RUNAWAY) or (attempt.failure and was_right):
                return None
        trial.append(attempt)
    return trial
