"""Check a submission: the one procedure behind `stage`, `all`, `watch` and `grade`."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from functools import lru_cache

from checker.course.fixtures import Fixtures, has_hidden
from checker.course.layout import Course, Stage
from checker.judge.program import Programs, likeliest
from checker.judge.stage import Observer, StageCheck
from checker.result import CaseResult, Result, StageResult
from checker.run.launcher import Launcher
from checker.run.session import Session
from checker.submission.model import Blocked, Submission


@lru_cache(maxsize=256)
def fixtures_of(stage: Stage, hidden: bool = False) -> Fixtures:
    """Read once for each load of a course, however many submissions are checked."""
    return Fixtures(stage, hidden)


def check(
    course: Course,
    stages: Sequence[Stage],
    submission: Submission,
    launcher: Launcher,
    cancel: threading.Event | None = None,
    observer: Observer | None = None,
    fixtures_of: Callable[..., Fixtures] = fixtures_of,
    new_session: Callable[..., Session] = Session,
) -> Result:
    """Raises Fault if the course or the checker is broken, and Cancelled once `cancel` is set.

    The last two parameters are for `author verify`, whose fixtures and answers are in memory.
    """
    observer = observer or Observer()
    visible = [fixtures_of(stage) for stage in stages]
    versions = course.versions()
    if submission.blocked:
        results = [_not_run(fixtures, submission.blocked) for fixtures in visible]
        for result in results:
            observer.finished(result)
        return combine(results, submission, versions)

    has_program = any(fixtures.program for fixtures in visible)
    built = [fixtures_of(stage) for stage in course.stages if has_program and _built(stage)]
    later = [fixtures for fixtures in built if fixtures.program]
    first = likeliest(visible, later, submission.text(submission.script))
    with new_session(launcher, submission, visible, first, cancel, observer.wants_pictures) as session:
        programs = Programs(session, later)
        checks = [StageCheck(course, fixtures, session, programs, observer) for fixtures in visible]
        unasked = deque(checks)

        def ask_the_rest() -> None:
            """While the program runs, be done with the worker that answers the class cases."""
            while unasked:
                unasked.popleft().ask_calls()
            session.dismiss()

        results = []
        for stage, stage_check in zip(stages, checks, strict=True):
            if unasked:
                unasked.popleft().ask_calls()
            if stage_check.fixtures.program:
                stage_check.judge_program(meanwhile=ask_the_rest)
            if has_hidden(stage):
                with new_session(
                    launcher, submission, [fixtures_of(stage, hidden=True)], cancel=cancel
                ) as hidden:
                    stage_check.ask_hidden(hidden)
            results.append(stage_check.finish())
        observer.pictures(session.pictures or [])
    return combine(results, submission, versions)


def combine(stages: list[StageResult], submission: Submission, versions: dict[str, str]) -> Result:
    return Result(
        passed=all(stage.passed for stage in stages),
        score=sum(stage.score for stage in stages),
        max_score=sum(stage.max_score for stage in stages),
        stages=stages,
        submission=submission.script or submission.name,
        obstacle=submission.blocked.obstacle if submission.blocked else None,
        versions=versions,
    )


def _not_run(fixtures: Fixtures, blocked: Blocked) -> StageResult:
    stage, names = fixtures.stage, [case.name for case in fixtures.expected.cases if not case.advice]
    cases = [CaseResult(name, "error", blocked.message, same_as=names[0]) for name in names]
    cases[0].same_as = None
    if place := blocked.place:
        for case in cases:
            case.file, case.line, case.cell = place.file, place.line, place.cell
    return StageResult(stage.number, stage.slug, stage.title, False, 0, stage.points, cases)


@lru_cache(maxsize=256)
def _built(stage: Stage) -> bool:
    """A stage that its author is still writing must not stop the others from being checked."""
    return (stage.fixtures / "expected.json").exists()
