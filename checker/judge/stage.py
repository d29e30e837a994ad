"""Judge and score one stage."""

from collections.abc import Callable
from typing import Any

from checker.course.fixtures import Fixtures, MistakeFixture
from checker.course.layout import Course, Stage
from checker.judge.attempt import Attempt
from checker.judge.diagnose import diagnose
from checker.judge.explain import Explainer
from checker.judge.findings import Findings
from checker.judge.forms import Choice, ask_all, ask_in_best_forms
from checker.judge.program import Programs
from checker.judge.source import Source
from checker.judge.variants import agreeing, best_variant
from checker.result import CaseResult, StageResult
from checker.run.session import Session
from checker.worker.messages import Trouble


class Observer:
    """Hears of a check as it goes. Override what you need."""

    wants_pictures = False

    def waiting(self, stage: Stage, cases: list[CaseResult]) -> None:
        """The cases so far are final, and the learner's program may still be running."""

    def answered(self, stage: Stage, case: str, expected: Any, got: Any) -> None:
        """A visible case got a value, right or wrong. It may have any shape."""

    def finished(self, stage: StageResult) -> None:
        """A stage is scored."""

    def pictures(self, pngs: list[bytes]) -> None:
        """The figures that the learner's code drew, if `wants_pictures`."""


class StageCheck:
    def __init__(
        self, course: Course, fixtures: Fixtures, session: Session, programs: Programs, observer: Observer
    ) -> None:
        self.fixtures = fixtures
        self.session = session
        self.programs = programs
        self.observer = observer
        self.explainer = Explainer(course, session.submission)
        self.cases: list[CaseResult] = []
        self.weight = self.earned = 0
        self.attempts: list[Attempt] = []
        self.choice: Choice = {}
        self.sound = False  # every class case is right
        # One variant must explain the whole answer, so each answer narrows the choice for the next.
        self.variants = fixtures.expected.variants

    def ask_calls(self) -> None:
        fixtures = self.fixtures
        if fixtures.calls:
            self.session.load()
        if fixtures.program:
            self.programs.first_run(fixtures)
        self.attempts, self.choice = ask_in_best_forms(self.session, fixtures)
        self.findings = Findings(self.explainer, Source(self.session.submission, self.session.loaded))
        variant = best_variant(self.attempts, fixtures, self.variants)
        self.variants = agreeing(self.attempts, self.variants, variant)
        named = self._diagnose(self.attempts, fixtures, variant)
        self.sound = sound = all(
            attempt.right(variant) for attempt in self.attempts if not attempt.case.advice
        )
        for attempt in self.attempts:
            # Advice on a method that does not work yet would only distract.
            if sound or not attempt.case.advice:
                self._record(
                    attempt, variant, self.findings.result(attempt, variant, named.get(attempt.case.id))
                )
        self.earned -= _idle_weight(self.attempts, [], variant)
        if sound:
            self.cases += self._advice()
        if sound and not fixtures.program and not self.session.loaded.stop:
            self._advise_on(self.session.loaded.failed_cells)

    def ask_hidden(self, session: Session) -> None:
        fixtures = session.stages[0]
        attempts = ask_all(session, fixtures, self.choice)
        variant = best_variant(attempts, fixtures, self.variants)
        named = self._diagnose(attempts, fixtures, variant)
        for attempt in attempts:
            result = self.findings.hidden(attempt, variant, named.get(attempt.case.id))
            self._add(result, attempt.case.weight, earned=not result.failed)
        self.earned -= _idle_weight(attempts, self.attempts, variant)

    def finish(self) -> StageResult:
        stage = self.fixtures.stage
        passed = self.earned == self.weight and not any(case.failed for case in self.cases)
        # Rounded down, so that only a pass earns all the points.
        score = stage.points * self.earned // self.weight
        result = StageResult(stage.number, stage.slug, stage.title, passed, score, stage.points, self.cases)
        self.observer.finished(result)
        return result

    def judge_program(self, meanwhile: Callable[[], None]) -> None:
        fixtures, case, sound = self.fixtures, self.fixtures.program, self.sound
        assert case
        if endless := self.programs.stuck_in(self.attempts):
            message = f"Not waited for, because {endless} never finishes."
            self._add(CaseResult(case.name, "skipped", message), case.weight, earned=False)
            return
        self.observer.waiting(fixtures.stage, self.cases)
        meanwhile()
        printout = self.programs.printout(fixtures)
        if printout.moved_on:
            message = "Your program has moved on to a later stage, so the other cases decide this one."
            self._add(CaseResult(case.name, "skipped", message), case.weight, earned=sound)
            self._advise_on(printout.failed_cells)
            return
        attempt = Attempt(case, printout.answer)
        variant = best_variant([attempt], fixtures, self.variants)
        self.variants = agreeing([attempt], self.variants, variant)
        mistake = self._diagnose([attempt], fixtures, variant).get(case.id)
        notes = printout.notes or []
        if not attempt.trouble and not mistake and not sound:
            notes = ["", "The program relies on the methods above, so mend those first."]
        elif not attempt.trouble and not mistake and not fixtures.calls and fixtures.stage.number > 1:
            earlier = f"check all --stages 1-{fixtures.stage.number - 1}"
            notes = ["", f"To rule out a mistake in an earlier stage, run: {earlier}"]
        self._record(attempt, variant, self.findings.result(attempt, variant, mistake, notes))
        self._advise_on(printout.failed_cells)

    def _advise_on(self, failed_cells: list[Trouble]) -> None:
        for trouble in failed_cells[:1]:
            message = "\n".join(self.explainer.trouble(trouble).lines)
            self.cases.append(CaseResult("every cell runs", "advice", message))

    def _advice(self) -> list[CaseResult]:
        cases = [
            CaseResult(f"how {name} is used", "advice", form.advice) for name, form in self.choice.items()
        ]
        changing = {
            name for attempt in self.attempts for name in attempt.answer.changed if name in attempt.touched
        }
        for name in sorted(changing)[:3]:
            message = f"{name[:80]} changes the data that it is given, which its caller may still need. Work on a copy."
            cases.append(CaseResult(f"{name[:80]} leaves its arguments alone", "advice", message))
        return cases

    def _diagnose(
        self, attempts: list[Attempt], fixtures: Fixtures, variant: str
    ) -> dict[str, MistakeFixture]:
        if all(attempt.right(variant) for attempt in attempts):
            return {}
        source = Source(self.session.submission, self.session.loaded)
        # No numbers can show a mistake whose answer is unstable, but what the code lacks can.
        absent = {
            each.case.id: mistake
            for mistake in fixtures.mistakes
            for each in attempts
            if mistake.lacks
            and not (each.trouble or each.right(variant))
            and getattr(mistake.under(variant).get(each.case.id), "unstable", False)
            and not source.line_of_program(mistake.lacks)
        }
        return absent | diagnose(attempts, fixtures.mistakes, variant)

    def _record(self, attempt: Attempt, variant: str, result: CaseResult) -> None:
        if not attempt.trouble:
            self.observer.answered(
                self.fixtures.stage, attempt.case.id, attempt.case.answer(variant), attempt.answer.value
            )
        self._add(result, attempt.case.weight, earned=not result.failed)

    def _add(self, result: CaseResult, weight: int, earned: bool) -> None:
        self.cases.append(result)
        self.weight += weight
        self.earned += weight * earned


def _idle_weight(attempts: list[Attempt], others: list[Attempt], variant: str) -> int:
    """The weight of the guards that passed although no ordinary case shows that their functions work."""
    right = [each for each in (*attempts, *others) if each.right(variant) and not each.case.advice]
    if len(right) == sum(not each.case.advice for each in (*attempts, *others)):
        return 0
    working = {name for each in right if not each.case.guard for name in each.called}
    return sum(
        each.case.weight
        for each in attempts
        if each.case.guard and each.right(variant) and not (working and each.called <= working)
    )
