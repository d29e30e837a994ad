"""The one pipeline behind every command that checks a submission."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from checker.course.layout import Course
from checker.judge.collect.stages import collect
from checker.judge.explain.feedback import explain
from checker.judge.score.verdict import Verdict, score
from checker.model.result import Result, StageResult
from checker.run.session import Session
from checker.submission.model import Submission


class Report(NamedTuple):
    verdict: Verdict
    result: StageResult


def check(session: Session) -> Iterator[Report]:
    """Yield each stage's final report and, while a slow program runs, an early one without the program.

    Raises Fault if the course or the machine is at fault, and Cancelled once the session is cancelled.
    """
    for fixtures, record in collect(session):
        verdict = score(record, fixtures)
        stage, passed, points = fixtures.stage, verdict.passed, verdict.score  # before any feedback
        cases = explain(verdict, session.submission)
        checked = fixtures.can_be_checked
        most = stage.points if checked else 0
        result = StageResult(stage.number, stage.slug, stage.title, passed, points, most, cases, checked)
        yield Report(verdict, result)


def result_of(course: Course, submission: Submission, reports: Iterable[Report]) -> Result:
    stages = [report.result for report in reports if report.verdict.final]
    return Result(
        passed=all(stage.passed for stage in stages),
        score=sum(stage.score for stage in stages),
        max_score=sum(stage.max_score for stage in stages),
        stages=stages,
        submission=submission.title,
        obstacle=submission.failure.kind if submission.failure else None,
        versions=course.versions(),
    )
