"""How far a learner has come."""

from msgspec import Struct, field

from checker.course.layout import Course, Stage
from checker.learn.hints import hint_order
from checker.model.result import CaseResult, Result, StageResult

FORMAT = 1


class StageProgress(Struct, omit_defaults=True):
    """Where the learner stands with one stage."""

    score: int | None = None  # in the last whole check
    passed: bool = False  # likewise
    broken: bool = False  # by a later edit; undoing that edit is enough to pass again
    earned: bool = False  # it has passed at some time
    unchecked: bool = False  # it has only hidden cases, and the learner has been told so
    hints: list[int] = field(default_factory=list)  # those given so far, by their place in hints.md
    failure: CaseResult | None = None
    edit: str = ""  # one that fixes it, which is the last hint
    edit_shown: bool = False
    version: str = ""  # the stage's, at its last whole check

    @property
    def done(self) -> bool:
        return self.passed and not self.broken

    def hint_order(self, stage: Stage) -> list[int]:
        return hint_order(stage, self.failure.name if self.failure else "")

    def has_more_hints(self, stage: Stage) -> bool:
        return len(self.hints) < len(self.hint_order(stage)) or (bool(self.edit) and not self.edit_shown)


class Progress(Struct):
    format: int = FORMAT
    course: str | None = None  # its folder, unless it is the one that would be used here anyway
    stages: dict[str, StageProgress] = field(default_factory=dict)  # by slug, which outlasts a renumbering

    def of(self, stage: Stage | StageResult) -> StageProgress:
        return self.stages.get(stage.slug) or StageProgress()

    def current(self, course: Course) -> Stage | None:
        """The first stage that does not pass, or None once they all do. One that cannot be checked holds nobody up."""
        return next(
            (stage for stage in course.stages if not (self.of(stage).done or self.of(stage).unchecked)), None
        )

    def changed(self, course: Course) -> list[Stage]:
        """The stages that were passed, and that an update of the course has changed since."""
        passed = [stage for stage in course.stages if self.of(stage).passed and self.of(stage).version]
        return [stage for stage in passed if self.of(stage).version != stage.version]

    def record(self, result: Result, course: Course) -> None:
        for stage in result.stages:
            saved = self._keep(stage)
            saved.failure = _first_failure(stage.cases)
            saved.edit, saved.edit_shown = "", False
            saved.unchecked = not stage.checked
            if result.obstacle and saved.passed:
                saved.broken = True  # a half-typed line must not cost a check of every stage
            else:
                saved.score, saved.passed, saved.broken = stage.score, stage.passed, False
                saved.earned |= stage.passed
                saved.version = course.stage(stage.number).version

    def confirm(self, stages: list[Stage], calls: Result) -> None:
        """Take in a check of passed stages that left out their programs, and so any stage with no calls."""
        failures = {stage.slug: _first_failure(stage.cases) for stage in calls.stages}
        for stage in stages:
            saved = self._keep(stage)
            if saved.passed:
                saved.failure = failures.get(stage.slug)
                saved.edit, saved.edit_shown = "", False
                saved.broken = saved.failure is not None
                saved.version = saved.version or stage.version  # an earlier release kept none

    def note(self, stage: Stage, cases: list[CaseResult], edit: str = "") -> None:
        """Take in the cases of a check that is still under way, or that the search has added to."""
        saved = self._keep(stage)
        saved.failure, saved.edit, saved.edit_shown = _first_failure(cases), edit, False

    def take_hint(self, stage: Stage, every: bool) -> None:
        saved = self._keep(stage)
        order = saved.hint_order(stage)
        given = [index for index in saved.hints if index in order]  # the failure may have changed
        saved.edit_shown = bool(saved.edit) and (every or len(given) == len(order))
        saved.hints = given + [index for index in order if index not in given][: None if every else 1]

    def _keep(self, stage: Stage | StageResult) -> StageProgress:
        return self.stages.setdefault(stage.slug, StageProgress())


def _first_failure(cases: list[CaseResult]) -> CaseResult | None:
    return next((case for case in cases if case.failed), None)
