"""The course's own solutions, as submissions and as modules."""

import contextlib
import importlib
import inspect
import io
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from checker.course.fixtures import Fixtures
from checker.course.layout import Course, Stage
from checker.course.modules import course_fault, import_from_course
from checker.course.settings import read_text
from checker.model.errors import Fault, UsageError
from checker.submission.model import Submission
from checker.submission.script import with_script
from checker.submission.syntax import one_at_a_time


def reference_sources(course: Course, script: str | None) -> dict[str, str]:
    """The reference's modules by name. `script` is first, so that a change is tried there first."""
    if not course.solution.is_dir():
        raise UsageError("This copy of the course has no reference.")
    names = [script or course.settings.script, course.settings.script]
    names += sorted(path.name for path in course.solution.glob("*.py"))
    return {name: read_text(course.solution / name) for name in names}


def as_submission(course: Course, sources: dict[str, str]) -> Submission:
    """The first of the sources is the script."""
    files = {path.name: path.read_bytes() for path in course.solution.glob("[!.]*") if path.is_file()}
    files |= {name: text.encode() for name, text in sources.items()}
    script = next(iter(sources))
    submission = with_script(script, script, files)
    if submission.failure:
        raise Fault(f"In {course.solution}: {submission.failure.text}")
    return submission


def reference_for(course: Course, stage: Stage) -> Submission:
    return as_submission(course, reference_sources(course, Fixtures(stage).script))


def import_mistakes(course: Course, stage: Stage) -> ModuleType:
    """A name that the reference has lost is imported as an empty class, so that each user of it can be named."""
    with reference_in_reach(course):
        try:
            return import_from_course(course.root, f"{stage.name}.mistakes")
        except Fault:
            loaded = [
                sys.modules[path.stem] for path in course.solution.glob("*.py") if path.stem in sys.modules
            ]
        with contextlib.ExitStack() as stack:
            for module in loaded:
                vars(module)["__getattr__"] = partial(_stand_in, module.__name__)
                stack.callback(vars(module).pop, "__getattr__")
            return import_from_course(course.root, f"{stage.name}.mistakes")


def _stand_in(module: str, name: str) -> type:
    if name.startswith("__"):
        raise AttributeError(name)
    return type(name, (), {"__module__": module})


def import_reference(course: Course) -> ModuleType:
    with reference_in_reach(course):
        try:
            return importlib.import_module(Path(course.settings.script).stem)
        except (Exception, SystemExit) as error:
            raise course_fault(error, course.solution / course.settings.script, course.root) from None


@contextlib.contextmanager
def reference_in_reach(course: Course) -> Iterator[None]:
    if str(course.solution) not in sys.path:
        # First, because a reference may share its name with an installed package.
        sys.path.insert(0, str(course.solution))
    sys.dont_write_bytecode = True
    with contextlib.redirect_stdout(io.StringIO()):
        yield


def where(declared: Any) -> str:
    """The file and the line of a class or a function."""
    with one_at_a_time:  # inspect parses the file
        return f"{inspect.getsourcefile(declared)}:{inspect.getsourcelines(declared)[1]}"
