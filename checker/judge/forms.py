"""Ask a stage's cases, finding for each method the one calling form that suits it best."""

from checker.course.fixtures import CaseFixture, Fixtures, FormFixture
from checker.judge.attempt import Attempt
from checker.judge.diagnose import diagnose
from checker.judge.variants import best_variant
from checker.run.session import Session
from checker.worker.messages import OUT_OF_TIME, RUNAWAY

Choice = dict[str, FormFixture]

# Once one case has run out of time the stage is failed, and the rest get this many times less.
HASTE = 4


def ask_all(session: Session, fixtures: Fixtures, choice: Choice) -> list[Attempt]:
    attempts: list[Attempt] = []
    for case in fixtures.calls:
        slow = any(attempt.stopped_by(*OUT_OF_TIME) and not attempt.case.advice for attempt in attempts)
        attempts.append(_ask(session, fixtures, case, choice, HASTE if slow else 1))
    return attempts


def ask_in_best_forms(session: Session, fixtures: Fixtures) -> tuple[list[Attempt], Choice]:
    """One form serves all of a method's cases, so that a wrong method cannot pass by mixing them."""
    choice: Choice = {}
    best = ask_all(session, fixtures, choice)
    for method, forms in fixtures.expected.forms.items():
        probe = _probe(best, method, fixtures)
        for form in forms:
            if not probe:
                break
            trying = choice | {method: form}
            trial = _promising(session, fixtures, probe, trying) and _try(
                session, fixtures, best, method, trying
            )
            if trial and _merit(trial, fixtures) > _merit(best, fixtures):
                best, choice = trial, trying
                probe = _probe(best, method, fixtures)
    return best, choice


def _ask(session: Session, fixtures: Fixtures, case: CaseFixture, choice: Choice, haste: float) -> Attempt:
    return Attempt(
        case, session.ask(fixtures, case, {name: form.names for name, form in choice.items()}, haste)
    )


def _probe(attempts: list[Attempt], method: str, fixtures: Fixtures) -> Attempt | None:
    """A failure that another form of this method might mend: an error, or a value that no mistake explains."""
    variant = best_variant(attempts, fixtures, fixtures.expected.variants)
    failed = [
        each
        for each in attempts
        if method in each.touched and not each.right(variant) and not each.case.advice
    ]
    if not failed or any(attempt.stopped_by(*RUNAWAY) for attempt in failed):
        return None
    named = diagnose(attempts, fixtures.mistakes, variant)
    errors = [attempt for attempt in failed if attempt.trouble and not attempt.stopped_by("missing", "wrong")]
    unexplained = [attempt for attempt in failed if not attempt.trouble and attempt.case.id not in named]
    return next(iter(errors + unexplained), None)


def _promising(session: Session, fixtures: Fixtures, probe: Attempt, choice: Choice) -> bool:
    """Most forms make no difference, or make things worse, and one question shows it."""
    again = _ask(session, fixtures, probe.case, choice, 1)
    if again.trouble:
        return not again.stopped_by(*RUNAWAY) and _progress(again) > _progress(probe) and bool(probe.trouble)
    if isinstance(again.answer.value, dict) != isinstance(probe.case.expected, dict):
        return False  # a table where an array is wanted tells the learner less than their error does
    return bool(probe.trouble) or again.answer.value != probe.answer.value


def _try(
    session: Session, fixtures: Fixtures, current: list[Attempt], method: str, choice: Choice
) -> list[Attempt] | None:
    """Ask again the cases that reach a method. A form that breaks a right answer is given up at once."""
    trial = []
    for before in current:
        after = _ask(session, fixtures, before.case, choice, 1) if method in before.touched else before
        was_right = not before.case.advice and any(map(before.right, fixtures.expected.variants))
        if after is not before and (after.stopped_by(*RUNAWAY) or (after.trouble and was_right)):
            return None
        trial.append(after)
    return trial


def _merit(attempts: list[Attempt], fixtures: Fixtures) -> tuple[int, ...]:
    attempts = [attempt for attempt in attempts if not attempt.case.advice]
    variant = best_variant(attempts, fixtures, fixtures.expected.variants)
    named = diagnose(attempts, fixtures.mistakes, variant)
    return (
        sum(attempt.right(variant) for attempt in attempts),
        sum(not attempt.trouble and attempt.case.id in named for attempt in attempts),
        sum(not attempt.trouble for attempt in attempts),
        *map(sum, zip(*map(_progress, attempts), strict=True)),
    )


def _progress(attempt: Attempt) -> tuple[int, int, int]:
    """Where every form ends in an error, the one that gets furthest shows the learner's own."""
    trace = attempt.answer.trace
    return len(attempt.answer.steps), trace.lines_run if trace else 0, trace.last_instruction if trace else 0
