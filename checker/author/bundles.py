"""What a hosted service needs to check one submission: the checker, the course and the scripts in bundle/."""

import ast
import sys
from importlib import metadata
from importlib.resources import files
from pathlib import Path

from checker.author.copies import copy_of
from checker.author.needs import imported_modules
from checker.author.wheel import mode, requirements, wheel, zipped
from checker.author.writing import write_new
from checker.course.layout import Course, names_under
from checker.submission.syntax import parse

Files = dict[str, bytes]


def export_gradescope(course: Course, out: Path, stages: str | None = None) -> None:
    """Write the zip to upload, or, if `out` does not end in .zip, a folder with that zip and its files."""
    bundle = _bundled_files(course, stages, hidden=True)
    bundle |= _scripts(course, stages, "install.sh", "setup.sh", "run_autograder")
    if out.suffix.lower() == ".zip":
        _write(out.parent, {out.name: zipped(bundle)})
    else:
        _write(out, bundle | {"autograder.zip": zipped(bundle)})


def export_classroom50(course: Course, out: Path, stages: str | None = None) -> None:
    """It runs in the learner's own repository, so it gets the learners' copy of the course."""
    bundle = _bundled_files(course, stages, hidden=False)
    _write(out, bundle | _scripts(course, stages, "install.sh", "autograder.py"))


def export_github(course: Course, out: Path, stages: str | None = None) -> None:
    """Add a workflow to the repository at `out`."""
    bundle = _within("stagecheck", _bundled_files(course, stages, hidden=False))
    _write(out, _within(".github", bundle | _within("workflows", _scripts(course, stages, "check.yml"))))


def _bundled_files(course: Course, stages: str | None, hidden: bool) -> Files:
    course_files = copy_of(course, hidden, course.select(stages))
    course.versions()  # a library that is not installed has no version to pin
    name, content = wheel()
    pins = requirements([*course.settings.libraries, *imported_libraries(course, course_files)]).encode()
    return {name: content, "requirements.txt": pins} | _within("course", course_files)


def imported_libraries(course: Course, course_files: Files) -> list[str]:
    """What the course's code and its right solutions import, in case `libraries` does not list it."""
    names = [*course_files, *(f"solution/{name}" for name in names_under(course.solution))]
    trees = {
        name: parse((course.root / name).read_text("utf-8-sig", "replace"))
        for name in names
        if name.endswith(".py")
    }
    modules = [
        each for name, tree in trees.items() if tree for each in imported_modules(ast.walk(tree), name)
    ]
    own = {"checker", "stages", *(part for name in trees for part in Path(name).with_suffix("").parts)}
    tops = {module.partition(".")[0] for module in (*modules, *course.settings.preload)} - own
    installed = metadata.packages_distributions()
    return [library for top in tops for library in installed.get(top, [])]


def _scripts(course: Course, stages: str | None, *names: str) -> Files:
    numbers = ",".join(str(stage.number) for stage in course.select(stages))
    python = f"{sys.version_info.major}.{sys.version_info.minor}"
    texts = {name: (files("checker.author") / "bundle" / name).read_text("utf-8") for name in names}
    return {
        name: text.replace("@STAGES@", numbers).replace("@PYTHON@", python).encode()
        for name, text in texts.items()
    }


def _within(folder: str, bundle: Files) -> Files:
    return {f"{folder}/{name}": content for name, content in bundle.items()}


def _write(out: Path, bundle: Files) -> None:
    write_new(out, bundle)
    for name, content in bundle.items():
        (out / name).chmod(mode(content))
