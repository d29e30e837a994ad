"""Copies of a course that hold only what checking is known to need, and never the reference."""

from pathlib import Path

from checker.author.needs import needed_by
from checker.course.fixtures import RULES, Fixtures
from checker.course.layout import AUTHOR_ONLY, DATA, SETTINGS, Course, Stage, names_under
from checker.course.settings import read_text
from checker.course.tables import file_name
from checker.model.errors import Fault, UsageError


def copy_of(
    course: Course, hidden: bool, checked: list[Stage] | None = None, released: list[Stage] | None = None
) -> dict[str, bytes]:
    """Refuses stale fixtures in the `checked` stages, by default all. A learner would be the next to find them.

    It holds the `released` stages, by default all.
    """
    for stage in checked or course.stages:
        for fixtures in _parts(stage, hidden):
            fixtures.require_fresh()
    needed = _needed(course, hidden, released or course.stages)
    for stage in course.stages:
        inside = sorted(name for name in needed if name.startswith(f"stages/{stage.name}/"))
        if inside and released and stage not in released:
            raise UsageError(
                f"{course.root / inside[0]} is needed by a stage that is exported. "
                f"Add stage {stage.number} to --stages, or move what they share to a file in stages/."
            )
    for name in sorted(needed):
        if name.endswith(AUTHOR_ONLY if hidden else ("hidden.py", *AUTHOR_ONLY)):
            raise Fault(
                f"{course.root / name} is imported by a file that is exported, so it cannot be left out. "
                "Move what they share to a module of its own."
            )
    return {name: content for name, content in course.files().items() if name in needed}


def left_out(course: Course, hidden: bool) -> list[str]:
    """The files that a copy lacks, apart from those that no copy of its kind ever has."""
    needed = _needed(course, hidden, course.stages)
    return [
        name
        for name in course.files()
        if name not in needed and not name.endswith(("/seed.json", "/hidden.py")) and not _of_hidden(name)
    ]


def _of_hidden(name: str) -> bool:
    return name.startswith("fixtures/") and "/hidden/" in name


def _parts(stage: Stage, hidden: bool) -> list[Fixtures]:
    return Fixtures(stage).parts if hidden else [Fixtures(stage)]


def _needed(course: Course, hidden: bool, stages: list[Stage]) -> set[str]:
    paths = [course.root / SETTINGS, *(course.starter / name for name in course.starter_files)]
    paths += [course.root / DATA / name for name in course.data]
    later = [stage.fixtures for stage in course.stages if stage.number > stages[-1].number]
    paths += [path for path in course.examples() if not any(map(path.is_relative_to, later))]
    modules = [RULES]
    for stage in stages:
        pages = [path for path in (stage.folder / "task.md", stage.folder / "hints.md") if path.exists()]
        paths += pages
        # Such as a picture that the task shows.
        text = "\n".join(map(read_text, pages))
        paths += [stage.folder / name for name in names_under(stage.folder) if f"]({name}" in text]
        modules.append(f"stages/{stage.name}/plots.py")
        for fixtures in _parts(stage, hidden):
            modules.append(_name(course, fixtures.source))
            if (fixtures.folder / "expected.json").exists():
                names = ("expected.json", "mistakes.json", *map(file_name, fixtures.tables))
                paths += [fixtures.folder / name for name in names]
    return {*(_name(course, path) for path in paths), *needed_by(course, modules)}


def _name(course: Course, path: Path) -> str:
    return path.relative_to(course.root).as_posix()
