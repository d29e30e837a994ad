"""The course's own solutions, as submissions and as modules."""

import contextlib
import importlib
import inspect
import io
import sys
import tempfile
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
from checker.submission.modules import Layout, module_name
from checker.submission.script import with_script
from checker.submission.syntax import one_at_a_time
from checker.system.disk import write_files


def reference_sources(course: Course, script: str | None) -> dict[str, str]:
    """The reference's modules by name. `script` is first, so that a change is tried there first."""
    if not course.solution.is_dir():
        raise UsageError("This copy of the course has no reference.")
    settings = course.settings
    notebook = (course.solution / settings.reference).with_suffix(".ipynb")
    if notebook.exists() and not notebook.with_suffix(".py").exists():
        raise Fault(
            f"The reference must be plain Python. Put the code of {notebook} in {settings.reference}."
        )
    names = [script or settings.reference, settings.reference, *settings.modules]
    return {name: read_text(course.solution / name) for name in names} | course.reference_modules()


def as_submission(course: Course, sources: dict[str, str]) -> Submission:
    """The first of the sources is the script, unless the course has only modules."""
    files = {name: (course.solution / name).read_bytes() for name in course.reference_files()}
    files |= {name: text.encode() for name, text in sources.items()}
    name = script = next(iter(sources))
    if course.settings.modules:
        name = course.solution.name
        script, files = Layout("", course.settings.modules, files).with_importer(course)
    submission = with_script(name, script, files)
    if submission.failure:
        raise Fault(f"In {course.solution}: {submission.failure.text}")
    return submission


def reference_for(course: Course, stage: Stage) -> Submission:
    script = next(filter(None, (part.script for part in Fixtures(stage).parts)), None)
    return as_submission(course, reference_sources(course, script))


def import_mistakes(course: Course, stage: Stage) -> ModuleType:
    """A name that the reference has lost is imported as an empty class, so that each user of it can be named."""
    with reference_in_reach(course):
        try:
            return import_from_course(course.root, f"{stage.name}.mistakes")
        except Fault:
            names = map(module_name, course.reference_modules())
            loaded = [sys.modules[name] for name in names if name in sys.modules]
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
    """A module with the names of the reference's script, or of all its modules."""
    names = ModuleType("reference")
    with reference_in_reach(course):
        for path in course.settings.modules or [course.settings.reference]:
            try:
                vars(names).update(vars(importlib.import_module(module_name(path))))
            except (Exception, SystemExit) as error:
                raise course_fault(error, course.solution / path, course.root) from None
    return names


@contextlib.contextmanager
def reference_in_reach(course: Course) -> Iterator[None]:
    if str(course.solution) not in sys.path:
        # First, because a reference may share its name with an installed package.
        sys.path.insert(0, str(course.solution))
    sys.dont_write_bytecode = True
    with among_data(course), contextlib.redirect_stdout(io.StringIO()):
        yield


@contextlib.contextmanager
def among_data(course: Course) -> Iterator[None]:
    """Give code that runs in this process the working folder of a worker. It is a copy, for the code may write."""
    with contextlib.ExitStack() as stack:
        if course.data:
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="stagecheck-"))
            write_files(Path(folder), course.data)
            stack.enter_context(contextlib.chdir(folder))
            sys.path.append(folder)
            stack.callback(sys.path.remove, folder)
        yield


def where(declared: Any) -> str:
    """The file and the line of a class or a function."""
    with one_at_a_time:  # inspect parses the file
        return f"{inspect.getsourcefile(declared)}:{inspect.getsourcelines(declared)[1]}"
