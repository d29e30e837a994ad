"""Start a course or a stage from the files in template/, which become Python once they are filled in."""

import builtins
import json
import keyword
import re
from importlib.resources import files
from pathlib import Path
from string import Template

from checker.author.solutions import reference_sources
from checker.author.writing import write_new
from checker.course.layout import SETTINGS, STAGE_FOLDER, Course, load_course
from checker.model.errors import UsageError

SCRIPT = "exercise.py"
MAIN_GUARD = re.compile(r"^if __name__ == |\Z", re.MULTILINE)


def new_course(root: Path) -> Course:
    """A course with no stage yet."""
    title = json.dumps(_title(root.resolve().name), ensure_ascii=False)  # a JSON string is a TOML one
    places = {
        SETTINGS.as_posix(): "course.toml",
        f"stages/starter/{SCRIPT}": "starter.py",
        f"solution/{SCRIPT}": "reference.py",
    }
    write_new(root, {place: _filled(name, title=title).encode() for place, name in places.items()})
    return load_course(root)


def new_stage(course: Course, slug: str) -> list[Path]:
    """Add a last stage, and its function to the reference. Returns the files to edit."""
    number = 1 + max((stage.number for stage in course.stages), default=0)
    name = f"{number:02}-{slug}"
    if not STAGE_FOLDER.fullmatch(name) or not slug[0].isalpha() or len(slug) > 60:
        raise UsageError("A slug is a few lower-case words with hyphens between, such as: nearest-centre")
    if any(stage.slug == slug for stage in course.stages):
        raise UsageError(f"{course.stage(slug).folder} exists already. Choose another slug.")
    script = course.settings.reference
    text = reference_sources(course, None)[script]
    function = slug.replace("-", "_")
    if keyword.iskeyword(function) or hasattr(builtins, function) or re.search(rf"\b{function}\b", text):
        function = f"stage_{number}"
    made = {
        file: _filled(file, title=_title(slug), function=function).encode()
        for file in ("task.md", "hints.md", "cases.py", "mistakes.py")
    }
    write_new(course.root / "stages" / name, made)
    at = next(MAIN_GUARD.finditer(text)).start()
    parts = [text[:at].rstrip(), _filled("function.py", function=function).rstrip(), text[at:].rstrip()]
    (course.solution / script).write_text("\n\n\n".join(filter(None, parts)) + "\n", "utf-8", newline="\n")
    return [*(course.root / "stages" / name / file for file in made), course.solution / script]


def _filled(name: str, **values: str) -> str:
    return Template((files("checker.author") / "template" / f"{name}.in").read_text("utf-8")).substitute(
        values
    )


def _title(name: str) -> str:
    return re.sub("[-_]+", " ", name).capitalize()
