"""Share out the mistakes that a printed dict shows among its keys."""

from collections.abc import Callable
from dataclasses import replace

from checker.course.fixtures import MistakeFixture
from checker.judge.score.attempt import Attempt
from checker.judge.score.diagnose import parts_explained
from checker.judge.score.printed import NOT_PRINTED
from checker.judge.score.verdict import CaseVerdict
from checker.worker.messages import Answer


def mistakes_by_key(
    whole: CaseVerdict, diagnose: Callable[[CaseVerdict], MistakeFixture | None]
) -> dict[str, MistakeFixture]:
    """Once a mistake is named, its keys are put right, to see whether the rest show another."""
    if whole.attempt.right(whole.variant):
        return {}
    case, named = whole.attempt.case, dict[str, MistakeFixture]()
    expected, got = case.answer(whole.variant), whole.attempt.answer.value
    while True:
        rest = Attempt(case, Answer(got | {key: expected[key] for key in named}))
        wrong = [key for key in rest.wrong_parts(whole.variant) if got[key] != NOT_PRINTED]
        mistake = diagnose(replace(whole, attempt=rest)) if wrong else None
        if not mistake:
            return named
        # One that is known by what the code lacks has no recorded parts.
        named |= dict.fromkeys(parts_explained(rest, mistake, whole.variant) or wrong, mistake)
