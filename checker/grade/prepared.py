"""What `grade` sets up before it has loaded the rest of itself, so that the fork server imports meanwhile."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from checker.course.layout import FOLDERS, Course
from checker.grade.bundle import CourseBundle
from checker.model.errors import CheckError, UsageError
from checker.run.launcher import Launcher


class Prepared(NamedTuple):
    bundle: CourseBundle
    course: Course  # the private copy
    launcher: Callable[[], Launcher]  # raises if this machine cannot run submissions


@contextmanager
def prepare(
    course: Course, stages: list[int], sandbox: bool, private: list[Path], local: bool
) -> Iterator[Prepared]:
    private = [*(course.root / folder for folder in FOLDERS), *private]
    bundle = CourseBundle(str(course.root), course.files(), stages, sandbox, [*map(str, private)])
    with bundle.unpacked() as copy, ExitStack() as stack:

        @cache
        def launcher() -> Launcher:
            try:
                return stack.enter_context(bundle.launcher(copy))
            except UsageError as error:
                raise UsageError(f"{error}\nIf you trust every submission, give --no-sandbox.") from None

        if local:
            with suppress(CheckError):  # which matters only if there is something to run
                launcher()
        yield Prepared(bundle, copy, launcher)
