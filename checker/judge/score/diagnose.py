"""Name the mistakes whose recorded answers are the learner's. A wrong diagnosis is worse than none."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from checker.course.fixtures import Fixtures, MistakeFixture, WrongAnswer
from checker.judge.score.attempt import Attempt
from checker.judge.score.compare import cannot_be_guessed, difference, leaves


@dataclass
class _Fit:
    """How well one mistake accounts for the failures."""

    mistake: MistakeFixture
    matched: dict[str, int] = field(default_factory=dict)  # parts, by case
    unmatched: int = 0
    partial: bool = False  # an answer that it matches has other wrong parts too
    telling: bool = False  # some match is too exact to be chance


def diagnose(attempts: Sequence[Attempt], fixtures: Fixtures, variant: str) -> dict[str, MistakeFixture]:
    """The mistake behind each failed case that has one, by the case's id."""
    failed = {attempt.case.id: attempt for attempt in attempts if not attempt.right(variant)}
    if not failed:
        return {}
    fits = [fit for mistake in fixtures.mistakes if (fit := _fit(mistake, attempts, variant))]
    named: dict[str, MistakeFixture] = {}

    _assign([fit for fit in fits if fit.telling and not fit.mistake.shown_by], named)

    for fit in fits:
        if fit.mistake.shown_by and fit.mistake.shown_by not in named:
            affected = [
                key
                for key, attempt in failed.items()
                if not attempt.failure and _reaches(attempt, fit.mistake)
            ]
            named = dict.fromkeys([fit.mistake.shown_by, *affected], fit.mistake) | named

    # Labels, counts and error types can agree by chance. They count only if the mistake's every symptom is
    # there, and nothing else is wrong with the function that it is in.
    whole = [fit for fit in fits if not (fit.telling or fit.unmatched or fit.partial or fit.mistake.shown_by)]
    unexplained = failed.keys() - named.keys() - {key for fit in whole for key in fit.matched}
    _assign(
        [fit for fit in whole if not any(_reaches(failed[key], fit.mistake) for key in unexplained)], named
    )
    return named


def parts_explained(attempt: Attempt, mistake: MistakeFixture, variant: str) -> list[str]:
    wrong = mistake.under(variant).get(attempt.case.id)
    return _matches(attempt, wrong, variant) if wrong else []


def _assign(fits: list[_Fit], named: dict[str, MistakeFixture]) -> None:
    """Assign each failed case to the mistake that explains the most. Of two that do equally well, name neither."""
    taken = set(named)

    def worth(fit: _Fit) -> tuple[int, int]:
        return sum(count for key, count in fit.matched.items() if key not in taken), -fit.unmatched

    while fits and worth(best := max(fits, key=worth))[0]:
        cases = best.matched.keys() - taken
        rivals = [fit for fit in fits if worth(fit) == worth(best) and fit.matched.keys() - taken == cases]
        # Two mistakes in different entries of one dict are not rivals: both were made.
        if len(rivals) == 1 or not _overlap(rivals):
            named |= dict.fromkeys(cases, best.mistake)
        taken |= cases


def _overlap(fits: list[_Fit]) -> bool:
    parts = [
        {
            (key, part)
            for answers in fit.mistake.answers.values()
            for key in answers
            for part in answers[key].parts or [""]
        }
        for fit in fits
    ]
    return any(parts[0] & other for other in parts[1:])


def _fit(mistake: MistakeFixture, attempts: Sequence[Attempt], variant: str) -> _Fit | None:
    fit, recorded = _Fit(mistake), mistake.under(variant)
    lead = 0  # of the cases whose numbers match over those whose numbers do not
    for attempt in attempts:
        wrong = recorded.get(attempt.case.id)
        if wrong is None:
            continue
        # Whether a mistake raises, or tips a label, can depend on how the rest of the code is written.
        numeric = not attempt.failure and any(isinstance(leaf, float) for leaf in leaves(wrong.parts))
        if numeric and attempt.right(variant):
            return None
        matches = _matches(attempt, wrong, variant)
        if matches:
            fit.matched[attempt.case.id] = len(matches)
        if numeric:
            lead += 1 if matches else -1
        fit.unmatched += max(len(wrong.parts), 1) - len(matches)
        fit.partial |= len(attempt.wrong_parts(variant)) > len(matches) > 0
        fit.telling |= any(cannot_be_guessed(wrong.parts.get(part)) for part in matches)
    return fit if fit.matched and lead >= 0 else None


def _matches(attempt: Attempt, wrong: WrongAnswer, variant: str) -> list[str]:
    if attempt.failure:
        return [""] if attempt.failure.kind == "exception" and attempt.failure.error == wrong.error else []
    parts = attempt.wrong_parts(variant)
    return [
        key
        for key in wrong.parts
        if key in parts and not difference(attempt.case, wrong.parts[key], parts[key], (key,))
    ]


def _reaches(attempt: Attempt, mistake: MistakeFixture) -> bool:
    """Whether a mistake's function could have played a part in an answer."""
    return not attempt.case.advice and (
        not mistake.inside or mistake.inside.rpartition(".")[2] in attempt.touched
    )
