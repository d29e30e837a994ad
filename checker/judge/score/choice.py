"""Where there are several ways to be right, measure which of them the learner was after."""

from collections.abc import Sequence

from checker.course.fixtures import Fixtures
from checker.judge.score.attempt import Attempt
from checker.judge.score.diagnose import diagnose
from checker.model.failure import RUNAWAY


def best_variants(attempts: Sequence[Attempt], fixtures: Fixtures, variants: list[str]) -> list[str]:
    """The variant that explains most, and then the others under which the same answers are right."""
    if not any(attempt.case.variants for attempt in attempts):
        return variants

    def rights(variant: str) -> list[bool]:
        return [attempt.right(variant) for attempt in attempts]

    def explained(variant: str) -> tuple[int, int, int]:
        wrong_parts = sum(len(attempt.wrong_parts(variant)) for attempt in attempts)
        return sum(rights(variant)), -wrong_parts, len(diagnose(attempts, fixtures, variant))

    if right := [variant for variant in variants if all(rights(variant))]:
        return right
    best = max(variants, key=explained)
    return [best, *(other for other in variants if other != best and rights(other) == rights(best))]


def merit(attempts: Sequence[Attempt], fixtures: Fixtures) -> tuple[int, ...]:
    """How well a calling form does: by right answers, then known mistakes, then values in place of errors."""
    attempts = [attempt for attempt in attempts if not attempt.case.advice]
    variant = best_variants(attempts, fixtures, fixtures.expected.variants)[0]
    values = [attempt for attempt in attempts if not attempt.failure]
    wrong = [attempt for attempt in values if not attempt.right(variant)]
    named = diagnose(attempts, fixtures, variant) if wrong else {}
    return len(values) - len(wrong), sum(attempt.case.id in named for attempt in wrong), len(values)


def worth_another_form(attempts: Sequence[Attempt], method: str | None, fixtures: Fixtures) -> Attempt | None:
    """An error that involves this method or any, or else a wrong value. No form excuses a known mistake."""
    variant = best_variants(attempts, fixtures, fixtures.expected.variants)[0]
    failed = [each for each in attempts if not (each.right(variant) or each.case.advice)]
    failed = [each for each in failed if (method in each.touched if method else each.touched)]
    if not failed or any(attempt.stopped_by(*RUNAWAY) for attempt in failed):
        return None
    for attempt in failed:
        if attempt.failure and not attempt.stopped_by("missing", "wrong", "forbidden"):
            return attempt
    named = diagnose(attempts, fixtures, variant)
    return next((each for each in failed if not each.failure and each.case.id not in named), None)
