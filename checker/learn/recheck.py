"""Notice when an edit breaks a stage that had passed, and when the next one mends it."""

import threading
from functools import lru_cache

from checker.course.fixtures import Fixtures
from checker.course.layout import Stage
from checker.judge.check import check, fixtures_of
from checker.learn.learner import Learner
from checker.run.launcher import Launcher
from checker.submission.model import Submission


class _Calls(Fixtures):
    """A stage as if it had no program case."""

    program = None


_calls_of = lru_cache(maxsize=256)(_Calls)


def recheck_calls(
    learner: Learner,
    checked: list[Stage],
    submission: Submission,
    launcher: Launcher,
    cancel: threading.Event | None = None,
) -> list[Stage]:
    """Ask the other passed stages' cases again, and return those that are broken. No program is waited for."""
    stages = _passed(learner, checked)
    if not stages or submission.blocked:
        return []
    calling = [stage for stage in stages if fixtures_of(stage).calls]
    result = check(learner.course, calling, submission, launcher, cancel, fixtures_of=_calls_of)
    with learner.changing() as progress:
        progress.confirm(stages, result)
    return [stage for stage in stages if not progress.of(stage).done]


def recheck_programs(
    learner: Learner,
    checked: list[Stage],
    submission: Submission,
    launcher: Launcher,
    cancel: threading.Event,
) -> list[Stage]:
    """The slow rest: check in full the other passed stages that have a program, and return those that fail."""
    stages = [stage for stage in _passed(learner, checked) if fixtures_of(stage).program]
    result = check(learner.course, stages, submission, launcher, cancel)
    with learner.changing() as progress:
        progress.record(result)
    return [stage for stage in stages if not progress.of(stage).done]


def _passed(learner: Learner, checked: list[Stage]) -> list[Stage]:
    progress = learner.progress
    return [stage for stage in learner.course.stages if progress.of(stage).passed and stage not in checked]
