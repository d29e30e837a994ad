"""What a fresh interpreter imports before it becomes a worker, for each way of using workers."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from checker.course.layout import Course, Stage
from checker.submission.mentions import is_code
from checker.submission.model import Submission
from checker.system.process import can_fork
from checker.worker.messages import Preload


def for_one(course: Course, submission: Submission | None = None, stages: Iterable[Stage] = ()) -> Preload:
    """For a single check of these stages: only what they need, and what the submission names."""
    modules = named_by(submission, course.settings.preload) if submission else []
    return Preload([*modules, *_for_tables(stages)], course.settings.defer)


def for_many(course: Course) -> Preload:
    """Everything, if a fork server pays for it once. Without fork, every worker would pay."""
    return for_watching(course) if can_fork() else for_one(course)


def for_watching(course: Course) -> Preload:
    """Everything, with or without fork, since there is idle time between saves."""
    settings, stages = course.settings, [stage.name for stage in course.stages]
    return Preload(_modules(course), {} if can_fork() else settings.defer, stages=stages, warm_up=True)


def for_grading(course: Course, numbers: Collection[int]) -> Preload:
    """A small server starts and forks sooner, so it begins with whole packages and these stages.

    It adds what a submission names, and all the rest once a worker has had to import any of it.
    """
    if not can_fork():
        return for_one(course)
    settings, stages = course.settings, [stage.name for stage in course.stages if stage.number in numbers]
    put_off = [*settings.defer, *settings.preload]
    return Preload(_packages(_modules(course)), settings.defer, put_off, stages, warm_up=True)


def for_spare(course: Course, first: Preload, submission: Submission) -> Preload:
    """Each spare pays for its own imports, so a library's parts are loaded only once the learner uses them."""
    return replace(first, modules=[*_packages(first.modules), *named_by(submission, course.settings.preload)])


def named_by(submission: Submission, modules: Iterable[str]) -> list[str]:
    code = [content for name, content in submission.files.items() if is_code(name)]
    return [
        module
        for module in modules
        if any(all(part.encode() in content for part in module.split(".")) for content in code)
    ]


def _for_tables(stages: Iterable[Stage]) -> list[str]:
    """A case gets its tables as DataFrames, whether or not the course lists pandas."""
    return ["pandas"] if any(any(stage.fixtures.rglob("*.csv")) for stage in stages) else []


def _modules(course: Course) -> list[str]:
    return [*course.settings.preload, *_for_tables(course.stages)]


def _packages(modules: list[str]) -> list[str]:
    return [name for name in modules if "." not in name]
