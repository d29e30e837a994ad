"""Reasons to stop before anything is checked: each would give a whole class the wrong grades."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import PurePosixPath

from checker.course.fixtures import Fixtures
from checker.course.layout import Course, Stage
from checker.grade.downloads import RUNNABLE, Entry
from checker.grade.gradebook import Gradebook
from checker.grade.source import Source
from checker.grade.store import Assignment
from checker.model.errors import Fault, UsageError
from checker.model.failure import Failed
from checker.submission.files import left_out


class TaskNames:
    """The names that the tasks ask for, up to the last stage that is graded."""

    def __init__(self, course: Course, stages: list[Stage]) -> None:
        earlier = [stage for stage in course.stages if stage.number <= stages[-1].number]
        asked = [each for stage in earlier for each in stage.definitions if not each.name.startswith("__")]
        self.top_level = sorted({each.name for each in asked if each.top_level})
        self._all = {each.name for each in asked}
        either = "|".join(self._all)
        self._defined = re.compile(rf"(?:def|class)\s+({either})\b|({either})\s*=\s*lambda")

    def are_in(self, files: Iterable[bytes]) -> bool:
        """A method such as `fit` is in many courses, so methods count only if most of them are there."""
        texts = (content.decode(errors="replace") for content in files)
        found = {"".join(groups) for text in texts for groups in self._defined.findall(text)}
        return not found.isdisjoint(self.top_level) or 2 * len(found) > len(self._all)


def require_right_course(source: Source, names: TaskNames, course: Course) -> None:
    if not names.top_level:
        return
    any_read = False
    for entry in source.entries:
        files = _read(source, entry)
        if names.are_in(files.values()):
            return
        any_read |= bool(files) and not left_out(files)
    if any_read:
        raise UsageError(
            f"No submission defines {' or '.join(names.top_level[:3])}, or any other name of the course "
            f"'{course.settings.title}' in {course.root}. Nothing was graded.\n"
            "To use another course, run: check --course DIR grade ..."
        )


def require_one_reading(source: Source, names: TaskNames, book: Gradebook | None) -> None:
    """lab_1_1001_ada.py and lab_1_1002_bo.py have the shape of one learner's files from Canvas."""
    entries = [entry for entry in source.entries if entry.key.startswith("canvas:")]
    known = {name for person in book.people for name in person.names} if book else set()
    if any(entry.late or not known.isdisjoint(entry.people[0]) for entry in entries):
        return
    merged = [entry for entry in entries if _has_several_solutions(source, entry, names)]
    if merged and 2 * sum(len(entry.items) for entry in merged) >= sum(len(entry.items) for entry in entries):
        first, second, *_ = dict(merged[0].items)
        raise UsageError(
            f"{first} and {second} can be read in two ways.\n"
            f"If both are from the Canvas user '{merged[0].learner}' (id {merged[0].id}), give --grouped.\n"
            "If each file is another learner's, give --ungrouped."
        )


def require_same_assignment(earlier: Assignment, now: Assignment, course: Course, replace: bool) -> None:
    slugs = {stage.number: stage.slug for stage in course.stages}
    if earlier.course not in ("", now.course) or not earlier.stages.items() <= slugs.items():
        other = f"the course '{earlier.course}'" if earlier.course not in ("", now.course) else "other stages"
        raise UsageError(
            f"The --out folder has the grades of {other} ({', '.join(earlier.stages.values())}). "
            "Choose another --out.\nIf they were only renamed, copy overrides.csv to the new folder."
        )
    if earlier.stages != now.stages and not replace:
        raise UsageError(
            f"The --out folder has the grades of {earlier}, and this run is for {now}.\n"
            "To keep both, choose another --out. To put these grades in their place, give --replace."
        )


def _has_several_solutions(source: Source, entry: Entry, names: TaskNames) -> bool:
    """Of one type, since a notebook often comes with its export."""
    own = [name for _, name in entry.items if name.lower().endswith(RUNNABLE)]
    files = _read(source, entry) if len(own) > 1 else {}
    solutions = [
        name for name in own if name not in files or not names.top_level or names.are_in([files[name]])
    ]
    return any(count > 1 for count in Counter(PurePosixPath(name).suffix for name in solutions).values())


def _read(source: Source, entry: Entry) -> dict[str, bytes]:
    try:
        return source.read(entry)
    except (Failed, Fault):  # its own row will say so
        return {}


def require_cases(stages: list[Stage]) -> None:
    for stage in stages:
        with suppress(Fault):  # a broken course is reported in the rows
            if not Fixtures(stage).can_be_checked:
                raise UsageError(
                    f"Stage {stage.number} has only hidden cases, and {stage.course.root} is a learners' copy, "
                    "which lacks them. Grade with the author's copy, or leave the stage out with --stages."
                )
