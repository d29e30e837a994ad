"""Where several answers are right, find which of them the learner was after."""

from collections.abc import Sequence

from checker.course.fixtures import Fixtures
from checker.judge.attempt import Attempt
from checker.judge.diagnose import diagnose


def best_variant(attempts: Sequence[Attempt], fixtures: Fixtures, variants: list[str]) -> str:
    """The variant that explains most: by right cases, then by right parts, then by named mistakes."""
    if not any(attempt.case.variants for attempt in attempts):
        return variants[0]
    for variant in variants:
        if len(variants) == 1 or all(attempt.right(variant) for attempt in attempts):
            return variant
    return max(
        variants,
        key=lambda variant: (
            sum(attempt.right(variant) for attempt in attempts),
            -sum(len(attempt.wrong_parts(variant)) for attempt in attempts),
            len(diagnose(attempts, fixtures.mistakes, variant)),
        ),
    )


def agreeing(attempts: Sequence[Attempt], variants: list[str], chosen: str) -> list[str]:
    """The variants under which these answers are judged as they are under the chosen one."""
    return [
        other
        for other in variants
        if all(attempt.right(other) == attempt.right(chosen) for attempt in attempts)
    ]
