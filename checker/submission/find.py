"""Make a submission of what was handed in, or say why there is nothing to run."""

import posixpath
import re
from pathlib import Path

from checker.course.layout import FOLDERS, Course
from checker.model.errors import Fault, UsageError
from checker.model.failure import Failed, Failure
from checker.submission.choose import best_scripts, has_course_name, unwritten_files
from checker.submission.files import LEFT_OUT, UNNAMED, left_out, read_item, read_with_neighbours
from checker.submission.formats import unread_format
from checker.submission.mentions import code_of, is_code
from checker.submission.model import Submission
from checker.submission.modules import Layout, listed_modules, spread_modules
from checker.submission.script import is_notebook, with_script
from checker.submission.tree import LINK, as_text, on_disk

IMPORT = re.compile(r"^[ \t]*(?:from|import) +([\w.]+)", re.MULTILINE)


def read_submission(path: Path, course: Course, trusted: bool = True) -> Submission:
    """Read a script with what it uses beside it, a notebook, a folder or a zip.

    Unless it is `trusted`, a file may not itself be a link out of its folder.
    """
    if not path.exists():
        raise UsageError(f"There is no file or folder named {path}.")
    real = path.resolve()
    name = path.name or real.name
    if not trusted and path.is_file() and not real.is_relative_to(path.parent.resolve()):
        return refused(name, f"{name} {LINK}")
    answers = {(course.root / part).resolve() for part in FOLDERS}
    answers.difference_update([real, *real.parents])  # the reference may have its own modules
    try:
        if is_code(name) and not path.is_dir():
            files = read_with_neighbours(path, private=answers)
            if not course.settings.modules:
                return _with_script(name, name, files)
        else:
            files = read_item(as_text(name), on_disk(real, answers))
    except (Failed, Fault) as failure:
        return refused(name, str(failure))
    return from_files(name, files, course)


def refused(name: str, message: str) -> Submission:
    return Submission(name, failure=Failure("refused", message))


def from_files(name: str, files: dict[str, bytes], course: Course) -> Submission:
    if layouts := listed_modules(files, course):
        return _with_modules(name, layouts, course)
    scripts = best_scripts(files, course)
    if causes := _may_be_the_work(scripts, files, course):
        return refused(name, "\n".join(f"{path} {cause}" for path, cause in list(causes.items())[:10]))
    if layout := spread_modules(scripts, files, course):
        return _with_modules(name, [layout], course)
    if len(scripts) == 1:
        return _with_script(name, scripts[0], files)
    if scripts:
        return _ambiguous(
            name, scripts, f"Keep one of them, or rename the right one to {course.settings.script}."
        )
    return Submission(name, failure=Failure("empty", _no_code(name, files)))


def _with_modules(name: str, layouts: list[Layout], course: Course) -> Submission:
    if len(layouts) > 1:
        return _ambiguous(name, [each.root or "./" for each in layouts], "Keep one of them.")
    [layout] = layouts
    # The starter's file must not be judged in place of one that was handed in and could not be read.
    for path, cause in left_out(layout.files).items():
        if any(f"{layout.root}{module}/".startswith(f"{path}/") for module in course.settings.modules):
            return refused(name, f"{path} {cause}")
    return _with_script(name, *layout.with_importer(course))


def _ambiguous(name: str, places: list[str], advice: str) -> Submission:
    message = f"{name} holds more than one solution:\n{_listed(places)}\n{advice}"
    return Submission(name, failure=Failure("ambiguous", message))


def _may_be_the_work(scripts: list[str], files: dict[str, bytes], course: Course) -> dict[str, str]:
    """What was left out, if one of those files could have been chosen in place of `scripts`."""
    causes = {path: cause for path, cause in left_out(files).items() if cause != UNNAMED}
    if not causes or not scripts:
        return causes
    unwritten = unwritten_files({script: code_of(script, files[script]) for script in scripts}, course)
    written = [script for script in scripts if script not in unwritten]
    if any(has_course_name(script, course) for script in written):
        return {}
    code = b"\n".join(content for path, content in files.items() if is_code(path))
    has_work = written and any(word.encode() in code for word in course.interface(top_level=True))
    stems = {posixpath.splitext(script)[0] for script in scripts}

    def may_be(path: str) -> bool:
        if not has_work:
            return is_code(path) or path.lower().endswith(".zip")
        # Outputs can make a notebook too large, however little code it has.
        other_notebook = (
            is_notebook(path) and causes[path] != LINK and posixpath.splitext(path)[0] not in stems
        )
        return other_notebook or has_course_name(path, course)

    return {path: causes[path] for path in filter(may_be, causes)}


def _with_script(name: str, script: str, files: dict[str, bytes]) -> Submission:
    """Refuse if a module cannot be had. Data that cannot be had fails only the code that reads it."""
    causes = left_out(files)
    waiting, seen = [script] if causes else [], set()
    while waiting:
        path = waiting.pop()
        for module in IMPORT.findall(code_of(path, files[path])):
            place = posixpath.dirname(path if module.startswith(".") else script)
            for part in module.strip(".").split("."):
                place = posixpath.join(place, part)
                for needed in (place, f"{place}.py", f"{place}/__init__.py"):
                    if needed in causes and f"{place}.py" not in files:
                        return refused(name, f"{path} imports {module}, but {needed} {causes[needed]}")
                    if needed in files and needed not in seen:
                        seen.add(needed)
                        waiting.append(needed)
    submission = with_script(name, script, {path: files[path] for path in files if path != LEFT_OUT})
    submission.left_out = causes
    return submission


def _no_code(name: str, files: dict[str, bytes]) -> str:
    held = dict.fromkeys(left_out(files), b"") | {path: files[path] for path in files if path != LEFT_OUT}
    formats = [advice for path, content in held.items() if (advice := unread_format(path, content))]
    if formats and list(held) == [name]:
        return formats[0]
    lines = [f"{name} holds no Python file (.py) and no notebook (.ipynb)."]
    if held:
        lines = [f"{lines[0]} It has:", _listed(sorted(held)), *formats[:3]]
    return "\n".join(lines)


def _listed(names: list[str]) -> str:
    shown = names if len(names) <= 10 else [*names[:10], f"and {len(names) - 10} more"]
    return "\n".join(f"    {name}" for name in shown)
